"""Compiled kernels that keep the best k scores of each row, in a heap with the worst on top.

Of equal scores the lower index wins, so the outcome does not depend on the order of the offers.
"""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True, inline="always")
def _worse(score: float, index: int, other_score: float, other_index: int) -> bool:
    return (score < other_score) | ((score == other_score) & (index > other_index))


@njit(cache=True, nogil=True, inline="always")
def _replace_top(
    scores: np.ndarray, indices: np.ndarray, size: int, score: float, index: int
) -> None:
    place, child = 0, 1
    while child < size:
        right = min(child + 1, size - 1)
        child += _worse(scores[right], indices[right], scores[child], indices[child])
        if not _worse(scores[child], indices[child], score, index):
            break
        scores[place], indices[place] = scores[child], indices[child]
        place, child = child, 2 * child + 1
    scores[place], indices[place] = score, index


@njit(cache=True, nogil=True)
def offer(
    tile: np.ndarray, by_column: bool, first: int, scores: np.ndarray, indices: np.ndarray
) -> None:
    """Offer row (or column) i of `tile` to heap i. Along it, scores are numbered from `first`."""
    worst = scores[:, 0].copy()
    for row in range(tile.shape[0]):
        for column in range(tile.shape[1]):
            heap, index = (column, first + row) if by_column else (row, first + column)
            score = tile[row, column]
            if score >= worst[heap] and _worse(worst[heap], indices[heap, 0], score, index):
                _replace_top(scores[heap], indices[heap], scores.shape[1], score, index)
                worst[heap] = scores[heap, 0]


@njit(cache=True, nogil=True)
def sort_heaps(scores: np.ndarray, indices: np.ndarray) -> None:
    """Turn each heap into a list with the best first."""
    for row in range(len(scores)):
        for last in range(scores.shape[1] - 1, 0, -1):
            score, index = scores[row, last], indices[row, last]
            scores[row, last], indices[row, last] = scores[row, 0], indices[row, 0]
            _replace_top(scores[row], indices[row], last, score, index)
