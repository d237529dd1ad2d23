"""Pairs of one corpus's terms, measured so that it makes no difference which is the query."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from hubless.ranking.sets import number_members
from hubless.ranking.shortlist import entries, pair_dots, sparse_pair_dots


class Difference(NamedTuple):
    """How the two terms of each pair differ, in letters or in words."""

    start: np.ndarray  # the length of what both begin with
    end: np.ndarray  # and of what both end with, after that
    shorter_rest: np.ndarray  # the lengths of what lies between
    longer_rest: np.ndarray
    within: np.ndarray  # whether all of the shorter recurs in the longer, in order
    swapped: np.ndarray  # where one item stands for another, the lower of their numbers; else -1
    swapped_for: np.ndarray  # and the higher


FIELDS = len(Difference._fields)


class Sequences:
    """Terms as letters or as words, which are numbered as `items` lists them."""

    def __init__(self, terms: Iterable[Sequence[str]]) -> None:
        self.numbers, self.starts, self.items = number_members(terms)
        self.lengths = np.diff(self.starts)


class Pairs:
    """Every method gives an array of queries by places."""

    def __init__(self, queries: np.ndarray, candidates: np.ndarray) -> None:
        self.queries, self.candidates = queries, candidates

    def ends(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return values[self.queries, None], values[self.candidates]

    def least(self, values: np.ndarray) -> np.ndarray:
        return np.minimum(*self.ends(values))

    def most(self, values: np.ndarray) -> np.ndarray:
        return np.maximum(*self.ends(values))

    def differ(self, values: np.ndarray) -> np.ndarray:
        return np.not_equal(*self.ends(values))

    def share(self, numbers: np.ndarray) -> np.ndarray:
        """Whether both have the same number, other than -1."""
        ours, theirs = self.ends(numbers)
        return (ours == theirs) & (ours >= 0)

    def by_length(self, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the shorter terms, and of the longer. Of equals, the commoner is first."""
        rows = self.queries[:, None], self.candidates
        ours, theirs = self.ends(lengths)
        in_order = (ours < theirs) | (ours == theirs) & np.less(*rows)
        return np.where(in_order, *rows), np.where(in_order, *rows[::-1])

    def cosines(self, rows: np.ndarray | sparse.csr_array) -> np.ndarray:
        dots = pair_dots if isinstance(rows, np.ndarray) else sparse_pair_dots
        return dots(rows[self.queries], rows, self.candidates)

    def entries(self, matrix: sparse.csr_array) -> np.ndarray:
        return entries(matrix, self.queries[:, None], self.candidates)

    def difference(self, terms: Sequences) -> Difference:
        rows = self.queries.astype(np.int64), self.candidates.astype(np.int64)
        return Difference(*_differences(terms.numbers, terms.starts, *rows))


@njit(cache=True, nogil=True)
def _differences(
    numbers: np.ndarray, starts: np.ndarray, queries: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    found = np.zeros((FIELDS, *candidates.shape), np.int32)
    found[-2:] = -1
    for (row, place), other in np.ndenumerate(candidates):
        if other < 0:
            continue
        short = numbers[starts[queries[row]] : starts[queries[row] + 1]]
        long = numbers[starts[other] : starts[other + 1]]
        if len(short) > len(long):
            short, long = long, short
        start = end = recurring = 0
        while start < len(short) and short[start] == long[start]:
            start += 1
        while start + end < len(short) and short[-1 - end] == long[-1 - end]:
            end += 1
        for item in long:
            recurring += recurring < len(short) and item == short[recurring]
        shared, own = start + end, found[:, row, place]
        own[0], own[1], own[2], own[3] = start, end, len(short) - shared, len(long) - shared
        own[4] = recurring == len(short)
        if shared and len(short) == len(long) == shared + 1:
            own[5], own[6] = min(short[start], long[start]), max(short[start], long[start])
    return found


def numbered(texts: Iterable[str]) -> np.ndarray:
    """A number for each distinct text, and -1 for the empty one."""
    numbers = {"": -1}
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts])
