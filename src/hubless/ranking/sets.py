"""Terms as sets of strings, and the terms that share the most of them."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np
from numba import njit
from scipy import sparse

from hubless.ranking.shortlist import Rows, kernel_rows

MOST_HOLDERS = 200


def set_rows(sets: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """A row of ones for each set, with a column for each distinct member."""
    numbers, starts, members = number_members(map(dict.fromkeys, sets))
    ones = np.ones(len(numbers), np.float32)
    return sparse.csr_array((ones, numbers, starts), shape=(len(starts) - 1, len(members)))


def number_members(groups: Iterable[Iterable[Hashable]]) -> tuple[np.ndarray, np.ndarray, list]:
    """All members by number, group after group; where each group starts; the distinct members."""
    number: dict[Hashable, int] = defaultdict(count().__next__)
    numbers, starts = array("i"), array("i", [0])
    for group in groups:
        numbers.extend(map(number.__getitem__, group))
        starts.append(len(numbers))
    return np.array(numbers), np.array(starts), [*number]


def best_overlaps(
    left: sparse.csr_array, right: sparse.csr_array, size: int, most_holders: int = MOST_HOLDERS
) -> np.ndarray:
    """For each left row, the right rows with the highest dot products, then -1.

    A member points only to the rows in which it weighs most, so that the time grows with the
    number of rows and not with its square.
    """
    return search_holders(kernel_rows(left), holders_of(right), right.shape[0], size, most_holders)


def holders_of(rows: sparse.csr_array) -> Rows:
    """For each member, the rows that hold it, by falling weight."""
    starts, holders, weights = kernel_rows(rows.T)
    order = np.lexsort((-weights, np.arange(len(starts) - 1).repeat(np.diff(starts))))
    return starts, holders[order], weights[order]


@njit(cache=True, nogil=True)
def search_holders(
    left: Rows, holders: Rows, others: int, size: int, most_holders: int
) -> np.ndarray:
    """`best_overlaps`, for one who searches the same rows again and again."""
    (starts, members, values), (holder_starts, rows, weights) = left, holders
    best, best_scores = np.full((len(starts) - 1, size), -1), np.zeros(size, np.float32)
    scores, touched = np.zeros(others, np.float32), np.empty(others + 1, np.int32)
    seen = np.full(others, -1, np.int32)
    for row in range(len(best)):
        count = 0
        for entry in range(starts[row], starts[row + 1]):
            first, last = holder_starts[members[entry]], holder_starts[members[entry] + 1]
            for place in range(first, min(last, first + most_holders)):
                other = touched[count] = rows[place]
                count += seen[other] != row
                seen[other] = row
                scores[other] += values[entry] * weights[place]
        best_scores[:] = 0
        for other in touched[:count]:
            score, place = scores[other], size - 1
            scores[other] = 0
            if score > best_scores[place]:
                while place and score > best_scores[place - 1]:
                    best[row, place] = best[row, place - 1]
                    best_scores[place] = best_scores[place - 1]
                    place -= 1
                best[row, place], best_scores[place] = other, score
    return best
