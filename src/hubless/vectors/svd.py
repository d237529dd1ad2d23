"""Reduce sparse rows to a few dense dimensions, by a randomised SVD."""

import numpy as np
from numba import njit
from scipy import sparse

LEAST_VARIANCE = 1e-6  # of the greatest; less is rounding


def unit_sparse_rows(rows: sparse.csr_array) -> sparse.csr_array:
    """Scale the rows to unit length, in place. Rows of zeros stay as they are."""
    _scale_rows(rows.indptr, rows.data)
    return rows


@njit(cache=True, nogil=True)
def _scale_rows(indptr: np.ndarray, data: np.ndarray) -> None:
    for row in range(len(indptr) - 1):
        squares = 0.0
        for entry in range(indptr[row], indptr[row + 1]):
            squares += data[entry] * data[entry]
        length = np.sqrt(squares) if squares else 1.0
        for entry in range(indptr[row], indptr[row + 1]):
            data[entry] /= length


def principal_components(
    rows: sparse.csr_array,
    dimensions: int,
    weights: np.ndarray,
    rng: np.random.Generator,
    passes: int = 2,
) -> np.ndarray:
    """The centred rows on their main axes, widest first. Heavier rows count more for the axes."""
    columns = sparse.csr_array(rows.T)
    weights = weights.astype(np.float32)[:, None]
    shares = (weights**2 / (weights**2).sum()).T
    weighted = rng.standard_normal((rows.shape[0], dimensions), np.float32) * weights
    for _ in range(passes):
        axes = _multiply(columns, weighted @ _whitening(weighted) * weights)
        scores = _multiply(rows, axes)
        scores -= shares @ scores
        weighted = scores * weights
    whitening = _whitening(axes)
    return scores @ (whitening @ main_axes(weighted @ whitening, dimensions))


def main_axes(rows: np.ndarray, count: int) -> np.ndarray:
    """The directions in which dense rows reach furthest, as columns, widest first."""
    return np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :count]


def _whitening(matrix: np.ndarray) -> np.ndarray:
    """What makes the matrix's columns orthonormal; directions that it lacks become zero."""
    variances, directions = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    present = variances > variances[-1] * LEAST_VARIANCE
    return (directions * present / np.sqrt(np.where(present, variances, 1))).astype(np.float32)


def _multiply(left: sparse.csr_array, right: np.ndarray) -> np.ndarray:
    product = np.zeros((left.shape[0], right.shape[1]), np.float32)
    _add_product(left.indptr, left.indices, left.data, right, product)
    return product


@njit(cache=True, nogil=True, fastmath=True)
def _add_product(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, right: np.ndarray, out: np.ndarray
) -> None:
    """Four entries at a time, which hides the wait for memory."""
    for row in range(len(out)):
        total, entry, end = out[row], indptr[row], indptr[row + 1]
        while entry + 4 <= end:
            a, b = right[indices[entry]], right[indices[entry + 1]]
            c, d = right[indices[entry + 2]], right[indices[entry + 3]]
            p, q, r, s = data[entry], data[entry + 1], data[entry + 2], data[entry + 3]
            for j in range(len(total)):
                total[j] += p * a[j] + q * b[j] + r * c[j] + s * d[j]
            entry += 4
        for rest in range(entry, end):
            a, p = right[indices[rest]], data[rest]
            for j in range(len(total)):
                total[j] += p * a[j]
