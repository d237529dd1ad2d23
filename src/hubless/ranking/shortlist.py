"""Arithmetic on shortlists: each query's few likely candidates, with -1 in the empty places."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numba import njit
from scipy import sparse

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]  # each row's start; the columns; the values


def merge_candidates(*lists: np.ndarray) -> np.ndarray:
    """Each row's candidates from all the lists, once each, then -1."""
    merged = np.sort(np.hstack(lists), axis=1)
    merged[:, 1:][merged[:, 1:] == merged[:, :-1]] = -1
    return -np.sort(-merged, axis=1)


@njit(cache=True, nogil=True, fastmath=True)
def pair_dots(queries: np.ndarray, others: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The dot product of each query with each of its own candidates."""
    dots = np.zeros(candidates.shape, np.float32)
    for row in range(len(candidates)):
        for place in range(candidates.shape[1]):
            if candidates[row, place] >= 0:
                query, other = queries[row], others[candidates[row, place]]
                total = np.float32(0)
                for j in range(len(query)):
                    total += query[j] * other[j]
                dots[row, place] = total
    return dots


def sparse_pair_dots(
    queries: sparse.csr_array, others: sparse.csr_array, candidates: np.ndarray
) -> np.ndarray:
    """`pair_dots` for sparse rows."""
    return _sparse_pair_dots(
        kernel_rows(queries), kernel_rows(others), candidates, queries.shape[1]
    )


def kernel_rows(matrix: sparse.sparray) -> Rows:
    """A matrix as arrays of fixed types, so that each kernel is compiled once."""
    rows = sparse.csr_array(matrix)
    return (
        np.asarray(rows.indptr, np.int64),
        np.asarray(rows.indices, np.int32),
        np.asarray(rows.data, np.float32),
    )


@njit(cache=True, nogil=True, fastmath=True)
def _sparse_pair_dots(
    queries: Rows, others: Rows, candidates: np.ndarray, width: int
) -> np.ndarray:
    (starts, columns, values), (other_starts, other_columns, other_values) = queries, others
    dots, query = np.zeros(candidates.shape, np.float32), np.zeros(width, np.float32)
    for row in range(len(candidates)):
        for entry in range(starts[row], starts[row + 1]):
            query[columns[entry]] = values[entry]
        for place, other in enumerate(candidates[row]):
            if other >= 0:
                total = np.float32(0)
                for entry in range(other_starts[other], other_starts[other + 1]):
                    total += query[other_columns[entry]] * other_values[entry]
                dots[row, place] = total
        for entry in range(starts[row], starts[row + 1]):
            query[columns[entry]] = 0
    return dots


def best_columns(scores: sparse.sparray, size: int) -> np.ndarray:
    """Each row's highest stored columns, then -1."""
    rows = sparse.csr_array(scores)
    best = np.full((rows.shape[0], size), -1)
    for row, (start, end) in enumerate(pairwise(rows.indptr.tolist())):
        if end > start:
            order = np.argsort(-rows.data[start:end], kind="stable")[:size]
            best[row, : len(order)] = rows.indices[start:end][order]
    return best


def among_pairs(
    pairs: Iterable[Iterable[int]], queries: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """Whether each place of the queries' shortlists is one of the (query, candidate) pairs."""
    codes = [int(query) << 32 | int(candidate) for query, candidate in pairs]
    return np.isin((queries.astype(np.int64)[:, None] << 32) + candidates, codes) & (
        candidates >= 0
    )


def sparse_entries(
    matrix: sparse.csr_array, queries: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """The matrix's entry for each query and each of its candidates."""
    identity = sparse.eye_array(matrix.shape[1], dtype=np.float32, format="csr")
    return sparse_pair_dots(matrix[queries], identity, candidates)
