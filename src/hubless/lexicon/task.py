"""A retrieval task on plain arrays, and how well a way of scoring does on it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hubless.formats.tables import StrPath
from hubless.neighbors.measures import k_occurrence, skewness

TOP = 10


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


class Outcome(NamedTuple):
    ranks: np.ndarray  # of each query's best right answer; infinite if there is none
    retrieved: np.ndarray  # for each candidate, how many top tens hold it

    def figures(self, queries: int | None = None) -> dict[str, float]:
        """Percentages of `queries`, where that is more than were ranked: the rest are misses."""
        percent = 100 / (queries or len(self.ranks))
        return {
            "mrr": round(float((1 / self.ranks).sum() * percent), 4),
            "p1": round(float((self.ranks <= 1).sum() * percent), 4),
            "p10": round(float((self.ranks <= TOP).sum() * percent), 4),
            "skewness": round(skewness(self.retrieved), 4),
        }


def ranks_of(scores: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The rank of each row's best right answer. Ties take their mean rank."""
    best = np.where(right, scores, -np.inf).max(axis=1, keepdims=True)
    ranks = (scores > best).sum(axis=1) + ((scores == best).sum(axis=1) + 1) / 2
    return np.where(right.any(axis=1), ranks, np.inf)


def judge(blocks: Iterable[np.ndarray], answers: np.ndarray) -> Outcome:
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
