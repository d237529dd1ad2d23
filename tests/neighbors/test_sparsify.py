import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from hubless.neighbors import sparsify
from hubless.neighbors.sparsify import ORDERS

# Quarters add up exactly, so ties and values right on the threshold are common and well defined.
shapes = st.tuples(st.integers(2, 14), st.integers(1, 4))
matrices = st.sampled_from([(0, 12), (-12, 12), (-12, 3)]).flatmap(
    lambda span: arrays(
        float, shapes, elements=st.integers(*span).map(lambda n: n / 4), fill=st.nothing()
    )
)
factors = st.sampled_from([0.5, 1, 2, 4, 6])
orders = st.sampled_from(ORDERS)


def zero_if_allowed(column, row, a):
    bound = a * (column.sum() - column[row]) / (len(column) - 1)
    allowed = min(bound, 0) <= column[row] <= max(bound, 0)
    if allowed:
        column[row] = 0
    return allowed


def visits(column, order):
    return sorted(range(len(column)), key=lambda row: abs(column[row]), reverse=order == "largest")


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("a", [0.5, 2, 6])
@pytest.mark.parametrize("centre", [-1, 0, 1, 4])
def test_equals_the_entry_by_entry_rule_when_no_values_tie(order, a, centre):
    rows = np.random.default_rng(0).normal(centre, 1, (60, 8))
    expected = rows.copy()
    for column in expected.T:
        for row in visits(column, order):
            zero_if_allowed(column, row, a)
    assert np.array_equal(sparsify(rows, a, order), expected)


@given(matrices, factors, orders)
def test_equal_values_go_only_if_all_of_them_may(rows, a, order):
    expected = rows.copy()
    for column in expected.T:
        for value in dict.fromkeys(column[visits(column, order)]):
            trial = column.copy()
            if all(zero_if_allowed(trial, row, a) for row in np.flatnonzero(column == value)):
                column[:] = trial
            elif order == "smallest" and value * column.sum() > 0:
                break
    assert np.array_equal(sparsify(rows, a, order), expected)


@given(matrices, orders)
def test_no_zeroing_at_two_lowers_the_total_squared_distance_to_the_centroid(rows, order):
    for column, final in zip(rows.T.copy(), sparsify(rows, 2, order).T, strict=True):
        for row in visits(column, order):
            before = column.var()
            column[row] = final[row]
            assert column.var() >= before - 1e-12


@given(matrices, factors, orders, st.randoms(use_true_random=False))
def test_row_order_does_not_matter(rows, a, order, random):
    rows = rows / 3  # sums now round
    shuffle = random.sample(range(len(rows)), len(rows))
    assert np.array_equal(sparsify(rows[shuffle], a, order), sparsify(rows, a, order)[shuffle])


@given(matrices, orders)
def test_zero_is_the_identity(rows, order):
    assert np.array_equal(sparsify(rows, 0, order), rows)


@pytest.mark.parametrize("order", ORDERS)
def test_keeps_the_dtype_and_leaves_the_input_alone(order):
    rows = np.array([[1], [2], [9]], dtype=np.float32)
    result = sparsify(rows, order=order)
    assert result.dtype == np.float32
    assert result.tolist() == [[0], [0], [9]]
    assert rows.tolist() == [[1], [2], [9]]
    assert sparsify(rows[:1], order=order).tolist() == [[1]]


@pytest.mark.parametrize("options", [{"a": -1}, {"a": np.nan}, {"a": "2"}, {"order": "rows"}])
def test_bad_settings_are_refused(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        sparsify(np.eye(2), **options)
