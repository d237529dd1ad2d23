"""The bilingual glossary: its evidence, weights and evaluation."""
