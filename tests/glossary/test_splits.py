"""Random splits into seed, dev and test parts."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hubless.formats.tables import write_table
from hubless.glossary.coverage import Coverage
from hubless.glossary.splits import (
    assign_parts,
    read_distractors,
    read_split,
    write_split,
)

words = st.integers(0, 40).map(str)


@given(st.lists(st.tuples(words, words), max_size=40, unique=True), st.integers(0, 9))
def test_pairs_that_share_a_word_stay_together(pairs, seed):
    parts = assign_parts(pairs, np.random.default_rng(seed))
    for side in (0, 1):
        placed = {(pair[side], part) for pair, part in zip(pairs, parts, strict=True)}
        assert len(placed) == len({pair[side] for pair in pairs})
    assert max(parts.count("dev"), parts.count("test")) <= round(len(pairs) / 5)


def test_rare_pairs_do_not_move_the_papers(tmp_path):
    def split(rare):
        entries = [
            Coverage("", "", "pair", f"s{n}", f"t{n}", 1, 1, "" if n % 2 else "pair", n)
            for n in range(0, 100, 1 if rare else 2)
        ]
        write_table(tmp_path / "coverage", Coverage._fields, entries)
        write_split(tmp_path / "coverage", tmp_path / "split", seed=0, number=0)
        return read_split(tmp_path / "split")

    assert split(rare=False) == split(rare=True)
    assert [*map(len, read_split(tmp_path / "split"))] == [30, 10, 10]


def test_a_word_of_both_languages_links_nothing():
    chain = [(str(n), str(n + 1)) for n in range(100)]
    parts = assign_parts(chain, np.random.default_rng(0))
    assert Counter(parts) == {"seed": 60, "dev": 20, "test": 20}


def test_a_tangle_too_large_to_hold_out_is_seed():
    pairs = [("a", str(n)) for n in range(50)] + [(f"s{n}", f"t{n}") for n in range(50)]
    parts = assign_parts(pairs, np.random.default_rng(0))
    assert Counter(parts[:50]) == {"seed": 50}
    assert Counter(parts[50:]) == {"seed": 10, "dev": 20, "test": 20}


def test_splits_follow_the_seed_and_their_number(tmp_path):
    pairs = [(f"s{n}", f"t{n}") for n in range(50)]
    entries = [Coverage(s.upper(), t, "pair", s, t, 10, 10, "pair", 1) for s, t in pairs]
    entries += [Coverage(s, "D", "distractor", s, "d", 0, 10, "distractor", 1) for s in "xy"]
    write_table(tmp_path / "coverage", Coverage._fields, entries)

    def split(seed, number):
        write_split(tmp_path / "coverage", tmp_path / "split", seed=seed, number=number)
        return read_split(tmp_path / "split")

    assert sorted(pair for part in split(0, 0) for pair in part) == sorted(pairs)
    assert split(0, 0) == split(0, 0)
    assert len({tuple(split(*key).test) for key in [(0, 0), (0, 1), (1, 0), (1, 1)]}) == 4
    assert read_distractors(tmp_path / "coverage") == ["d"]
