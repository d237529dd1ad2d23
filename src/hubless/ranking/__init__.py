"""What the glossary and the synonym lists share: shortlists, the model and its measures."""
