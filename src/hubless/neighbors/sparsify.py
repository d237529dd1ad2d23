"""Sparsification against hubs (Shigeto, Shimbo and Matsumoto).

An entry x is zeroed when it lies between 0 and `a` times the mean of the other entries of its
column, as they stand at that moment. Zeroing never changes the sign of a column's sum, so only
entries of that sign can qualify: a column with a negative sum is treated as its mirror image.

Equal entries are zeroed together, and only if the last of them would still qualify. So every
single zeroing obeys the rule, and the order of the rows cannot matter.
"""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from hubless.neighbors.arrays import as_vectors, check_choice

ORDERS = ("smallest", "largest")
ENTRIES_AT_ONCE = 1 << 18


def sparsify(rows: ArrayLike, a: float = 2.0, order: str = "smallest") -> np.ndarray:
    """A sparsified copy of `rows`; each column's entries are visited in `order` of magnitude."""
    rows = as_vectors(rows, "rows")
    check_choice(order, ORDERS, "order")
    _check_factor(a)
    if a == 0 or len(rows) < 2:
        return rows.copy()
    if order == "smallest":
        return apply_cutoffs(rows, learn_cutoffs(rows, a))
    return _zero_largest_first(rows, a)


def learn_cutoffs(rows: np.ndarray, a: float) -> np.ndarray:
    """For each column, the last entry that the smallest-first rule zeroes, or 0 if none."""
    _check_factor(a)
    cutoffs = np.zeros(rows.shape[1], dtype=rows.dtype)
    if len(rows) < 2:
        return cutoffs
    step = max(1, ENTRIES_AT_ONCE // len(rows))
    for start in range(0, rows.shape[1], step):
        values, sums, signs = _sorted_columns(rows[:, start : start + step])
        others = sums[:, None] - np.maximum(values, 0).cumsum(axis=1)
        too_large = values > a * others / (len(rows) - 1)
        first_kept = np.where(too_large & (values > 0), values, np.inf).min(axis=1, keepdims=True)
        last_zeroed = values.max(axis=1, where=values < first_kept, initial=0)
        cutoffs[start : start + step] = signs * last_zeroed
    return cutoffs


def apply_cutoffs(rows: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
    """A copy of `rows` without the entries between 0 and their column's cut-off, inclusive."""
    return rows * ((rows < np.minimum(cutoffs, 0)) | (rows > np.maximum(cutoffs, 0)))


def _check_factor(a: float) -> None:
    if not (isinstance(a, Real) and 0 <= a < np.inf):
        raise ValueError(f"a must be a finite number of at least 0; got {a!r}")


def _sorted_columns(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each column as an ascending row, mirrored if its sum is negative; the sums; the signs."""
    values = np.sort(np.ascontiguousarray(rows.T), axis=1).astype(np.float64, copy=False)
    sums = values.sum(axis=1)  # after sorting, so that not even rounding depends on row order
    mirrored = sums < 0
    values[mirrored] = -values[mirrored, ::-1]
    return values, np.abs(sums), np.where(mirrored, -1, 1)


def _zero_largest_first(rows: np.ndarray, a: float) -> np.ndarray:
    """Kept and zeroed entries can alternate here, so all columns step through their ranks."""
    values, sums, signs = _sorted_columns(rows)
    descending = np.ascontiguousarray(values.T[::-1])
    ends_run = np.ones(descending.shape, dtype=bool)
    ends_run[:-1] = descending[:-1] != descending[1:]

    zeroed = np.empty_like(ends_run)
    others = sums
    for rank, value in enumerate(descending):
        others = others - value
        zeroed[rank] = (value > 0) & (value <= a * others / (len(rows) - 1))
        sums = np.where(ends_run[rank] & zeroed[rank], others, sums)
        others = np.where(ends_run[rank], sums, others)
    for rank in range(len(rows) - 2, -1, -1):  # a run of equal values follows its last member
        np.copyto(zeroed[rank], zeroed[rank + 1], where=~ends_run[rank])

    kept = np.empty(values.shape, dtype=bool)
    ascending = np.argsort(np.multiply(rows.T, signs[:, None], order="C"), axis=1)
    np.put_along_axis(kept, ascending, ~zeroed[::-1].T, axis=1)
    return rows * kept.T
