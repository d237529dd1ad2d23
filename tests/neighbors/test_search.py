import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from scipy.stats import norm
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from hubless.neighbors import REDUCERS, score_blocks, search, sparsify
from hubless.neighbors.selection import nearest
from hubless.neighbors.space import Space


@pytest.fixture(autouse=True)
def small_tiles(monkeypatch):
    """Make small inputs cross the borders of tiles and blocks."""
    monkeypatch.setattr("hubless.neighbors.space.TILE", 37)
    monkeypatch.setattr("hubless.neighbors.space.SCORES_PER_BLOCK", 500)


def brute_force(queries, candidates, metric, reducer, exclude=None):
    """The textbook formulas on the whole matrix, with NaN for excluded pairs."""
    one_space = candidates is None
    if one_space:
        candidates, exclude = queries, range(len(queries))
    if reducer == "centering":
        queries, candidates = queries - queries.mean(axis=0), candidates - queries.mean(axis=0)
    if reducer == "sparsification":
        stack = sparsify(queries if one_space else np.vstack([queries, candidates]))
        queries, candidates = stack[: len(queries)], stack[-len(candidates) :]
    if metric == "cosine":
        queries, candidates = normalize(queries), normalize(candidates)
    s = -cdist(queries, candidates) if metric == "euclidean" else queries @ candidates.T
    if exclude is not None:
        s[range(len(queries)), exclude] = np.nan
    d = 1 - s if metric == "cosine" else -s

    def nearest(line):
        return [n for n in np.argsort(line, kind="stable")[:10] if not np.isnan(line[n])]

    def local(matrix, summary):
        across = [summary(matrix[n, nearest(line)]) for n, line in enumerate(d)]
        down = [summary(matrix[nearest(line), n]) for n, line in enumerate(d.T)]
        return np.array(across)[:, None], np.array(down)

    def survival(axis):
        return norm.logsf(
            d, np.nanmean(d, axis, keepdims=True), floor(np.nanstd(d, axis, keepdims=True))
        )

    def floor(scales):
        return np.maximum(scales, 1e-6 * scales.max())

    def offsets(own, other, lines):
        centroids = [other[nearest(line)].mean(axis=0) for line in lines]
        return ((own - centroids) ** 2).sum(axis=1)

    match reducer:
        case "csls":
            return 2 * s - np.add(*local(s, np.mean))
        case "inverted_softmax":
            return 30 * s - logsumexp(30 * np.nan_to_num(s, nan=-1e300), axis=0)
        case "local_scaling":
            return -(d**2) / np.multiply(*map(floor, local(d, np.max)))
        case "nicdm":
            return -d / np.sqrt(np.multiply(*map(floor, local(d, np.mean))))
        case "mutual_proximity":
            log_product = survival(0) + survival(1)
            return log_product - np.log(-np.expm1(log_product))
        case "dissim_local":
            squares = cdist(queries, candidates, "sqeuclidean") + 0 * d
            across, down = offsets(queries, candidates, d), offsets(candidates, queries, d.T)
            return across[:, None] + down - squares
    return s


def example(name):
    random = np.random.default_rng(0)
    queries, candidates = random.normal(0.5, 1, (45, 6)), random.normal(0.5, 1, (80, 6))
    if name == "zero vectors":
        queries[3] = candidates[[0, 50]] = 0
    elif name == "ties":  # lengths of 2 keep even the cosines exact
        queries, candidates = (
            random.choice([-1.0, 1.0], (45, 4)),
            random.choice([-1.0, 1.0], (80, 4)),
        )
    elif name == "duplicates":
        queries[:15] = candidates[:15] = np.eye(6)[0]
    elif name == "fewer than k":
        queries, candidates = queries[:4], candidates[:6]
    return queries, candidates


@pytest.mark.parametrize("reducer", [None, *REDUCERS])
@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("name", ["plain", "zero vectors", "ties", "duplicates", "fewer than k"])
def test_each_reducer_equals_brute_force(name, metric, reducer):
    queries, candidates = example(name)
    own = np.arange(len(candidates))[::-2]
    cases = [
        (queries, candidates, None),
        (candidates, None, None),
        (candidates[own], candidates, own),
    ]
    for *sides, exclude in cases:
        options = {"metric": metric, "reducer": reducer, "exclude": exclude}
        expected = np.nan_to_num(brute_force(*sides, **options), nan=-np.inf)
        close = {"rtol": 1e-6, "atol": 1e-5}  # a square root magnifies rounding near 0
        np.testing.assert_allclose(
            np.vstack(list(score_blocks(*sides, **options))), expected, **close
        )

        found = search(*sides, **options)
        length = min(10, np.isfinite(expected[0]).sum())
        np.testing.assert_allclose(found.scores, -np.sort(-expected)[:, :length], **close)
        np.testing.assert_allclose(
            found.scores, np.take_along_axis(expected, found.indices, 1), **close
        )
        assert all(len(set(row)) == length for row in found.indices)


@pytest.mark.parametrize("k", [1, 2, 7, 50, 500])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_ties_go_to_the_lower_index_in_every_direction(k, dtype):
    random = np.random.default_rng(k)
    queries, candidates = (random.integers(-2, 3, (n, 3)).astype(dtype) for n in (90, 150))
    products, among = queries @ candidates.T, queries @ queries.T
    np.fill_diagonal(among, -np.inf)
    both_ways = nearest(Space([queries, candidates], "dot"), k, both_ways=True)
    results = *both_ways, search(queries, k=k, metric="dot")
    for found, scores, choices in zip(
        results, (products, products.T, among), (150, 90, 89), strict=True
    ):
        expected = np.argsort(-scores, kind="stable")[:, : min(k, choices)]
        assert np.array_equal(found.indices, expected)
        assert np.array_equal(found.scores, np.take_along_axis(scores, expected, 1))


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_agrees_with_scikit_learn(metric):
    vectors = np.random.default_rng(0).normal(size=(200, 20))
    expected = NearestNeighbors(n_neighbors=10, metric=metric).fit(vectors).kneighbors()[1]
    assert np.array_equal(search(vectors, metric=metric).indices, expected)


@pytest.mark.parametrize("reducer", [None, *REDUCERS])
def test_threads_change_no_bit_and_float32_stays_float32(reducer):
    vectors = np.random.default_rng(0).random((150, 30), dtype=np.float32)
    original = vectors.copy()
    results = []
    for threads in (1, 3):
        with threadpool_limits(threads):
            results.append(search(vectors, reducer=reducer))
    assert all(map(np.array_equal, *results))
    assert results[0].scores.dtype == np.float32
    assert next(score_blocks(vectors, metric="euclidean", reducer=reducer)).dtype == np.float32
    assert np.array_equal(vectors, original)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("reducer", [None, *REDUCERS])
@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_degenerate_inputs_give_finite_scores(metric, reducer):
    def scores(*sides, **options):
        found = search(*sides, metric=metric, reducer=reducer, **options)
        assert np.isfinite(found.scores).all()
        return found.scores

    three = np.eye(3, dtype=np.float32)
    assert scores(np.zeros((12, 3))).shape == (12, 10)
    assert scores(np.ones((12, 3), np.float32)).shape == (12, 10)
    assert scores(three[:1]).shape == (1, 0)
    assert scores(three[:0], three).shape == (0, 3)
    assert scores(three[:1], three[1:2]).shape == (1, 1)
    assert scores(three[:1], three, exclude=[0]).shape == (1, 2)


def test_distances_stay_exact_far_from_the_origin():
    points = 1e9 + np.array([[0.0], [1.0], [3.0]])
    assert search(points, metric="euclidean").scores.tolist() == [[-1, -3], [-1, -2], [-2, -3]]


def test_mutual_proximity_tells_very_near_neighbours_apart():
    vectors = np.random.default_rng(0).normal(size=(800, 1000)).astype(np.float32)
    vectors[1], vectors[2] = vectors[0] + vectors[1] / 2, vectors[0] + vectors[2] / 3
    assert search(vectors, k=2, reducer="mutual_proximity").indices[0].tolist() == [2, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"k": 1.5}, "k must be"),
        ({"metric": "manhattan"}, "metric must be one of"),
        ({"reducer": "CSLS"}, "reducer must be one of"),
        ({"reducer": "nicdm", "metric": "dot"}, "needs distances"),
        ({"neighborhood": 0}, "neighborhood must be"),
        ({"beta": 0}, "beta must be"),
        ({"exclude": [0, 1]}, "exclude needs candidates"),
        ({"candidates": np.eye(2), "exclude": [0, 2]}, "one index from 0 to 1"),
        ({"candidates": np.eye(3)}, "2 dimensions, but candidates 3"),
        ({"candidates": np.empty((0, 2))}, "nothing to search"),
        ({"candidates": [1, 2]}, "2-D array"),
        ({"candidates": [[1, 2], [np.nan, 0]]}, "row 1 of candidates"),
        ({"candidates": [[1e200, 0]]}, "overflow"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        search(np.eye(2), **options)


def test_the_sweep_needs_only_numpy():
    program = """
import sys, numpy, hubless.neighbors
for reducer in None, "centering", "sparsification":
    list(hubless.neighbors.score_blocks(numpy.eye(3), numpy.eye(3), reducer=reducer))
assert not {"numba", "scipy", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
