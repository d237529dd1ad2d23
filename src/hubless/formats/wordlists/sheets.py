"""A user's table, delimited text or a workbook, as rows of trimmed text."""

import io
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import workbook
from hubless.formats.wordlists.delimited import Row, likeliest_separator, split_rows

MAX_FILE_BYTES = 100_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 1000
MAX_LINE_LENGTH = 50_000
UNICODE = ("utf_8", "utf_16")
UNICODE_AND_JAPANESE = (*UNICODE, "cp932", "euc_jp")
_SAMPLE_LINES = 300
_PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b"


class Sheet(NamedTuple):
    place: str  # the file, and the sheet of a workbook, for messages
    rows: list[Row]  # without trailing empty cells, so an empty row is []
    separator: str | None = None  # of a text file


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def trim(row: Row) -> Row:
    row = [text.strip(_PADDING) for text in row]
    while row and not row[-1]:
        row.pop()
    return row


def read_sheets(
    path: StrPath,
    separator_of: Callable[[list[str]], str] = likeliest_separator,
    encodings: tuple[str, ...] = UNICODE_AND_JAPANESE,
) -> list[Sheet]:
    """The file's tables that hold anything. `separator_of` judges a text file's first lines."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: over {MAX_FILE_BYTES // 10**6} MB; give a shorter word list")
    if data.startswith(workbook.SIGNATURES):
        sheets = [
            Sheet(f"{path}, sheet {name!r}", list(map(trim, rows)))
            for name, rows in workbook.read_workbook(path).items()
        ]
    else:
        lines = _lines(data, encodings, path)
        separator = separator_of(list(islice(filter(str.strip, lines), _SAMPLE_LINES)))
        sheets = [Sheet(str(path), list(map(trim, split_rows(lines, separator))), separator)]
    for sheet in sheets:
        if any(len(row) > MAX_COLUMNS for row in sheet.rows):
            raise InputError(f"{sheet.place}: over {MAX_COLUMNS:,} columns; put one entry a row")
    return [sheet for sheet in sheets if any(sheet.rows)]


def _lines(data: bytes, encodings: tuple[str, ...], path: Path) -> list[str]:
    # A list of odd terms looks like noise, so no threshold of noise may rule an encoding out.
    matches = from_bytes(data, cp_isolation=list(encodings), threshold=float("inf"))
    # Other text is hardly ever valid UTF-8, but Cyrillic in UTF-8 is valid EUC-JP.
    match = next((found for found in matches if found.encoding == "utf_8"), matches.best())
    # A few words of EUC-JP can pass for Shift_JIS's half-width kana.
    unsure = [found.encoding for found in matches] == ["cp932", "euc_jp"]
    if match is None or unsure or "\0" in str(match):
        raise InputError(f"{path}: holds NUL bytes, or its encoding is unclear; save it as UTF-8")
    lines = list(islice(io.StringIO(str(match), newline=None), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"{path}: over {MAX_LINES:,} lines; give a shorter word list")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(
                f"{path}, line {number}: over {MAX_LINE_LENGTH:,} characters; put one entry a line"
            )
    if lines and re.fullmatch(r'"?sep=."?\s*', lines[0]):  # a hint meant for Excel
        lines[0] = ""
    return lines
