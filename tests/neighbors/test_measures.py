import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import skew

from hubless.neighbors import hubness


def test_by_hand_with_candidates_that_are_never_retrieved():
    result = hubness([[0, 1], [0, 2], [0, 1]], n_candidates=6)
    assert result.counts.tolist() == [3, 2, 1, 0, 0, 0]
    assert result.skewness == pytest.approx(1 / (8 / 6) ** 1.5)
    assert result.robin_hood == 0.5
    assert result.antihub_share == 0.5
    assert result.worst_hubs.tolist() == [0, 1, 2, 3, 4, 5]


@given(arrays(int, (7, 3), elements=st.integers(0, 11)))
def test_equals_brute_force(indices):
    counts = [indices.ravel().tolist().count(candidate) for candidate in range(12)]
    result = hubness(indices, 12)
    assert result.counts.tolist() == counts
    assert result.skewness == pytest.approx(skew(counts))
    assert result.robin_hood == pytest.approx(sum(max(n - 21 / 12, 0) for n in counts) / 21)
    assert result.antihub_share == counts.count(0) / 12
    assert result.worst_hubs.tolist() == sorted(range(12), key=lambda n: -counts[n])[:10]


@pytest.mark.parametrize("indices", [[[0, 1], [1, 0]], np.empty((2, 0), int)])
def test_even_counts_have_no_skew(indices):
    result = hubness(indices, 2)
    assert (result.skewness, result.robin_hood) == (0, 0)


@pytest.mark.parametrize("indices", [[[-1]], [[2]], [[0.5]]])
def test_what_is_no_candidate_is_refused(indices):
    with pytest.raises(ValueError, match="from 0 to 1"):
        hubness(indices, 2)
