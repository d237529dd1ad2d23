"""Bring word vectors and known pairs to the spelling of one corpus."""

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.formats.embeddings import read_embeddings
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_synonym_pairs
from hubless.vectors.words import rows_by_key


def vectors_and_pairs(
    store: StrPath, vectors: StrPath, pairs: StrPath
) -> tuple[list[str], np.ndarray, list[tuple[str, str]]]:
    """The words, their vectors, and the pairs spelled as those words are where they can be."""
    corpus, (words, rows) = TokenStore(store), read_embeddings(vectors)
    known, row = set(words), rows_by_key(corpus, words)

    def spell(typed: str) -> str:
        return typed if typed in known or (key := corpus.key(typed)) not in row else words[row[key]]

    return words, rows, [(spell(a), spell(b)) for a, b in read_synonym_pairs(pairs)]
