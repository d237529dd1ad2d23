"""Dictionaries, synonym pairs and queries, as people save them."""

import logging
import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Protocol, TypeVar

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import sudachi
from hubless.formats.wordlists.columns import (
    Column,
    describe,
    likeliest,
    script_of,
    script_of_language,
)
from hubless.formats.wordlists.delimited import SPACES, WHOLE_LINES, Row, split_line
from hubless.formats.wordlists.headers import find_header, split_header
from hubless.formats.wordlists.sheets import (
    UNICODE,
    UNICODE_AND_JAPANESE,
    Sheet,
    cell,
    read_sheets,
    trim,
)

Pair = tuple[str, str]
Entry = TypeVar("Entry", str, Pair)

_NO_PAIRS = "no pairs of terms; give two columns, parted by tabs or commas"

logger = logging.getLogger(__name__)


class ListLanguage(Protocol):
    """What the readers ask of a `Language`."""

    code: str
    script: str
    encodings: tuple[str, ...]


def read_pairs(path: StrPath, languages: tuple[str, str]) -> list[Pair]:
    """A dictionary's (source, target) pairs. A side that was left empty is ""."""
    source, target = (re.split("[-_]", code.lower())[0] for code in languages)
    # Accented Latin-1 letters can pass for Shift_JIS.
    encodings = UNICODE_AND_JAPANESE if "ja" in (source, target) else UNICODE
    sheets = read_sheets(path, encodings=encodings)
    return _gather(path, sheets, partial(_translations, source=source, target=target), _NO_PAIRS)


def read_synonym_pairs(path: StrPath) -> list[Pair]:
    """Pairs from WordNet's pair file, Sudachi's groups or any two columns of words."""
    return _gather(path, read_sheets(path), _synonyms, _NO_PAIRS)


def read_synonym_rules(path: StrPath) -> list[Pair]:
    """Directed pairs: a search for the first word also finds the second."""
    return list(dict.fromkeys(p for a, b in read_synonym_pairs(path) for p in ((a, b), (b, a))))


def read_terms(path: StrPath, language: ListLanguage | None = None) -> list[str]:
    """Queries, one a line or in one column. `language` is what `language_for` returns."""
    is_csv = Path(path).suffix.lower() == ".csv"
    sheets = read_sheets(path, partial(_query_separator, is_csv=is_csv))
    return _gather(path, sheets, _queries, "no terms; give one a line")


def _gather(
    path: StrPath, sheets: list[Sheet], entries_of: Callable[[Sheet], list[Entry]], lack: str
) -> list[Entry]:
    found = {sheet.place: entries_of(sheet) for sheet in sheets}
    if not any(found.values()):
        raise InputError(f"{path}: holds {lack}")
    for place in (place for place, entries in found.items() if not entries):
        logger.warning("%s: skipped, as it holds %s", place, lack)
    return list(dict.fromkeys(entry for entries in found.values() for entry in entries))


def _translations(sheet: Sheet, source: str, target: str) -> list[Pair]:
    header, rows = _pair_table(sheet)
    columns = describe(header, rows)
    if len(columns) < 2:
        return []
    ours, theirs = script_of_language(source), script_of_language(target)
    # Lists that were pasted together can change their order midway.
    return [
        (b, a) if ours != theirs == script_of(a) and script_of(b) == ours else (a, b)
        for a, b in _cells(sheet, rows, columns, _language_columns(columns, source, target))
    ]


def _language_columns(columns: list[Column], source: str, target: str) -> list[Column]:
    """The source's column and the target's: by script, else by name, else in the file's order."""
    scripts = script_of_language(source), script_of_language(target)
    if scripts[0] != scripts[1]:
        # Latin letters also fill much of a Japanese list of, say, computing terms.
        foreign = [c for c in columns if any(c.share_in(s) > 0.25 for s in {*scripts} - {"LATIN"})]
        sides = [
            [
                c
                for c in columns
                if c.share_in(script) > 0.25 and (script == "LATIN") != (c in foreign)
            ]
            for script in scripts
        ]
        chosen = likeliest(sides[0], 1, source) + likeliest(sides[1], 1, target)
        if len({c.index for c in chosen if c.role != "extra"}) == 2:
            return chosen
    named = [c for c in columns if c.role in (source, target)]
    chosen = likeliest(named, 2)
    chosen += likeliest([c for c in columns if c not in chosen], 2 - len(chosen), source)
    order = {"source": -1, "target": 1} | ({source: -2, target: 2} if source != target else {})
    return sorted(chosen, key=lambda column: (order.get(column.role, 0), column.index))


def _synonyms(sheet: Sheet) -> list[Pair]:
    header, rows = _pair_table(sheet)
    if sudachi.holds_groups(rows):
        return sudachi.pairs_in_groups(rows, sheet.place)
    columns = describe(header, rows)
    if len(columns) < 2:
        return []
    cells = _cells(sheet, rows, columns, likeliest(columns, 2))
    if lone := [a or b for a, b in cells if not (a and b)]:
        logger.warning("%s: %d words have no synonym, such as %r", sheet.place, len(lone), lone[0])
    return [(a, b) for a, b in cells if a and b]


def _queries(sheet: Sheet) -> list[str]:
    header, rows = split_header(sheet, 1)
    columns = describe(header, rows)
    return [term for (term,) in _cells(sheet, rows, columns, likeliest(columns, 1))]


def _cells(sheet: Sheet, rows: list[Row], columns: list[Column], chosen: list[Column]) -> list[Row]:
    """The chosen columns of each row that fills any of them."""
    if any(c not in chosen and c.role != "extra" and not c.holds_ids for c in columns):
        numbers = " and ".join(str(column.index + 1) for column in chosen)
        logger.warning("%s: terms are read from column %s alone", sheet.place, numbers)
    cells = ([cell(row, column.index) for column in chosen] for row in rows)
    return list(filter(any, cells))


def _pair_table(sheet: Sheet) -> tuple[Row, list[Row]]:
    """The header and the rows, with phrases mended where spaces also part the columns."""
    header, rows = split_header(sheet, 2)
    if sheet.separator != SPACES:
        return header, rows
    if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
        return [], []
    even = len(set(map(len, rows))) == 1
    if even and (
        len(header) > 2 or all(not script_of(row[0]) or not script_of(row[-1]) for row in rows)
    ):
        return header, rows
    return header, [row if len(row) <= 2 else _two_phrases(row, sheet) for row in rows]


def _two_phrases(words: Row, sheet: Sheet) -> Row:
    runs = [" ".join(run) for _, run in groupby(words, lambda word: script_of(word) or "LATIN")]
    if len(runs) != 2:
        raise InputError(
            f"{sheet.place}, line {sheet.rows.index(words) + 1}: cannot tell where "
            f"{' '.join(words)[:60]!r} parts into two terms; put a tab between the columns"
        )
    return runs


def _query_separator(lines: list[str], is_csv: bool) -> str:
    """Queries hold commas, so a line stays whole unless the file is plainly a table."""
    if any("\t" in line.strip() for line in lines):
        return "\t"
    for separator in ",;":
        rows = [split_line(line.strip(), separator) for line in lines]
        if all(len(row) > 1 and not row[-1] for row in rows):
            return separator
        even = len(rows) > 2 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1
        if is_csv and even and not all(row[1].startswith(" ") for row in rows):
            return separator
        header_at = find_header(list(map(trim, rows)), 1)
        if header_at is not None and len(rows[header_at]) > 1:
            return separator
    return WHOLE_LINES
