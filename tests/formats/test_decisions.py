import csv
import io

import openpyxl
import pytest

from hubless.errors import InputError
from hubless.formats.decisions import HEADER, read_decisions

ROWS = [
    HEADER,
    ("cell", "細胞", "accepted"),
    ("'=1+1", "'007", "rejected"),
    ("''tis", 'a, "b"', "accepted"),
    ("term", "candidate", "rejected"),
    ("gene", "遺伝子", "undecided"),
]
DECISIONS = {
    ("cell", "細胞"): True,
    ("=1+1", "007"): False,
    ("'tis", 'a, "b"'): True,
    ("term", "candidate"): False,
}


def save(path, rows, delimiter="\t", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_as_a_spreadsheet_saves_it(tmp_path, delimiter, encoding):
    rows = [ROWS[0], *((*row, "") for row in ROWS[1:])]
    assert read_decisions([save(tmp_path / "d.csv", rows, delimiter, encoding)]) == DECISIONS


def test_as_a_workbook_with_a_title_and_its_columns_moved(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Checked in May"], *((row[2].upper(), "note", *row[:2]) for row in ROWS)]:
        book.active.append(row)
    book.save(tmp_path / "d.xlsx")
    assert read_decisions([tmp_path / "d.xlsx"]) == DECISIONS


def test_later_files_win_and_can_take_a_decision_back(tmp_path):
    later = [HEADER, ("cell", "細胞", "rejected"), ("'=1+1", "'007", "undecided")]
    paths = [save(tmp_path / "1", ROWS[:3]), save(tmp_path / "2", later)]
    assert read_decisions(paths) == {("cell", "細胞"): False}
    assert read_decisions([save(tmp_path / "3", [HEADER])]) == {}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[1:], "no header"),
        ([HEADER, ("cell", "細胞", "maybe")], "row 2.*maybe"),
        ([HEADER, ("cell", "", "accepted")], "row 2"),
        ([(*HEADER[:3], "hubless decisions version 2")], "version 2"),
    ],
)
def test_refusals(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_decisions([save(tmp_path / "d.tsv", rows)])
