"""Dictionaries, synonym pairs and queries, as people save them."""

import logging
import re
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import TypeVar

from hubless.errors import InputError
from hubless.formats.columns import Column, describe, likeliest, script_of_language
from hubless.formats.headers import split_header
from hubless.formats.sheets import Row, Sheet, cell, likeliest_separator, read_sheets
from hubless.formats.tables import StrPath

Pair = tuple[str, str]
Entry = TypeVar("Entry", str, Pair)

logger = logging.getLogger(__name__)


def read_pairs(path: StrPath, languages: tuple[str, str]) -> list[Pair]:
    """A dictionary's (source, target) pairs. A side that was left empty is ""."""
    codes = [re.split("[-_]", code.lower())[0] for code in languages]

    def pairs_of(sheet: Sheet) -> list[Pair]:
        header, rows = split_header(sheet.rows)
        return _pairs(rows, _dictionary_columns(describe(header, rows), codes), sheet)

    return _gather(path, read_sheets(path, likeliest_separator), pairs_of)


def read_synonym_pairs(path: StrPath) -> list[Pair]:
    """Pairs from WordNet's pair file, Sudachi's groups or any two columns of words."""

    def pairs_of(sheet: Sheet) -> list[Pair]:
        header, rows = split_header(sheet.rows)
        if rows and all(len(row) == 9 and row[0].isdigit() for row in rows):
            return _sudachi_pairs(rows)
        return _pairs(rows, likeliest(describe(header, rows), 2), sheet)

    return _gather(path, read_sheets(path, likeliest_separator), pairs_of)


def read_terms(path: StrPath) -> list[str]:
    """Queries, one a line or in one column."""

    def terms_of(sheet: Sheet) -> list[str]:
        header, rows = split_header(sheet.rows)
        columns = likeliest(describe(header, rows), 1)
        return [term for column in columns for row in rows if (term := cell(row, column.index))]

    return _gather(path, read_sheets(path, lambda lines: "\t"), terms_of)


def _gather(
    path: StrPath, sheets: list[Sheet], entries_of: Callable[[Sheet], Iterable[Entry]]
) -> list[Entry]:
    entries = [entry for sheet in sheets for entry in entries_of(sheet)]
    if not entries:
        raise InputError(f"{path}: holds no terms; fill it in, or name another file")
    return list(dict.fromkeys(entries))


def _dictionary_columns(columns: list[Column], codes: list[str]) -> list[Column]:
    scripts = [script_of_language(code) for code in codes]
    if scripts[0] != scripts[1]:
        sides = [[c for c in columns if c.share_in(script) > 0.5] for script in scripts]
        if all(sides):
            return [likeliest(side, 1)[0] for side in sides]
    return likeliest(columns, 2)


def _pairs(rows: list[Row], columns: list[Column], sheet: Sheet) -> list[Pair]:
    if len(columns) < 2:
        raise InputError(f"{sheet.place}: needs two columns")
    pairs = [(cell(row, columns[0].index), cell(row, columns[1].index)) for row in rows]
    return [pair for pair in pairs if any(pair)]


def _sudachi_pairs(rows: list[Row]) -> list[Pair]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        if row[2] != "2":
            groups.setdefault(row[0], []).append(row)
    return [(a[8], b[8]) for group in groups.values() for a, b in combinations(group, 2)]
