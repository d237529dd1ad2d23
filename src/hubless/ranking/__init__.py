"""What the glossary and the synonym lists share: views, reranking and confidence."""
