"""Dense spaces in which synonyms lie close: by their contexts, and by what their pieces mean."""

import numpy as np

from hubless.languages.language import pieces
from hubless.neighbors.arrays import unit_rows
from hubless.ranking.sets import set_rows
from hubless.terms.catalogue import Catalogue

DIMENSIONS = 256
AXES_SAMPLED = 20_000  # terms
# Near words and grammar tell what a word is; whole documents only tell its topic.
WEIGHTS = {"wide": 0.8, "narrow": 1.0, "grammar": 1.1, "documents": 0.4}


def flatten(rows: np.ndarray, power: float) -> np.ndarray:
    """Unit rows with each axis divided by a power of its spread, so that fine detail counts."""
    spread = rows.std(axis=0)
    return unit_rows(rows / (spread + 1e-3 * spread.max() + 1e-12) ** power)


def context_space(counted: dict[str, np.ndarray], skipgram: np.ndarray) -> np.ndarray:
    """All views and the skip-gram vectors, joined and reduced to their main axes."""
    views = (WEIGHTS[name] * flatten(view, 0.5) for name, view in counted.items())
    joined = np.hstack([*views, skipgram])
    joined -= joined.mean(axis=0)
    sample = joined[:: -(-len(joined) // AXES_SAMPLED)]
    axes = np.linalg.eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
    return flatten(joined @ axes, 0.6)


def piece_space(terms: Catalogue, contexts: np.ndarray) -> np.ndarray:
    """A piece means what the terms that hold it mean, and a term what its pieces mean."""
    holds = set_rows(map(pieces, terms.words))
    meanings = unit_rows(holds.T @ (contexts / holds.sum(axis=1)[:, None].clip(1) ** 2))
    return unit_rows(holds @ meanings)
