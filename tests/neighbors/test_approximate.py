import numpy as np
import pytest

from hubless.neighbors import approximate
from hubless.neighbors.approximate import nearest_rows


def clustered(count, dimensions, seed):
    random = np.random.default_rng(seed)
    centres = np.random.default_rng(0).normal(size=(40, dimensions))
    rows = centres[random.integers(40, size=count)] + random.normal(size=(count, dimensions))
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


@pytest.fixture
def always_indexed(monkeypatch):
    for name in ("LEAST_QUERIES", "LEAST_CANDIDATES", "LEAST_PAIRS"):
        monkeypatch.setattr(approximate, name, 0)
    monkeypatch.setattr(approximate, "CELLS_SCANNED", 6)
    monkeypatch.setattr(approximate, "QUERIES_AT_ONCE", 64)


def test_few_rows_are_searched_exactly():
    queries, candidates = clustered(30, 8, 1), clustered(7, 8, 2)
    found = nearest_rows(queries, candidates, 10)
    assert found.indices.tolist() == np.argsort(-queries @ candidates.T).tolist()


def test_the_index_finds_nearly_all_with_exact_scores_on_any_threads(always_indexed, monkeypatch):
    queries, candidates = clustered(300, 101, 1), clustered(4000, 101, 2)
    scores = queries @ candidates.T
    found = nearest_rows(queries, candidates, 10)
    assert np.allclose(found.scores, np.take_along_axis(scores, found.indices, 1), atol=1e-5)
    assert (np.diff(found.scores) <= 0).all()
    assert np.mean(found.scores >= np.sort(scores)[:, [-10]] - 1e-5) > 0.9
    monkeypatch.setattr(approximate, "allowed_threads", lambda: 3)
    assert np.array_equal(nearest_rows(queries, candidates, 10).indices, found.indices)


def test_more_cells_find_more(always_indexed):
    queries, index = clustered(300, 101, 1), approximate.Index(clustered(4000, 101, 2), 300)
    few, many = (index.nearest(queries, 10, cells).scores.mean() for cells in (1, 6))
    assert 0.8 * many < few < many
    assert index.nearest(queries[:0], 10, 1).indices.shape == (0, 10)


def test_lists_are_full_despite_zero_rows_and_small_cells(always_indexed):
    rows = clustered(3000, 16, 1)
    rows[::3] = 0
    for k in (5, 2500):
        found = nearest_rows(rows[:20], rows, k)
        assert all(len(set(row)) == k and min(row) >= 0 for row in found.indices.tolist())
        assert np.isfinite(found.scores).all()
