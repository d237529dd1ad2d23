"""Which dictionary entries can be used, and why not the others."""

import pytest
from corpus.stores import store_of
from hypothesis import given
from hypothesis import strategies as st
from papers import plain_paper

from hubless.glossary.coverage import cover

# The word numbered n occurs n times.
SOURCE, TARGET = ([[f"{letter}{n}"] * n for n in range(1, 8)] for letter in "st")
entries = st.tuples(st.integers(0, 7).map("s{}".format), st.integers(0, 7).map("t{}".format))


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    texts = ("\n".join(map(" ".join, side)) for side in (SOURCE, TARGET))
    return [store_of(tmp_path_factory.getbasetemp(), text, "fr", "tokens") for text in texts]


@given(st.lists(entries, unique=True), st.integers(1, 8))
def test_pairs_and_distractors_are_the_papers(stores, dictionary, min_count):
    covered = cover(dictionary, *stores, min_count)
    pairs, distractors = plain_paper.pairs_and_distractors(dictionary, SOURCE, TARGET, min_count)
    assert sorted(entry[:2] for entry in covered) == sorted(dictionary)
    assert {entry[:2] for entry in covered if entry.status == "pair"} == pairs
    assert {entry.target for entry in covered if entry.status == "distractor"} == distractors
    backwards = cover(dictionary[::-1], *stores, min_count)
    assert [entry[:-1] for entry in backwards] == [entry[:-1] for entry in covered]


def test_each_unused_entry_says_why(stores):
    expected = {
        ("S5", "t5"): "pair",
        ("s5", "t5"): "another spelling of an entry",
        ("s1", "t5"): "source rare",
        ("s0", "t5"): "source absent",
        ("s1", "t6"): "distractor",
        ("s5", "t1"): "target rare",
        ("s5", "t0"): "target absent",
        ("s1", "t0"): "both rare or absent",
        ("s5", ""): "one side empty",
        ("", "t7"): "one side empty",
    }
    assert {entry[:2]: entry.status for entry in cover([*expected], *stores, 5)} == expected
