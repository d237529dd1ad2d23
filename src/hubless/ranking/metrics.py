"""How good a ranking is: MRR, precision and hubness."""

from typing import NamedTuple

import numpy as np

from hubless.neighbors.measures import skewness

TOP = 10


def first_right(right: np.ndarray) -> np.ndarray:
    """The rank of each row's first right answer; infinite if there is none."""
    return np.where(right.any(axis=1), right.argmax(axis=1) + 1, np.inf)


def accuracy(ranks: np.ndarray, queries: int | None = None) -> dict[str, float]:
    """Percentages of `queries`, where that is more than were ranked: the rest are misses."""
    percent = 100 / (queries or len(ranks))
    return {
        "mrr": round(float((1 / ranks).sum() * percent), 4),
        "p1": round(float((ranks <= 1).sum() * percent), 4),
        "p10": round(float((ranks <= TOP).sum() * percent), 4),
    }


class Outcome(NamedTuple):
    ranks: np.ndarray  # of each query's best right answer; infinite if there is none
    retrieved: np.ndarray  # for each candidate, how many top tens hold it

    def figures(self, queries: int | None = None) -> dict[str, float]:
        return accuracy(self.ranks, queries) | {"skewness": round(skewness(self.retrieved), 4)}
