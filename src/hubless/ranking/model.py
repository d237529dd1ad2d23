"""Weigh the features of shortlisted pairs, and say how likely each pair is to be right.

A score is a weighted sum of the features, plus that of a few rectified units, which let one kind
of evidence count for more where another is missing.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_softmax

from hubless.formats.tables import StrPath, read_table, write_table

SHOWN = 10
OUTPUT_ROW = "(output)"


class Ranking(NamedTuple):
    """Each array is queries by ranks, best first."""

    candidates: np.ndarray  # -1 past the last
    confidence: np.ndarray
    why: np.ndarray  # in plain words


@dataclass(frozen=True)
class Model:
    features: list[str]
    weights: np.ndarray  # features by columns: the plain sum's, then each unit's
    outputs: np.ndarray  # the weight of each unit
    alone: bool = False  # whether each pair is judged by itself, or a query's candidates compete

    def scores(self, features: np.ndarray) -> np.ndarray:
        sums = self.weights.T @ features.reshape(-1, len(self.features)).T
        units = np.maximum(sums[1:], 0, out=sums[1:])
        return (sums[0] + self.outputs @ units).reshape(features.shape[:-1])

    def chances(self, candidates: np.ndarray, features: np.ndarray) -> np.ndarray:
        scores = np.where(candidates >= 0, self.scores(features), -np.inf)
        return expit(scores) if self.alone else np.exp(log_chances(scores)[:, :-1])

    def save(self, path: StrPath) -> None:
        columns = ["feature", "weight", *(f"unit {n + 1}" for n in range(len(self.outputs)))]
        table = np.vstack([self.weights, np.append(1, self.outputs)])
        rows = zip([*self.features, OUTPUT_ROW], table, strict=True)
        write_table(path, columns, ([name, *(f"{w:.4g}" for w in row)] for name, row in rows))

    @classmethod
    def load(cls, path: StrPath, *, alone: bool = False) -> "Model":
        rows = read_table(path)
        names = [row.pop("feature") for row in rows]
        table = np.array([[*row.values()] for row in rows], np.float32)
        return cls(names[:-1], table[:-1], table[-1, 1:], alone)


def log_chances(scores: np.ndarray) -> np.ndarray:
    """The log softmax over each row, and in a last column that of "none of these", scored 0."""
    return log_softmax(np.pad(scores, [(0, 0), (0, 1)]), axis=1)
