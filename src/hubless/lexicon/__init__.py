"""The bilingual branch: the sparsification experiment and the glossary."""
