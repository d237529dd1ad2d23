"""What the synonym ranker is measured against: the nearest words by one set of vectors."""

import numpy as np

from hubless.formats.tables import StrPath
from hubless.neighbors.search import search
from hubless.ranking.model import SHOWN
from hubless.synonyms.evaluation import Method


def by_cosine(vectors: np.ndarray, rows: np.ndarray) -> Method:
    """`rows` has each term's row of the vectors, or -1. A word that is no term is wrong."""
    term_of_vector = np.full(len(vectors) + 1, -1)
    term_of_vector[rows] = np.arange(len(rows))

    def method(queries: np.ndarray) -> np.ndarray:
        own = rows[queries]
        return term_of_vector[search(vectors[own], vectors, SHOWN, exclude=own).indices]

    return method


def by_encoder(encoded: StrPath, has_vector: np.ndarray) -> Method:
    """Among the same words as `by_cosine`, on the encoder's vectors, centred."""
    vectors = np.load(encoded)[has_vector].astype(np.float32)
    vectors -= vectors.sum(axis=0) / max(1, len(vectors))
    return by_cosine(vectors, np.where(has_vector, has_vector.cumsum() - 1, -1))
