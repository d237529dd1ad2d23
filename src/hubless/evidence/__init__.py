"""One file for each kind of evidence. A product is a list of kinds and a table of weights."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from hubless.progress import Progress
from hubless.ranking.model import SHOWN, Model, Ranking
from hubless.ranking.shortlist import merge_candidates

QUERIES_PER_BLOCK = 2_000

# By name, arrays that broadcast to queries by places.
Features = dict[str, np.ndarray]


class Evidence(ABC):
    """Queries and candidates are rows of catalogues; -1 marks an empty place."""

    def propose(self, queries: np.ndarray) -> np.ndarray:
        """A few likely candidates for each query."""
        return np.empty((len(queries), 0), int)

    @abstractmethod
    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        """What this kind knows of each pair, whichever kind proposed it."""

    def reasons(self, features: Features) -> dict[str, np.ndarray]:
        """Plain words for the review page, each with the pairs that it is true of."""
        return {}


def shortlist(
    kinds: Sequence[Evidence], queries: np.ndarray, allowed: np.ndarray | None = None
) -> tuple[np.ndarray, Features]:
    """All the kinds' candidates, or the `allowed` ones among them, with all the kinds' features."""
    candidates = _proposals(kinds, queries, allowed)
    return candidates, describe(kinds, queries, candidates)


def _proposals(
    kinds: Sequence[Evidence], queries: np.ndarray, allowed: np.ndarray | None
) -> np.ndarray:
    proposed = np.hstack([kind.propose(queries) for kind in kinds])
    if allowed is not None:
        proposed = np.where(allowed[proposed], proposed, -1)
    return merge_candidates(proposed)


def describe(kinds: Sequence[Evidence], queries: np.ndarray, candidates: np.ndarray) -> Features:
    features = {"constant": np.ones(1)}
    for kind in kinds:
        features |= kind.features(queries, candidates)
    return features


def feature_table(candidates: np.ndarray, features: Features, names: Sequence[str]) -> np.ndarray:
    """Queries by places by the named features. Those of a kind that is not in use are 0."""
    table = np.zeros((len(names), *candidates.shape), np.float32)
    for plane, name in zip(table, names, strict=True):
        plane[:] = features.get(name, 0)
    return np.moveaxis(table, 0, -1)


def rank(
    kinds: Sequence[Evidence],
    model: Model,
    queries: np.ndarray,
    size: int = SHOWN,
    allowed: np.ndarray | None = None,
) -> Ranking:
    """Each query's best candidates. Only one block's features are in memory at a time."""
    rankings, progress = [], Progress("Ranking", len(queries), "terms")
    for block in np.array_split(queries, len(queries) // QUERIES_PER_BLOCK + 1):
        candidates = _proposals(kinds, block, allowed)
        candidates = candidates[:, : (candidates >= 0).sum(axis=1).max(initial=size)]
        features = describe(kinds, block, candidates)
        chances = model.chances(candidates, feature_table(candidates, features, model.features))
        order = np.argsort(np.where(candidates >= 0, -chances, 1), axis=1, kind="stable")[:, :size]
        why = _in_words(kinds, features, candidates.shape)
        arrays = candidates, chances.astype(float), why
        rankings.append([np.take_along_axis(array, order, axis=1) for array in arrays])
        progress.advance(len(block))
    return Ranking(*map(np.vstack, zip(*rankings, strict=True)))


def _in_words(kinds: Sequence[Evidence], features: Features, shape: tuple[int, ...]) -> np.ndarray:
    """Each pair's reasons as one text. Few combinations occur, so each is joined once."""
    reasons = {text: true for kind in kinds for text, true in kind.reasons(features).items()}
    codes = np.zeros(shape, np.int64)
    for bit, true in enumerate(reasons.values()):
        codes += true.astype(np.int64) << bit
    distinct, inverse = np.unique(codes, return_inverse=True)
    texts = ["; ".join(t for bit, t in enumerate(reasons) if code >> bit & 1) for code in distinct]
    return np.array(texts, object)[inverse].reshape(shape)
