"""Dictionaries, synonym pairs and queries, as people save them."""

from hubless.formats.wordlists.dictionary import read_dictionary
from hubless.formats.wordlists.queries import read_terms
from hubless.formats.wordlists.synonyms import Pair, read_synonym_pairs, read_synonyms
from hubless.formats.wordlists.table import Listed

__all__ = ["Listed", "Pair", "read_dictionary", "read_synonym_pairs", "read_synonyms", "read_terms"]
