"""A user's table, in any form, as rows of trimmed text."""

import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from hubless.errors import InputError
from hubless.formats.source import detect_encoding
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import markup, workbook
from hubless.formats.wordlists.delimited import Row, is_comment, likeliest_separator, split_rows

MAX_FILE_BYTES = 100_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 1000
MAX_LINE_LENGTH = 50_000
_USUAL_ENCODINGS = ("utf_8", "utf_16", "cp932", "euc_jis_2004")  # for a list of no stated language
_SAMPLE_LINES = 300
_PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b"


class ListLanguage(Protocol):
    """What the readers ask of a `Language`."""

    code: str
    script: str
    encodings: tuple[str, ...]


class Sheet(NamedTuple):
    place: str  # the file, and the sheet of a workbook, for messages
    rows: list[Row]  # without trailing empty cells, so an empty row is []
    separator: str | None = None  # of a text file
    name: str = ""
    headed: bool = False  # whether the format says that the first row is a header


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
    languages: Sequence[ListLanguage] = (),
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
        named = workbook.read_workbook(path, fill_merged=True).items()
        sheets = [Sheet(f"{path}, sheet {name!r}", rows, name=name) for name, rows in named]
    elif markup.MARKDOWN_RULE.search(text := _decode(data, languages, path)):
        tables = markup.markdown_tables("".join(_lines(text, path)))
        sheets = [Sheet(f"{path}, table {n!r}", rows, name=n, headed=True) for n, rows in tables]
    elif markup.XML.match(text):
        sheets = [Sheet(str(path), markup.tbx_rows(text, path), headed=True)]
    else:
        lines = _lines(text, path)
        filled = (line for line in lines if line.strip() and not line.startswith("# "))
        separator = separator_of(list(islice(filled, _SAMPLE_LINES)))
        lines = ["" if is_comment(line, separator) else line for line in lines]
        sheets = [Sheet(str(path), split_rows(lines, separator), separator)]
    sheets = [sheet._replace(rows=list(map(trim, sheet.rows))) for sheet in sheets]
    for sheet in sheets:
        if any(len(row) > MAX_COLUMNS for row in sheet.rows):
            raise InputError(f"{sheet.place}: over {MAX_COLUMNS:,} columns; put one entry a row")
    return [sheet for sheet in sheets if any(sheet.rows)]


def _decode(data: bytes, languages: Sequence[ListLanguage], path: Path) -> str:
    # Any bytes are valid in the encodings of Latin letters, so another script's go before them.
    foreign = [language for language in languages if language.script != "LATIN"]
    encodings = [name for language in foreign or languages for name in language.encodings]
    encoding = detect_encoding(data, encodings or _USUAL_ENCODINGS)
    text = data.decode(encoding, "replace") if encoding else "\0"
    if "\0" in text or text.count("\ufffd") > data.count("\ufffd".encode()):
        raise InputError(f"{path}: not text, or its encoding is unclear; save it as UTF-8")
    return text


def _lines(text: str, path: Path) -> list[str]:
    lines = list(islice(io.StringIO(text, newline=None), MAX_LINES + 1))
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
