"""Dictionaries, synonym pairs and queries, as people save them."""

from hubless.formats.wordlists.dictionary import Listed, read_dictionary
from hubless.formats.wordlists.queries import read_terms
from hubless.formats.wordlists.synonyms import read_synonym_pairs, read_synonym_rules

__all__ = ["Listed", "read_dictionary", "read_synonym_pairs", "read_synonym_rules", "read_terms"]
