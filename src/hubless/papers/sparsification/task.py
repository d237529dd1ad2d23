"""A retrieval task on plain arrays, and how well a way of scoring does on it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hubless.formats.tables import StrPath
from hubless.neighbors.measures import k_occurrence
from hubless.ranking.metrics import TOP, Outcome


class Task(NamedTuple):
    queries: np.ndarray
    candidates: np.ndarray
    answers: np.ndarray  # (query, candidate) row numbers, sorted
    names: np.ndarray  # of the candidates

    def save(self, path: StrPath) -> None:
        np.savez(path, **self._asdict())

    @classmethod
    def load(cls, path: StrPath) -> "Task":
        return cls(**np.load(path))


def ranks_of(scores: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The rank of each row's best right answer. Ties take their mean rank."""
    best = np.where(right, scores, -np.inf).max(axis=1, keepdims=True)
    ranks = (scores > best).sum(axis=1) + ((scores == best).sum(axis=1) + 1) / 2
    return np.where(right.any(axis=1), ranks, np.inf)


def outcome_of(blocks: Iterable[np.ndarray], answers: np.ndarray) -> Outcome:
    """Judge consecutive row blocks of a score matrix."""
    ranks, tops, start = [], [], 0
    for scores in blocks:
        own = answers[(answers[:, 0] >= start) & (answers[:, 0] < start + len(scores))]
        right = np.zeros(scores.shape, bool)
        right[own[:, 0] - start, own[:, 1]] = True
        ranks.append(ranks_of(scores, right))
        tops.append(_top(scores))
        start += len(scores)
    return Outcome(np.concatenate(ranks), k_occurrence(np.vstack(tops), scores.shape[1]))


def _top(scores: np.ndarray) -> np.ndarray:
    """Each row's best columns; of equal scores, the first."""
    size = min(TOP, scores.shape[1])
    least = np.partition(scores, -size, axis=1)[:, [-size]]
    above, tied = scores > least, scores == least
    room = size - above.sum(axis=1, keepdims=True)
    return np.nonzero(above | tied & (tied.cumsum(axis=1) <= room))[1].reshape(-1, size)
