"""A dictionary's entries. The header and the script choose its columns."""

import logging
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.layouts import mend_phrases, side_by_side
from hubless.formats.wordlists.names import read_name
from hubless.formats.wordlists.sheets import ListLanguage, cell, read_sheets
from hubless.formats.wordlists.table import Column, Table, script_of

Sides = tuple[list[Column], list[Column]]  # the source's columns and the target's

_ROWS_OF_A_LABEL = 5  # a column whose values each fill so many rows holds labels, not terms
_SHOWN_LENGTH = 30

logger = logging.getLogger(__name__)


class Listed(NamedTuple):
    """An entry as typed. A side that was left empty is ""."""

    source: str
    target: str
    forbidden: bool = False


def read_dictionary(
    path: StrPath, languages: Sequence[ListLanguage], columns: Sequence[str | int] = ()
) -> list[Listed]:
    """`columns` are the names, or numbers from 1, of the source's column and the target's."""
    names = [column for column in columns if isinstance(column, str)]
    tables = [
        Table(block, 1 if read_name(block.name).role == "forbidden" else 2, names)
        for sheet in read_sheets(path, languages=languages)
        for block in side_by_side(mend_phrases(sheet))
    ]
    entries: list[Listed] = []
    for table in tables:
        sides = _given_sides(table, columns) if columns else None
        if not sides and (not columns or table.name.role == "forbidden"):
            sides = _find_sides(table, languages)
        found = list(_entries(table, sides, languages)) if sides else []
        if not found and len(tables) > 1:
            logger.warning("%s: skipped, as it holds no pairs of terms", table.place)
        entries += found
    if not entries and any(table.rows for table in tables):
        codes = " and ".join(language.code for language in languages)
        lack = f"columns {list(columns)}" if columns else f"two columns of terms in {codes}"
        raise InputError(f"{path}: holds no {lack}. {_listing(tables[0])}")
    return list(dict.fromkeys(entries))


def _entries(table: Table, sides: Sides, languages: Sequence[ListLanguage]) -> Iterator[Listed]:
    source, target = languages
    backwards = (target.script, source.script) if source.script != target.script else None
    chosen = [*sides[0], *sides[1]]
    avoided = [
        column
        for column in table.forbidden_columns
        if column not in chosen and _is_target(column, languages)
    ]
    for row in table.rows[bool(backwards) and _starts_with_names(table) :]:
        sources, targets = table.terms(row, sides[0]) or [""], table.terms(row, sides[1]) or [""]
        forbidden = table.forbids(row, chosen)
        for a, b in product(sources, targets):
            if (script_of(a), script_of(b)) == backwards:  # lists that were pasted together
                a, b = b, a
            if b or (a and not forbidden):
                yield Listed(a, b, forbidden)
        yield from (Listed(a, b, True) for a, b in product(sources, table.terms(row, avoided)))


def _starts_with_names(table: Table) -> bool:
    """Such as "Key, Value": no header that tells the columns, but in one script, so no entry."""
    first = {*filter(None, table.rows[0])} if table.rows and not table.header else set()
    known = any(read_name(text).exact for text in first)
    return known and len(first) > 1 and len({*map(script_of, first)}) == 1


def _is_target(column: Column, languages: Sequence[ListLanguage]) -> bool:
    source, target = languages
    if column.name.language:
        return column.name.language == target.code
    return source.script == target.script or column.script != source.script


def _given_sides(table: Table, columns: Sequence[str | int]) -> Sides | None:
    if len(columns) != 2 or columns[0] == columns[1]:
        raise InputError(f"lexicon.columns is {list(columns)}; name the source's and the target's")
    # A column answers to its name, and to its number unless the sheet is a history or the like.
    labels = [
        {cell(table.header, c.position).casefold(), None if table.is_aside else str(c.position + 1)}
        for c in table.columns
    ]
    sources, targets = (
        [c for c in table.columns if str(wanted).casefold() in labels[c.position]]
        for wanted in columns
    )
    return (sources, targets) if sources and targets else None


def _find_sides(table: Table, languages: Sequence[ListLanguage]) -> Sides | None:
    source, target = languages
    by_script = source.script != target.script
    columns = [c for c in table.term_columns if c.name.language in ("", source.code, target.code)]
    no_source = all(_is_target(c, languages) for c in columns) and (by_script or len(columns) < 2)
    if table.is_blocklist and (no_source or len(columns) == 1):
        return [], columns[:1]
    if table.forbidden_columns and (no_source or len(columns) == 1):  # "Do not use, Use instead"
        return [] if no_source else columns, []
    if len(columns) < 2:
        return None
    if not table.header and len(columns) > 2:
        columns = columns[:2]
        labels = any(len(c.sample) >= _ROWS_OF_A_LABEL * len({*c.sample}) > 0 for c in columns)
        if labels or (by_script and columns[0].script == columns[1].script):
            raise _doubt(table)

    sources = _fittest(columns, source, by_script, ("source", "term"))
    if len(sources) == len(columns):
        sources = sources[:1]
    targets = _fittest([c for c in columns if c not in sources], target, by_script, ("target",))
    return _namesakes(sources, table), _namesakes(targets, table)


def _fittest(
    columns: list[Column], language: ListLanguage, by_script: bool, roles: tuple[str, ...]
) -> list[Column]:
    def fit(column: Column) -> tuple[bool, ...]:
        """The weightiest sign comes first."""
        _, role, code, _ = column.name
        in_script = by_script and column.script == language.script
        return code == language.code, not code, in_script, bool(role), role in roles

    most = max(map(fit, columns))
    return [column for column in columns if fit(column) == most]


def _namesakes(columns: list[Column], table: Table) -> list[Column]:
    """Of columns that fit equally, the first and those of its name: Japanese 1, Japanese 2."""
    same = [column for column in columns if column.name.title == columns[0].name.title]
    unnamed_tie = len(same) > 1 and not columns[0].name.title
    if unnamed_tie or (same != columns and not all(column.name.exact for column in columns)):
        raise _doubt(table)
    return same


def _doubt(table: Table) -> InputError:
    return InputError(f"{table.place}: cannot tell which columns hold the terms. {_listing(table)}")


def _listing(table: Table) -> str:
    labels = (cell(table.header, c.position) or cell(c.sample, 0) for c in table.columns)
    shown = (f"{number}: {label[:_SHOWN_LENGTH]!r}" for number, label in enumerate(labels, 1))
    return (
        f"Its columns are {', '.join(shown)}. Name the source's and the target's in "
        "lexicon.columns, by name or number"
    )
