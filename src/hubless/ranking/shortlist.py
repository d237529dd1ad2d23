"""Arithmetic on shortlists: each query's few likely candidates, with -1 in the empty places."""

import numpy as np
from numba import njit
from scipy import sparse

CODE_BASE = 1 << 32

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
    width = queries.shape[1]
    return _sparse_pair_dots(kernel_rows(queries), kernel_rows(others), candidates, width)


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


def among_pairs(pairs: np.ndarray, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Whether each place of the queries' shortlists is one of the (query, candidate) pairs."""
    places = pair_codes(queries[:, None], candidates)
    return np.isin(places, pair_codes(*pairs.T)) & (candidates >= 0)


def pair_codes(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """One number for each pair of rows, by which pairs can be sorted and compared."""
    return firsts.astype(np.int64) * CODE_BASE + seconds


def distinct_pairs(firsts: np.ndarray, seconds: np.ndarray) -> tuple[np.ndarray, ...]:
    """Both rows of each distinct pair, in order, and which of them each given pair is."""
    codes, inverse = np.unique(pair_codes(firsts, seconds), return_inverse=True)
    return *np.divmod(codes, CODE_BASE), inverse


def entries(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The matrix's entries at these places, and 0 where the column is -1."""
    values, wanted = np.zeros(columns.shape, np.float32), columns >= 0
    if wanted.any():
        values[wanted] = matrix[np.broadcast_to(rows, columns.shape)[wanted], columns[wanted]]
    return values


def gap_to_best(values: np.ndarray) -> np.ndarray:
    return values.max(axis=1, keepdims=True) - values


def best_first(candidates: np.ndarray, scores: np.ndarray, size: int) -> np.ndarray:
    """Each row's candidates with the highest scores."""
    order = np.argsort(-scores, axis=1, kind="stable")
    return np.take_along_axis(candidates, order[:, :size], axis=1)
