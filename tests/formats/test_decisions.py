import openpyxl
import pytest
from report.projects import save

from hubless.errors import InputError
from hubless.formats.decisions import Subject, read_decision_tables

SUBJECT = Subject("lexicon", "en", "ja")
ROWS = [
    SUBJECT.header,
    ("cell", "細胞", "accepted", "", "1970-01-01T00:00:01.500Z", "r1"),
    ("'=1+1", "'007", "rejected", "", "1970-01-01T09:00:02+09:00", "r1"),
    ("''tis", 'a, "b"', "preferred", "", "", ""),
    ("term", "candidate", "undecided", "", "1970-01-02", ""),
    ("thing", "", "not a term", "", "", ""),
    ("jame", "", "corrected", "'-James", "", ""),
]
DECISIONS = [
    ("cell", "細胞", "accepted", "", 1500, "r1"),
    ("=1+1", "007", "rejected", "", 2000, "r1"),
    ("'tis", 'a, "b"', "preferred", "", 0, ""),
    ("term", "candidate", "undecided", "", 86_400_000, ""),
    ("thing", "", "not a term", "", 0, ""),
    ("jame", "", "corrected", "-James", 0, ""),
]


def read(path):
    return [(t.subject, [d[:-1] for d in t.decisions]) for t in read_decision_tables(path)]


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_as_a_spreadsheet_saves_it(tmp_path, delimiter, encoding):
    rows = [ROWS[0], *((*row, "") for row in ROWS[1:])]
    assert read(save(tmp_path / "d.csv", rows, delimiter, encoding)) == [(SUBJECT, DECISIONS)]


def test_as_a_workbook_with_a_title_and_its_columns_moved(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Checked in May"], *((r[2].upper(), "note", *r[:2], *r[3:]) for r in ROWS)]:
        book.active.append(row)
    book.save(tmp_path / "d.xlsx")
    assert read(tmp_path / "d.xlsx") == [(SUBJECT, DECISIONS)]


def test_version_1_pasted_under_version_2(tmp_path):
    old = [("term", "candidate", "decision", "hubless decisions version 1"), ("a", "b", "yes")]
    assert read(save(tmp_path / "d.tsv", ROWS + old)) == [
        (SUBJECT, DECISIONS),
        (None, [("a", "b", "accepted", "", 0, "")]),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[1:], "no header"),
        ([ROWS[0], ("cell", "細胞", "maybe")], "row 2.*maybe"),
        ([ROWS[0], ("cell", "", "accepted")], "row 2"),
        ([ROWS[0], ("cell", "", "corrected")], "row 2.*correction"),
        ([ROWS[0], ("cell", "細胞", "accepted", "", "3/4/27")], "row 2.*time"),
        ([(*ROWS[0][:3], "hubless decisions version 3")], "version 3"),
    ],
)
def test_refusals(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read(save(tmp_path / "d.tsv", rows))
