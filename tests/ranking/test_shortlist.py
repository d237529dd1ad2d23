import numpy as np
import pytest
from scipy import sparse

from hubless.ranking.sets import best_overlaps, set_rows
from hubless.ranking.shortlist import among_pairs, merge_candidates, pair_dots, sparse_pair_dots


@pytest.fixture(params=range(3))
def sides(request):
    rng = np.random.default_rng(request.param)
    return [(rng.random((n, 9)) * (rng.random((n, 9)) < 0.3)).astype("f") for n in (7, 11)]


def test_pair_dots_are_entries_of_the_whole_product(sides):
    left, right = sides
    candidates = np.random.default_rng(0).integers(-1, 11, (7, 5))
    expected = np.take_along_axis(left @ right.T, candidates, axis=1) * (candidates >= 0)
    assert pair_dots(left, right, candidates) == pytest.approx(expected, abs=1e-6)
    found = sparse_pair_dots(*map(sparse.csr_array, sides), candidates)
    assert found == pytest.approx(expected, abs=1e-6)


def test_the_best_overlaps_equal_sorting_every_score(sides):
    found = best_overlaps(*map(sparse.csr_array, sides), 3)
    for scores, row in zip(sides[0] @ sides[1].T, found.tolist(), strict=True):
        expected = [c for c in np.argsort(-scores) if scores[c] > 0][:3]
        assert row == expected + [-1] * (3 - len(expected))


def test_sets_count_shared_members_once():
    rows = set_rows(["abca", "", "cd"])
    assert (rows @ rows.T).toarray().tolist() == [[3, 0, 1], [0, 0, 0], [1, 0, 2]]


def test_merged_lists_hold_each_candidate_once():
    merged = merge_candidates(np.array([[4, 2, -1]]), np.array([[2, 4, 0]]))
    assert sorted(merged[merged >= 0]) == [0, 2, 4]


def test_an_empty_place_holds_no_pair():
    found = among_pairs(
        np.array([(3, 1), (2, 2**31 - 1)]), np.array([3, 2]), np.array([[1, -1], [1, -1]])
    )
    assert found.tolist() == [[True, False], [False, False]]
