"""Terms as sets of strings, and the terms that share the most of them."""

from collections.abc import Hashable, Iterable

import numpy as np
from scipy import sparse

from hubless.ranking.shortlist import best_columns

MOST_HOLDERS = 200
ROWS_PER_BLOCK = 2_000


def set_rows(items: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """A row of ones for each set, with a column for each distinct member."""
    columns: dict[Hashable, int] = {}
    rows = [[columns.setdefault(m, len(columns)) for m in dict.fromkeys(bag)] for bag in items]
    indices = np.array([column for row in rows for column in row], np.int32)
    indptr = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    values = np.ones(len(indices), np.float32)
    return sparse.csr_array((values, indices, indptr), shape=(len(rows), len(columns)))


def best_overlaps(
    left: sparse.csr_array, right: sparse.csr_array, least: float, size: int
) -> np.ndarray:
    """For each left row, the right rows with the highest dot products from `least` up.

    A member that very many rows hold points to none of them and is ignored, so that the time grows
    with the number of rows and not with its square.
    """
    columns, found = sparse.csr_array(right.T, copy=True), []
    holders = np.diff(columns.indptr)
    columns.data[holders.repeat(holders) > MOST_HOLDERS] = 0
    columns.eliminate_zeros()
    for start in range(0, left.shape[0] or 1, ROWS_PER_BLOCK):
        scores = left[start : start + ROWS_PER_BLOCK] @ columns
        scores.data[scores.data < least] = 0
        scores.eliminate_zeros()
        found.append(best_columns(scores, size))
    return np.vstack(found)
