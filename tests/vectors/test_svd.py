"""The randomised SVD, against NumPy's exact one."""

import numpy as np
import pytest
from scipy import sparse

from hubless.vectors.svd import principal_components, unit_sparse_rows


def components(rows, dimensions, weights):
    rows = sparse.csr_array(rows.astype(np.float32))
    return principal_components(rows, dimensions, weights, np.random.default_rng(0))


def exact(rows, dimensions, weights):
    centred = rows - np.average(rows, axis=0, weights=weights**2)
    axes = np.linalg.svd(centred * weights[:, None], full_matrices=False)[2]
    return centred @ axes[:dimensions].T


def clusters(rng, noise):
    """Rows of six kinds, with noise in a few entries."""
    kinds = rng.random((6, 80)) * (rng.random((6, 80)) < 0.3)
    return kinds[rng.integers(6, size=200)] + noise * (rng.random((200, 80)) < 0.05)


@pytest.mark.parametrize("uneven", [False, True])
def test_the_main_axes_are_those_of_the_exact_svd(uneven):
    rng = np.random.default_rng(0)
    rows, weights = clusters(rng, 0.1), 1 + 4 * uneven * rng.random(200)
    found, expected = components(rows, 12, weights)[:, :5], exact(rows, 5, weights)
    assert found * np.sign((found * expected).sum(axis=0)) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("shape", [(1, 1), (2, 30), (30, 3), (25, 25)])
def test_more_dimensions_than_there_are_lose_nothing(shape):
    rows, weights = np.random.default_rng(0).random(shape), np.ones(shape[0])
    found, expected = components(rows, 40, weights), rows - rows.mean(axis=0)
    assert found.shape == (shape[0], 40)
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=0.02)


def test_rows_of_zeros_stay_zero():
    assert not components(np.zeros((4, 3)), 2, np.ones(4)).any()
    rows = sparse.csr_array(([3.0, -4, 0], [0, 1, 1], [0, 2, 2, 3]))
    assert unit_sparse_rows(rows).toarray().tolist() == [[0.6, -0.8], [0, 0], [0, 0]]
