import csv
import time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from translate.storage import tbx

from hubless.formats import exports
from hubless.formats.suggestions import Suggestion, read_suggestions
from hubless.formats.tables import write_table

ODD = [
    "=1+1",
    "<script>",
    "a,b",
    "a=>b",
    "a\\",
    "#tag",
    '5"',
    "007",
    "<r>x&</r>",
    "_x0041_",
    "細胞",
]
SUGGESTIONS = [
    Suggestion(term, rank, ODD[(n + rank) % len(ODD)], 0.5 / rank)
    for n, term in enumerate(ODD)
    for rank in (1, 2)
]
HEADERS = ("source", "rank", "target", "confidence")
WRITERS = {
    "xlsx": lambda path, rows: exports.write_xlsx(path, rows, HEADERS),
    "tbx": lambda path, rows: exports.write_tbx(path, rows, ("en", "ja")),
    "utf8": exports.write_two_columns,
    "solr": exports.write_solr,
    "sudachi": exports.write_sudachi,
}


def solr_rules(path):
    """A scanner after the format's rules: {left side: right side}."""
    rules = {}
    for line in path.read_text(encoding="utf-8").split("\n"):
        if not line or line[0] == "#":
            continue
        sides = [[""]]
        while line:
            if line[0] == "\\":
                sides[-1][-1] += line[1]
            elif line[:2] == "=>":
                sides.append([""])
            elif line[0] == ",":
                sides[-1].append("")
            else:
                sides[-1][-1] += line[0]
            line = line[2:] if line[0] == "\\" or line[:2] == "=>" else line[1:]
        (left,), right = sides
        rules[left.strip()] = [word.strip() for word in right]
    return rules


def test_our_tables_read_back(tmp_path):
    write_table(tmp_path / "t.tsv", (*HEADERS, "note"), [(*s, "x") for s in SUGGESTIONS])
    assert read_suggestions(tmp_path / "t.tsv") == SUGGESTIONS


def test_terms_stay_text_in_a_workbook(tmp_path):
    assert WRITERS["xlsx"](tmp_path / "g.xlsx", SUGGESTIONS) == []
    sheet = openpyxl.load_workbook(tmp_path / "g.xlsx").active
    assert list(sheet.values) == [HEADERS, *SUGGESTIONS]
    assert {cell.data_type for cell in sheet["A"] + sheet["C"]} == {"s"}


def test_rows_past_the_end_of_a_sheet_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "_EXCEL_ROWS", len(SUGGESTIONS))
    last = SUGGESTIONS[-1]
    left_out = WRITERS["xlsx"](tmp_path / "g.xlsx", SUGGESTIONS)
    assert left_out == [(last.term, last.candidate, "the sheet is full")]


def test_tbx_reads_back(tmp_path):
    assert WRITERS["tbx"](tmp_path / "g.tbx", SUGGESTIONS) == []
    store = tbx.tbxfile.parsefile(str(tmp_path / "g.tbx"))
    assert store.document.getroot().tag == "martif"
    assert [(u.source, u.target) for u in store.units] == [(s[0], s[2]) for s in SUGGESTIONS]
    assert store.units[1].getnotes() == "rank 2, confidence 0.250"


def test_two_columns_hold_the_best_target_that_both_tools_take(tmp_path):
    rows = [
        Suggestion("cell", 2, "セル", 0.2),
        Suggestion("cell", 1, "細胞", 0.7),
        Suggestion("#tag", 1, "タグ", 0.9),
        Suggestion("long", 1, "長" * 342, 0.9),
        Suggestion('5"', 1, "#5", 0.9),
    ]
    left_out = exports.write_two_columns(tmp_path / "g.utf8", rows)
    assert (tmp_path / "g.utf8").read_bytes() == 'cell\t細胞\n5"\t#5\n'.encode()
    assert [term for term, _, _ in left_out] == ["#tag", "long"]


WORDS = st.text("ab細 ,=>\\#", min_size=1, max_size=5).map(str.strip).filter(bool)


@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=3), max_size=4))
def test_solr_rules_keep_each_word_and_chain_nothing(tmp_path_factory, synonyms):
    path = tmp_path_factory.getbasetemp() / "solr.txt"
    rows = [Suggestion(a, n, b, 1) for a, words in synonyms.items() for n, b in enumerate(words)]
    assert exports.write_solr(path, rows) == []
    assert solr_rules(path) == {a: list(dict.fromkeys([a, *bs])) for a, bs in synonyms.items()}


def test_sudachi_expands_exactly_the_pairs_that_were_not_reported(tmp_path):
    left_out = exports.write_sudachi(tmp_path / "s.txt", SUGGESTIONS)
    expansions, numbers = set(), []
    for block in (tmp_path / "s.txt").read_text(encoding="utf-8").split("\n\n"):
        rows = list(csv.reader(block.splitlines()))
        assert rows == [line.split(",") for line in block.splitlines()]
        assert all(len(row) == 11 and all(map(str.isdigit, row[:7])) for row in rows)
        numbers += {row[0] for row in rows}
        expansions |= {(a[8], b[8]) for a in rows for b in rows if a[2] == "0" and a != b}
    pairs = {(s.term, s.candidate) for s in SUGGESTIONS}
    unfit = {pair for pair in pairs if "a,b" in pair or '5"' in pair}
    assert {(a, b) for a, b, _ in left_out} == unfit
    assert expansions == pairs - unfit
    assert len(numbers) == len(set(numbers)) == len({a for a, _ in expansions})


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("word", ["a\nb", "a\tb", "a\0", " a", ""])
def test_what_no_format_holds_is_reported(tmp_path, kind, word):
    left_out = WRITERS[kind](tmp_path / "out", [Suggestion("term", 1, word, 1)])
    assert [row[:2] for row in left_out] == [("term", word)]


def test_no_suggestions_give_valid_files(tmp_path):
    for kind, write in WRITERS.items():
        assert write(tmp_path / f"g.{kind}", []) == []
    assert list(openpyxl.load_workbook(tmp_path / "g.xlsx").active.values) == [HEADERS]
    assert tbx.tbxfile.parsefile(str(tmp_path / "g.tbx")).units == []
    assert {(tmp_path / f"g.{kind}").read_bytes() for kind in ("utf8", "solr", "sudachi")} == {b""}


def test_a_later_run_writes_the_same_bytes(tmp_path):
    def run():
        for kind, write in WRITERS.items():
            write(tmp_path / kind, SUGGESTIONS)
        return [(tmp_path / kind).read_bytes() for kind in WRITERS]

    first = run()
    time.sleep(2)  # the step of a zip file's clock
    assert run() == first
