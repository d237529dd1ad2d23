import csv
import io
import time
from functools import partial

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from translate.storage import tbx

from hubless.formats.exports import Entry, Use, limits, write_export
from hubless.formats.wordlists import read_dictionary, read_synonyms
from hubless.languages import language_for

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
USES = Use(3, "=a <b> & c", "a.txt"), Use(2, "<r>例</r>", "訳.html")
ENTRIES = [
    Entry(term, rank, ODD[(n + rank) % len(ODD)], 0.5 / rank, "accepted", *USES)
    for n, term in enumerate(ODD)
    for rank in (1, 2)
]
HEADERS = ("source", "rank", "target", "confidence")
COLUMNS = (*HEADERS, "status")
COLUMNS += tuple(f"{a} {b}" for a in ("source", "target") for b in ("count", "example", "document"))
WRITERS = {
    name: partial(write_export, name, languages=("en", "ja"), headers=HEADERS)
    for name in ("xlsx", "tbx", "two_columns", "solr", "sudachi")
}
# What TBX 2 allows of the elements that are written.
TBX_RULES = """
<!ELEMENT martif (martifHeader, text)>
<!ATTLIST martif type (TBX) #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc)> <!ELEMENT fileDesc (sourceDesc+)> <!ELEMENT sourceDesc (p+)>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry (langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet (tig+)> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT tig (term, termNote*, (descripGrp | note)*)> <!ELEMENT descripGrp (descrip, admin*)>
<!ELEMENT p (#PCDATA)> <!ELEMENT term (#PCDATA)> <!ELEMENT note (#PCDATA)>
""" + "".join(
    f"<!ELEMENT {tag} (#PCDATA)> <!ATTLIST {tag} type CDATA #REQUIRED>"
    for tag in ("termNote", "descrip", "admin")
)


def valid_tbx(path):
    root = etree.parse(path).getroot()
    etree.DTD(io.StringIO(TBX_RULES)).assertValid(root)
    return root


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


def test_terms_stay_text_in_a_workbook(tmp_path):
    assert WRITERS["xlsx"](tmp_path / "g.xlsx", ENTRIES) == []
    sheet = openpyxl.load_workbook(tmp_path / "g.xlsx").active
    assert list(sheet.values) == [COLUMNS, *((*e[:5], *USES[0], *USES[1]) for e in ENTRIES)]
    assert {cell.data_type for column in "ACGJ" for cell in sheet[column]} == {"s"}
    assert [cell.number_format for cell in sheet[2][:4]] == ["@", "0", "@", "0.000"]


def test_rows_past_the_end_of_a_sheet_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXCEL_ROWS", len(ENTRIES))
    last = ENTRIES[-1]
    left_out = WRITERS["xlsx"](tmp_path / "g.xlsx", ENTRIES)
    assert left_out == [(last.term, last.candidate, "the sheet is full")]


def test_tbx_has_a_concept_a_term(tmp_path):
    assert WRITERS["tbx"](tmp_path / "g.tbx", ENTRIES) == []
    units = tbx.tbxfile.parsefile(str(tmp_path / "g.tbx")).units
    assert [(u.source, u.target) for u in units] == [(e[0], e[2]) for e in ENTRIES[::2]]
    term, first, second = valid_tbx(tmp_path / "g.tbx").find(".//termEntry").iter("tig")
    assert [*term.itertext()] == [ODD[0], "preferredTerm-admn-sts", *USES[0][1:], "count 3"]
    assert first.findtext("termNote") == "preferredTerm-admn-sts"
    note = "status accepted, rank 2, confidence 0.250, count 2"
    assert [*second.itertext()] == [ODD[2], "admittedTerm-admn-sts", *USES[1][1:], note]


def test_a_control_character_in_an_example_loses_no_pair(tmp_path):
    entries = [Entry("cell", 1, "細胞", 1.0, term_use=Use(1, "a\0cell", "b\x0c"))]
    assert WRITERS["tbx"](tmp_path / "g.tbx", entries) == []
    assert valid_tbx(tmp_path / "g.tbx").findtext(".//descrip") == "a cell"


def test_two_columns_hold_the_best_target_that_both_tools_take(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DEEPL_FILE_BYTES", 20)
    pairs = [("cell", "細胞"), ("cell", "セル"), ("#tag", "タグ"), ("long", "長" * 342)]
    pairs += [('5"', "#5"), ("gene", "遺伝子")]
    left_out = WRITERS["two_columns"](tmp_path / "g.utf8", [Entry(a, 1, b, 1) for a, b in pairs])
    assert (tmp_path / "g.utf8").read_bytes() == 'cell\t細胞\n5"\t#5\n'.encode()
    assert [row[:2] for row in left_out] == [*pairs[1:4], pairs[5]]


@pytest.mark.parametrize("name", WRITERS)
def test_each_export_reads_back_as_the_pairs_that_it_holds(tmp_path, name):
    pairs = [("key", "キー"), ("source", "出典"), ("deprecated", "非推奨"), ("URL", "URL先")]
    pairs += [(word, f"訳{word}") for word in ODD if word.isascii()] + [("key", "鍵")]
    uses = Use(1, "Deprecated", "forbidden"), Use(1, "禁止", "NG")
    entries = [Entry(a, 1, b, 0.9, "suggested", *uses) for a, b in pairs]
    left_out = {row[:2] for row in WRITERS[name](tmp_path / "out", entries)}
    if name in ("solr", "sudachi"):
        read = read_synonyms(tmp_path / "out")[0]
    else:
        listed = read_dictionary(tmp_path / "out", [language_for("en"), language_for("ja")])
        read = [entry[:2] for entry in listed if not entry.forbidden]
    assert set(read) == set(pairs) - left_out and len(left_out) <= 2


WORDS = (
    st.text("ab細 ,=>\\#", min_size=1, max_size=5)
    .map(str.strip)
    .filter(lambda word: {*word} & {*"ab細"})
)


@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=3), max_size=4))
def test_solr_rules_keep_each_word_and_chain_nothing(tmp_path_factory, synonyms):
    path = tmp_path_factory.getbasetemp() / "solr.txt"
    rows = [Entry(a, n, b, 1) for a, words in synonyms.items() for n, b in enumerate(words)]
    assert WRITERS["solr"](path, rows) == []
    assert solr_rules(path) == {a: list(dict.fromkeys([a, *bs])) for a, bs in synonyms.items()}
    if pairs := {(a, b) for a, bs in synonyms.items() for b in bs if a != b}:
        assert set(read_synonyms(path)[0]) == pairs


def test_sudachi_expands_exactly_the_pairs_that_were_not_reported(tmp_path):
    left_out = WRITERS["sudachi"](tmp_path / "s.txt", ENTRIES)
    expansions, numbers = set(), []
    for block in (tmp_path / "s.txt").read_text(encoding="utf-8").split("\n\n"):
        rows = list(csv.reader(block.splitlines()))
        assert rows == [line.split(",") for line in block.splitlines()]
        assert all(len(row) == 11 and all(map(str.isdigit, row[:7])) for row in rows)
        numbers += {row[0] for row in rows}
        expansions |= {(a[8], b[8]) for a in rows for b in rows if a[2] == "0" and a != b}
    pairs = {(s.term, s.candidate) for s in ENTRIES}
    unfit = {pair for pair in pairs if "a,b" in pair or '5"' in pair}
    assert {(a, b) for a, b, _ in left_out} == unfit
    assert expansions == pairs - unfit
    assert len(numbers) == len(set(numbers)) == len({a for a, _ in expansions})


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("word", ["a\nb", "a\tb", "a\0", " a", ""])
def test_what_no_format_holds_is_reported(tmp_path, kind, word):
    left_out = WRITERS[kind](tmp_path / "out", [Entry("term", 1, word, 1)])
    assert [row[:2] for row in left_out] == [("term", word)]


def test_no_suggestions_give_valid_files(tmp_path):
    for kind, write in WRITERS.items():
        assert write(tmp_path / f"g.{kind}", []) == []
    assert list(openpyxl.load_workbook(tmp_path / "g.xlsx").active.values) == [COLUMNS]
    assert [term.text for term in valid_tbx(tmp_path / "g.tbx").iter("term")] == [None]
    assert {
        (tmp_path / f"g.{kind}").read_bytes() for kind in ("two_columns", "solr", "sudachi")
    } == {b""}


def test_a_later_run_writes_the_same_bytes(tmp_path):
    def run():
        for kind, write in WRITERS.items():
            write(tmp_path / kind, ENTRIES)
        return [(tmp_path / kind).read_bytes() for kind in WRITERS]

    first = run()
    time.sleep(2)  # the step of a zip file's clock
    assert run() == first
