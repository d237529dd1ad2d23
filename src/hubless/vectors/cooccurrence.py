"""Count the words around terms, and weigh the counts by positive pointwise mutual information."""

import numpy as np
from numba import njit
from scipy import sparse

from hubless.languages.tokens import END


def count_contexts(
    tokens: np.ndarray,
    context_of_type: np.ndarray,
    occurrences: sparse.csr_array,
    window: int,
    *,
    positional: bool = False,
) -> sparse.csr_array:
    """Terms by contexts: what stands within `window` on each side, inside the sentence.

    `occurrences` has a row per term, with its length in tokens at the position of its last token.
    Types whose context is -1 are passed over. With `positional`, each distance on each side has
    columns of its own.
    """
    contexts = int(context_of_type.max()) + 1
    columns = max(1, contexts * (2 * window if positional else 1))
    # Room for the worst case costs nothing: pages that are never written are never allocated.
    room = np.minimum(np.diff(occurrences.indptr).astype(np.int64) * 2 * window, columns).sum()
    indices, counts = np.empty(room + 1, np.int32), np.empty(room + 1, np.float32)
    indptr = _count_rows(
        np.broadcast_to(tokens, tokens.shape),  # read-only, like a memory map: one compiled form
        context_of_type.astype(np.int32),
        occurrences.indptr.astype(np.int64),
        occurrences.indices,
        occurrences.data,
        window,
        contexts if positional else 0,
        np.zeros(columns, np.int32),
        indices,
        counts,
    )
    indices.resize(indptr[-1], refcheck=False)
    counts.resize(indptr[-1], refcheck=False)
    narrow = indptr.astype(sparse.get_index_dtype(maxval=indptr[-1]))
    return sparse.csr_array((counts, indices, narrow), shape=(occurrences.shape[0], columns))


@njit(cache=True, nogil=True)
def _count_rows(
    tokens: np.ndarray,
    context_of_type: np.ndarray,
    row_starts: np.ndarray,
    lasts: np.ndarray,
    lengths: np.ndarray,
    window: int,
    columns_per_place: int,
    tally: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
) -> np.ndarray:
    """One term at a time into a dense tally, so that no list of pairs is ever held or sorted."""
    indptr = np.zeros(len(row_starts), np.int64)
    size = 0
    for row in range(len(row_starts) - 1):
        for occurrence in range(row_starts[row], row_starts[row + 1]):
            for side in range(2):
                step = 2 * side - 1
                position = lasts[occurrence] + (1 if side else -np.int64(lengths[occurrence]))
                seen = 0
                while seen < window and tokens[position] != END:  # tokens[-1] is END too
                    context = context_of_type[tokens[position]]
                    position += step
                    if context >= 0:
                        column = context + (side * window + seen) * columns_per_place
                        indices[size] = column
                        size += tally[column] == 0
                        tally[column] += 1
                        seen += 1
        for entry in range(indptr[row], size):
            counts[entry] = tally[indices[entry]]
            tally[indices[entry]] = 0
        indptr[row + 1] = size
    return indptr


def ppmi(
    counts: sparse.csr_array, smoothing: float = 1.0, context_totals: np.ndarray | None = None
) -> sparse.csr_array:
    """Turn counts into PPMI, in place. Context totals are raised to the power `smoothing`.

    For some rows of a larger matrix, give the `context_totals` of the whole.
    """
    row_totals, own_totals = _totals(counts.indptr, counts.indices, counts.data, counts.shape[1])
    weights = (own_totals if context_totals is None else context_totals) ** smoothing
    _weigh(counts.indptr, counts.indices, counts.data, row_totals, weights / (weights.sum() or 1))
    counts.eliminate_zeros()
    return counts


@njit(cache=True, nogil=True)
def _totals(
    indptr: np.ndarray, indices: np.ndarray, counts: np.ndarray, columns: int
) -> tuple[np.ndarray, np.ndarray]:
    row_totals, column_totals = np.zeros(len(indptr) - 1), np.zeros(columns)
    for row in range(len(row_totals)):
        for entry in range(indptr[row], indptr[row + 1]):
            row_totals[row] += counts[entry]
            column_totals[indices[entry]] += counts[entry]
    return row_totals, column_totals


@njit(cache=True, nogil=True)
def _weigh(
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
    row_totals: np.ndarray,
    column_shares: np.ndarray,
) -> None:
    for row in range(len(row_totals)):
        for entry in range(indptr[row], indptr[row + 1]):
            ratio = counts[entry] / (row_totals[row] * column_shares[indices[entry]])
            counts[entry] = np.log(ratio) if ratio > 1 else 0
