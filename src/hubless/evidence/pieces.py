"""Terms as their kanji and stems, which they share with terms of like meaning."""

import numpy as np

from hubless.languages.language import pieces
from hubless.neighbors.arrays import unit_rows
from hubless.ranking.sets import set_rows
from hubless.terms.catalogue import Catalogue


def piece_vectors(terms: Catalogue, vectors: np.ndarray) -> np.ndarray:
    """A piece means what the terms with it mean, short and frequent ones most.

    A term, in turn, means what its pieces mean. `vectors` are those of the commonest terms.
    """
    made_of = set_rows(map(pieces, terms.words[: len(vectors)]))
    weights = np.log1p(terms.counts[: len(vectors)]) / made_of.sum(axis=1).clip(1)
    of_pieces = made_of.T @ (vectors * weights[:, None].astype(np.float32) ** 2)
    return unit_rows(made_of @ unit_rows(of_pieces))
