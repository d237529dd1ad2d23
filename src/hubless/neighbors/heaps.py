"""Compiled kernels that keep the best k scores of each row, in a heap with the worst on top.

Of equal scores the lower index wins, so the outcome does not depend on the order of the offers.
"""

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

STRIDE = 64  # scores are ruled out this many at a time
BITS = 1 << np.arange(STRIDE, dtype=np.uint64)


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
def offer(
    tile: np.ndarray, by_column: bool, first: int, scores: np.ndarray, indices: np.ndarray
) -> None:
    """Offer row (or column) i of `tile` to heap i. Along it, scores are numbered from `first`."""
    height, width = tile.shape
    bars = scores[:, 0].copy() if by_column else np.empty(STRIDE, scores.dtype)
    for row in range(height):
        for start in range(0, width, STRIDE):
            if not by_column and (start == 0 or bars[0] != scores[row, 0]):
                bars[:] = scores[row, 0]
            first_bar = start if by_column else 0
            reaching = np.uint64(0)  # a bit for each score that reaches its heap's worst
            if start + STRIDE <= width:
                for step in range(STRIDE):  # unsigned and of fixed length, so it compiles to SIMD
                    reaches = tile[row, np.uintp(start + step)] >= bars[np.uintp(first_bar + step)]
                    reaching |= BITS[step] if reaches else np.uint64(0)
            else:
                reaching = BITS[width - start] - np.uint64(1)
            while reaching:
                column = start + np.intp(trailing_zeros(reaching))  # type: ignore[call-arg]
                reaching &= reaching - np.uint64(1)
                heap, index = (column, first + row) if by_column else (row, first + column)
                if _worse(scores[heap, 0], indices[heap, 0], tile[row, column], index):
                    _replace_top(scores, indices, heap, scores.shape[1], tile[row, column], index)
                    if by_column:
                        bars[column] = scores[heap, 0]


@njit(cache=True, nogil=True)
def sort_heaps(scores: np.ndarray, indices: np.ndarray) -> None:
    """Turn each heap into a list with the best first."""
    for row in range(len(scores)):
        for last in range(scores.shape[1] - 1, 0, -1):
            score, index = scores[row, last], indices[row, last]
            scores[row, last], indices[row, last] = scores[row, 0], indices[row, 0]
            _replace_top(scores, indices, row, last, score, index)
