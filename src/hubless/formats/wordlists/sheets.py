"""A user's table, in any form, as rows of trimmed text."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from hubless.errors import InputError
from hubless.formats.documents.pages import markdown_as_html
from hubless.formats.signatures import recognise
from hubless.formats.source import Reading, Source
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.delimited import SEPARATORS, Row, likeliest_separator, split_rows
from hubless.formats.wordlists.markup import page_tables, tbx_rows
from hubless.formats.workbook import read_workbook

Chooser = Callable[[list[str], bool], str]  # a separator, from first lines and whether it is a .csv

MAX_CHARACTERS = 100_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 1000
MAX_LINE_LENGTH = 50_000
_NO_LISTS = ("pdf", "binary", "tmx", "xliff", "json", "jsonl")
_MARKDOWN_RULE = re.compile(r"(?m)^\|? *:?-+:? *\| *:?-+:? *(\||$)")
_NO_ENTRY = re.compile(r'```|// |---+$|"?sep=."?\s*$')  # the last is a hint meant for Excel
_BULLET = re.compile(r"^\s*(?:[-*•] |・|\d+[.)] )")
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
    alone: bool = True  # whether the file has no other


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def trim(row: Row) -> Row:
    row = [text.strip(_PADDING) for text in row]
    while row and not row[-1]:
        row.pop()
    return row


def read_sheets(
    path: StrPath,
    choose: Chooser = lambda lines, _: likeliest_separator(lines),
    languages: Sequence[ListLanguage] = (),
) -> list[Sheet]:
    """The file's tables that hold anything."""
    # Any bytes are valid in the encodings of Latin letters, so another script's go before them.
    foreign = [language for language in languages if language.script != "LATIN"]
    encodings = [name for language in foreign or languages for name in language.encodings]
    source = Source(Path(path), Reading(encodings=encodings or _USUAL_ENCODINGS))
    if (format := recognise(source)) in _NO_LISTS:
        raise source.error(f"this is {format.upper()}; give a table as text or xlsx, or TBX")
    if format in ("office", "other office", "archive"):
        named = read_workbook(source.path, fill_merged=True).items()
        sheets = [Sheet(f"{path}, sheet {name!r}", rows, name=name) for name, rows in named]
    elif format in ("tbx", "xml"):
        sheets = [Sheet(str(path), tbx_rows(source), headed=True)]
    elif _MARKDOWN_RULE.search(text := source.whole_text(MAX_CHARACTERS)):
        tables = page_tables(source, markdown_as_html("\n".join(_lines(source, text))))
        sheets = [Sheet(f"{path}, table {n!r}", rows, name=n, headed=True) for n, rows in tables]
    elif format in ("html", "markup") and "</table>" in text.lower():
        sheets = [Sheet(f"{path}, table {n!r}", r, name=n) for n, r in page_tables(source, text)]
    else:
        sheets = [_text_sheet(source.path, _lines(source, text), choose)]
    sheets = [sheet._replace(rows=list(map(trim, sheet.rows))) for sheet in sheets]
    for sheet in sheets:
        if any(len(row) > MAX_COLUMNS for row in sheet.rows):
            raise InputError(f"{sheet.place}: over {MAX_COLUMNS:,} columns; put one entry a row")
    filled = [sheet for sheet in sheets if any(sheet.rows)]
    return [sheet._replace(alone=len(filled) == 1) for sheet in filled]


def _lines(source: Source, text: str) -> list[str]:
    if "\0" in text:
        raise source.error("not text; save it as UTF-8")
    if text.count("\n") > MAX_LINES:
        raise source.error(f"past the limit of {MAX_LINES:,} lines; split it")
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise source.error(f"over {MAX_LINE_LENGTH:,} characters; put one entry a line", number)
    return lines


def _text_sheet(path: Path, lines: list[str], choose: Chooser) -> Sheet:
    lines = ["" if _NO_ENTRY.match(line) else line for line in lines]
    sample = [*islice((s for s in lines if s.strip() and not s.startswith("# ")), _SAMPLE_LINES)]
    if 2 * sum(map(bool, map(_BULLET.match, sample))) > len(sample):
        sample, lines = ([_BULLET.sub("", line) for line in part] for part in (sample, lines))
    separator = choose(sample, path.suffix.lower() == ".csv")
    lines = ["" if _is_comment(line, separator) else line for line in lines]
    return Sheet(str(path), split_rows(lines, separator), separator)


def _is_comment(line: str, separator: str) -> bool:
    """An entry or a header can start with # too, but then it has several cells."""
    if separator in SEPARATORS:
        return line.startswith("#") and not any(re.split(separator, line)[1:])
    return line.startswith("# ")
