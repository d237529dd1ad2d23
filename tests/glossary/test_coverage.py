"""Which dictionary entries can be used, and why not the others."""

import pytest
from corpus.stores import store_of
from hypothesis import given
from hypothesis import strategies as st
from papers import plain_paper

from hubless.formats.tables import read_table
from hubless.formats.wordlists import Listed
from hubless.glossary import coverage

# The word numbered n occurs n times.
SOURCE, TARGET = ([[f"{letter}{n}"] * n for n in range(1, 8)] for letter in "st")
entries = st.tuples(st.integers(0, 7).map("s{}".format), st.integers(0, 7).map("t{}".format))


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    texts = ("\n".join(map(" ".join, side)) for side in (SOURCE, TARGET))
    return [store_of(tmp_path_factory.getbasetemp(), text, "fr", "tokens") for text in texts]


def cover(entries, *arguments):
    return coverage.cover([Listed(*entry) for entry in entries], *arguments)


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


def test_without_a_min_count_rare_pairs_are_in_but_not_the_papers(tmp_path):
    stores = [store_of(tmp_path, f"{x}1 " + f"{x}2 " * 10, "fr", "tokens") for x in "st"]
    covered = cover([("s2", "t2"), ("s1", "t1")], *stores, None)
    assert [(e.status, e.paper, e.row) for e in covered] == [("pair", "", 2), ("pair", "pair", 1)]


def test_the_papers_pairs_are_counted_by_the_base_forms_that_the_tagger_knows(tmp_path):
    english = "We load a plugin and two plugins, into a cell or two cells."
    stores = store_of(tmp_path, english, "en"), store_of(tmp_path, "拡張と細胞。" * 2, "ja")
    covered = cover([("cell", "細胞"), ("plugin", "拡張")], *stores, 2)
    assert [(e.status, e.source_count) for e in covered] == [("pair", 2), ("pair", 2)]
    assert [entry.paper for entry in covered] == ["pair", "distractor"]


def test_forbidding_wins_and_goes_by_the_text(stores):
    listed = [("s1", "t1"), ("s1", "t1", True), ("s2", "t2"), ("s2", "T2", True)]
    covered = cover([*listed, ("s3", "t3"), ("", "t3", True)], *stores, None)
    assert [entry[:2] for entry in covered if entry.status != "forbidden"] == [("s2", "t2")]
    assert [entry[:2] for entry in covered if entry.status == "pair"] == [("s2", "t2")]


def test_the_corpus_tells_one_term_from_two(tmp_path):
    english = "We use TCP/IP for the input and the output. A cell had a shock. Ask about poly(A)."
    japanese = "TCP/IPで入力/出力を行う。細胞とセルと車と装置と機器がある。"
    japanese += "細胞（さいぼう）と細胞。"
    stores = store_of(tmp_path, english, "en"), store_of(tmp_path, japanese, "ja")
    expected = {
        ("TCP/IP", "TCP/IP"): [("TCP/IP", "TCP/IP")],
        ("I/O", "入力/出力"): [("I/O", "入力/出力")],
        ("input/output", "入力/出力"): [("input/output", "入力/出力")],
        ("input/output", "装置/機器"): [("input", "装置"), ("output", "機器")],
        ("car", "車/自家用車"): [("car", "車"), ("car", "自家用車")],
        ("cell (n.)", "細胞（さいぼう）、セル"): [("cell", "細胞"), ("cell", "セル")],
        ("a; b", "甲; 乙"): [("a", "甲"), ("a", "乙"), ("b", "甲"), ("b", "乙")],
        ("shock, septic", "敗血症"): [("shock, septic", "敗血症")],
        ("cell/tissue loss", "細胞/組織欠損"): [("cell/tissue loss", "細胞/組織欠損")],
        ("Input, Output", "装置"): [("Input, Output", "装置")],
        ("poly(A)", "ポリA"): [("poly(A)", "ポリA")],
        ("1,2-diol (a, b)", "ジオール"): [("1,2-diol", "ジオール")],
    }
    for cells, pairs in expected.items():
        assert sorted(entry[:2] for entry in cover([cells], *stores, None)) == sorted(pairs)


def test_a_list_of_plain_entries_keeps_an_odd_one_that_the_corpus_has(tmp_path):
    stores = (
        store_of(tmp_path, "A list.", "en"),
        store_of(tmp_path, "酵素、細胞と細胞と細胞。", "ja"),
    )
    odd, plain = ("list", "酵素、細胞"), [(f"w{n}", "語") for n in range(30)]
    assert odd in [entry[:2] for entry in cover([odd, *plain], *stores, None)]
    assert [entry.target for entry in cover([odd], *stores, None)] == ["細胞", "酵素"]


def test_a_shortage_is_a_warning_that_shows_what_was_read(tmp_path, caplog):
    (tmp_path / "terms.csv").write_text("s1,x\ny,z\n")
    store_of(tmp_path, "s1", "fr", "tokens")
    folders, output = [*tmp_path.glob("*/store")] * 2, tmp_path / "coverage.tsv"
    caplog.clear()
    coverage.write_coverage(None, folders, output, min_count=None)
    assert read_table(output) == [] and not caplog.text
    assert coverage.describe_shortage(output).startswith("0 usable entries")
    coverage.write_coverage(tmp_path / "terms.csv", folders, output, min_count=None)
    assert (
        "0 usable entries of 2 (1 target absent, 1 both rare or absent). "
        "Some were read as 's1' → 'x', 'y' → 'z'." in caplog.text
    )
