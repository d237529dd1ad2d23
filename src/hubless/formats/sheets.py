"""A user's table, delimited text or a workbook, as rows of trimmed text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from hubless.errors import InputError
from hubless.formats import workbook
from hubless.formats.tables import StrPath

Row = list[str]

MAX_FILE_BYTES = 100_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jp"]
SEPARATORS = "\t,;|"
_SAMPLE_LINES = 1000
_PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b"


class Sheet(NamedTuple):
    place: str  # the file, and the sheet of a workbook, for messages
    rows: list[Row]  # without trailing empty cells, so an empty row is []


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def read_sheets(path: StrPath, separator_of: Callable[[list[str]], str]) -> list[Sheet]:
    """The file's tables that hold anything. `separator_of` judges a text file's first lines."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: over {MAX_FILE_BYTES // 10**6} MB; is it really a word list?")
    if data.startswith(workbook.SIGNATURES):
        sheets = [
            Sheet(f"{path}, sheet {name!r}", list(map(_trim, rows)))
            for name, rows in workbook.read_workbook(path).items()
        ]
    else:
        lines = list(io.StringIO(_decode(data, path), newline=None))
        if lines and re.fullmatch(r'"?sep=."?\s*', lines[0]):  # Excel's hint
            lines[0] = ""
        sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]
        sheets = [Sheet(str(path), _split(lines, separator_of(sample), path))]
    return [sheet for sheet in sheets if any(sheet.rows)]


def likeliest_separator(lines: list[str]) -> str:
    """The separator that parts most lines most evenly; spaces if none parts half of them."""

    def evenness(separator: str) -> float:
        widths = [len(_cells(line, separator)) for line in lines]
        parted = Counter(width for width in widths if width > 1)
        if 2 * parted.total() < len(lines) or not parted:
            return 0
        # Terms hold commas often and tabs never.
        return float("inf") if separator == "\t" else parted.total() + max(parted.values())

    best = max(SEPARATORS, key=evenness)
    return best if evenness(best) else " "


def _decode(data: bytes, path: Path) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{path}: not UTF-8, UTF-16, Shift_JIS or EUC-JP text; save it as UTF-8")
    return str(match)


def _split(lines: list[str], separator: str, path: Path) -> list[Row]:
    """Rows by CSV's rules, except that a quotation mark that never closes is part of its term."""
    if separator in ("", " "):
        return [_trim(_cells(line, separator)) for line in lines]
    rows: list[Row] = []
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                rows.append(_trim(row))
                done = start + reader.line_num
        except csv.Error:
            rows.append(_trim(_cells(lines[done], separator)))
            done += 1
    return rows


def _cells(line: str, separator: str) -> Row:
    """One line's cells; an empty separator keeps it whole. Only wholly quoted cells are opened."""
    if separator == " ":
        line, separator = line.strip().replace("\u3000", " ").replace("\t", " "), " +"
    elif separator == "|":
        separator = r"\|"
    if '"' not in line:
        return re.split(separator, line) if separator else [line]
    end = f"(?:{separator}|$)" if separator else "$"
    pattern = rf'(?: *+"((?:[^"]|"")*+)"[ \u3000]*?|(.*?)){end}'
    cells, line = [], line.rstrip("\n")
    for match in re.finditer(pattern, line):
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        if match.end() == len(line):
            break
    return cells


def _trim(row: Row) -> Row:
    row = [text.strip(_PADDING) for text in row]
    while row and not row[-1]:
        row.pop()
    return row
