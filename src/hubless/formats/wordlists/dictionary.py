"""A dictionary's entries. The header and the script choose its columns."""

import logging
from collections.abc import Iterator, Sequence

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.layouts import mend_phrases, side_by_side
from hubless.formats.wordlists.names import read_name
from hubless.formats.wordlists.sheets import ListLanguage, cell, read_sheets
from hubless.formats.wordlists.table import Column, Listed, Table, script_of

Sides = tuple[list[Column], list[Column]]  # the source's columns and the target's

_ROWS_OF_A_LABEL = 5  # a column whose values each fill so many rows holds labels, not terms
_SHOWN_LENGTH = 30

logger = logging.getLogger(__name__)


def read_dictionary(
    path: StrPath, languages: Sequence[ListLanguage], columns: Sequence[str | int] = ()
) -> list[Listed]:
    """`columns` are the names, or numbers from 1, of the source's column and the target's."""
    if columns and (len(columns) != 2 or columns[0] == columns[1]):
        raise InputError(f"lexicon.columns is {list(columns)}; name the source's and the target's")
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
            sides = _find_sides(table, *languages)
        found = list(_entries(table, sides, *languages)) if sides else []
        if not found and len(tables) > 1:
            logger.warning("%s: skipped, as it holds no pairs of terms", table.place)
        entries += found
    if not entries and any(table.rows for table in tables):
        codes = " and ".join(language.code for language in languages)
        lack = f"columns {list(columns)}" if columns else f"two columns of terms in {codes}"
        raise _doubt(tables[0], f"holds no {lack}")
    return list(dict.fromkeys(entries))


def _entries(
    table: Table, sides: Sides, source: ListLanguage, target: ListLanguage
) -> Iterator[Listed]:
    by_script = source.script != target.script
    if by_script and _starts_with_names(table):
        del table.rows[0]
    unchosen = [c for c in table.forbidden_columns if c not in sides[0] + sides[1]]
    avoided = [column for column in unchosen if _is_target(column, source, target)]
    for a, b, forbidden in table.entries(*sides, avoided):
        if by_script and script_of(a) == target.script and script_of(b) == source.script:
            a, b = b, a  # lists that were pasted together
        if b or (a and not forbidden):
            yield Listed(a, b, forbidden)


def _starts_with_names(table: Table) -> bool:
    """Such as "Key, Value": no header that tells the columns, but in one script, so no entry."""
    first = {*filter(None, table.rows[0])} if table.rows and not table.header else set()
    known = any(read_name(text).exact for text in first)
    return known and len(first) > 1 and len({*map(script_of, first)}) == 1


def _is_target(column: Column, source: ListLanguage, target: ListLanguage) -> bool:
    if column.name.language:
        return column.name.language == target.code
    return source.script == target.script or column.script != source.script


def _given_sides(table: Table, columns: Sequence[str | int]) -> Sides | None:
    def answering_to(wanted: str) -> list[Column]:
        """A number is not meant for a history or the like."""
        numbered = [c for c in table.columns if str(c.position + 1) == wanted]
        named = [c for c in table.columns if c.label.casefold() == wanted.casefold()]
        return named if table.is_aside else named + numbered

    sources, targets = map(answering_to, map(str, columns))
    return (sources, targets) if sources and targets else None


def _find_sides(table: Table, source: ListLanguage, target: ListLanguage) -> Sides | None:
    by_script = source.script != target.script
    columns = [c for c in table.term_columns if c.name.language in ("", source.code, target.code)]
    all_targets = all(_is_target(column, source, target) for column in columns)
    no_source = all_targets and (by_script or len(columns) < 2)
    if table.is_blocklist and (no_source or len(columns) == 1):
        return [], columns[:1]
    if table.forbidden_columns and (no_source or len(columns) == 1):  # "Do not use, Use instead"
        return [] if no_source else columns, []
    if len(columns) < 2:
        return None
    if not table.header and len(columns) > 2:
        columns = columns[:2]
        labels = any(len(c.sample) >= _ROWS_OF_A_LABEL * len({*c.sample}) for c in columns)
        if labels or (by_script and columns[0].script == columns[1].script):
            raise _doubt(table)

    def fittest(among: list[Column], language: ListLanguage, *roles: str) -> list[Column]:
        fits = [(c.fit(language, by_script), c.name.role in roles) for c in among]
        return [column for column, fit in zip(among, fits, strict=True) if fit == max(fits)]

    sources = fittest(columns, source, "source", "term")
    if sources == columns:
        sources = sources[:1]
    targets = fittest([c for c in columns if c not in sources], target, "target")
    return _namesakes(sources, table), _namesakes(targets, table)


def _namesakes(columns: list[Column], table: Table) -> list[Column]:
    """Of columns that fit equally, the first and those of its name: Japanese 1, Japanese 2."""
    same = [column for column in columns if column.name.title == columns[0].name.title]
    unnamed_tie = len(same) > 1 and not columns[0].name.title
    if unnamed_tie or (same != columns and not all(column.name.exact for column in columns)):
        raise _doubt(table)
    return same


def _doubt(table: Table, problem: str = "cannot tell which columns hold the terms") -> InputError:
    labels = (column.label or cell(column.sample, 0) for column in table.columns)
    shown = (f"{number}: {label[:_SHOWN_LENGTH]!r}" for number, label in enumerate(labels, 1))
    return InputError(
        f"{table.place}: {problem}. Its columns are {', '.join(shown)}. Name the source's and the "
        "target's in lexicon.columns, by name or number"
    )
