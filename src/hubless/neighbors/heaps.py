"""Compiled kernels that keep the best k scores of each row, in a heap with the worst on top.

Of equal scores the lower index wins, so the outcome does not depend on the order of the offers.
"""

import numpy as np
from numba import njit

STRIDE = 32  # scores are ruled out this many at a time, by a loop that compiles to SIMD


@njit(cache=True, nogil=True, inline="always")
def _worse(score: float, index: int, other_score: float, other_index: int) -> bool:
    return (score < other_score) | ((score == other_score) & (index > other_index))


@njit(cache=True, nogil=True, inline="always")
def _replace_top(
    scores: np.ndarray, indices: np.ndarray, row: int, size: int, score: float, index: int
) -> None:
    place, child = 0, 1
    while child < size:
        right = min(child + 1, size - 1)
        child += _worse(
            scores[row, right], indices[row, right], scores[row, child], indices[row, child]
        )
        if not _worse(scores[row, child], indices[row, child], score, index):
            break
        scores[row, place], indices[row, place] = scores[row, child], indices[row, child]
        place, child = child, 2 * child + 1
    scores[row, place], indices[row, place] = score, index


@njit(cache=True, nogil=True)
def offer_rows(tile: np.ndarray, first: int, scores: np.ndarray, indices: np.ndarray) -> None:
    """Offer row i of `tile` to heap i; the tile's columns are numbered from `first`."""
    height, width = tile.shape
    size = scores.shape[1]
    for row in range(height):
        for start in range(0, width, STRIDE):
            bar = scores[row, 0]
            if start + STRIDE <= width:
                hits = np.int32(0)
                for step in range(STRIDE):
                    hits += np.int32(tile[row, np.uintp(start + step)] >= bar)
                if not hits:
                    continue
            for column in range(start, min(start + STRIDE, width)):
                score = tile[row, column]
                if score >= bar and _worse(bar, indices[row, 0], score, first + column):
                    _replace_top(scores, indices, row, size, score, first + column)
                    bar = scores[row, 0]


@njit(cache=True, nogil=True)
def offer_columns(tile: np.ndarray, first: int, scores: np.ndarray, indices: np.ndarray) -> None:
    """Offer column j of `tile` to heap j; the tile's rows are numbered from `first`."""
    height, width = tile.shape
    size = scores.shape[1]
    bars = scores[:, 0].copy()
    for row in range(height):
        for start in range(0, width, STRIDE):
            if start + STRIDE <= width:
                hits = np.int32(0)
                for step in range(STRIDE):
                    at = np.uintp(start + step)
                    hits += np.int32(tile[row, at] >= bars[at])
                if not hits:
                    continue
            for column in range(start, min(start + STRIDE, width)):
                score, bar = tile[row, column], bars[column]
                if score >= bar and _worse(bar, indices[column, 0], score, first + row):
                    _replace_top(scores, indices, column, size, score, first + row)
                    bars[column] = scores[column, 0]


@njit(cache=True, nogil=True)
def sort_heaps(scores: np.ndarray, indices: np.ndarray) -> None:
    """Turn each heap into a list with the best first."""
    for row in range(len(scores)):
        for last in range(scores.shape[1] - 1, 0, -1):
            score, index = scores[row, last], indices[row, last]
            scores[row, last], indices[row, last] = scores[row, 0], indices[row, 0]
            _replace_top(scores, indices, row, last, score, index)
