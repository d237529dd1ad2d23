"""Known synonyms: a table of pairs, Solr's rules or Sudachi's groups."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.delimited import WHOLE_LINES, likeliest_separator, split_rows
from hubless.formats.wordlists.layouts import mend_phrases
from hubless.formats.wordlists.names import TERM_ROLES
from hubless.formats.wordlists.sheets import Sheet, cell, read_sheets, trim
from hubless.formats.wordlists.table import MAX_ALTERNATIVES, NUMBER, Table, find_header

Pair = tuple[str, str]

_GROUP, _EXPANSION, _WORD = 0, 2, 8  # Sudachi's columns
_ONLY_REACHED, _NEVER = "1", "2"  # a word's flags, where a search does not expand from it
_SOLR_WORD = re.compile(r"=>|(?:\\.|(?!=>)[^,])+")

logger = logging.getLogger(__name__)


class _Link(NamedTuple):
    word: str
    synonym: str
    both_ways: bool = True
    forbidden: bool = False


def read_synonym_pairs(path: StrPath) -> list[Pair]:
    """Each pair as it is listed, whichever way it goes."""
    return list(dict.fromkeys(link[:2] for link in _read_links(path) if not link.forbidden))


def read_synonym_rules(path: StrPath, *, forbidden: bool = False) -> list[Pair]:
    """Directed pairs: a search for the first finds the second, or with `forbidden` must not."""
    rules: list[Pair] = []
    for word, synonym, both_ways, is_forbidden in _read_links(path):
        if is_forbidden == forbidden:
            rules += [(word, synonym), (synonym, word)] if both_ways else [(word, synonym)]
    return list(dict.fromkeys(rules))


def _read_links(path: StrPath) -> list[_Link]:
    links: list[_Link] = []
    sheets = read_sheets(path, partial(_separator, is_csv=Path(path).suffix.lower() == ".csv"))
    for sheet in sheets:
        if sheet.separator == WHOLE_LINES:
            links += _solr_links(sheet)
        elif sheet.separator in ("、", "，") and find_header(sheet.rows, 2) is None:
            links += _solr_links(sheet._replace(rows=[[",".join(row)] for row in sheet.rows]))
        else:
            table = Table(mend_phrases(sheet), 2)
            links += _sudachi_links(table) if _is_sudachi(table) else _table_links(table)
    if sheets and not links:
        raise InputError(f"{path}: holds no pairs of terms; give two columns, or Solr's rules")
    return [link for link in links if link.word != link.synonym]


def _separator(lines: list[str], is_csv: bool) -> str:
    """Solr's rules stay whole. They have arrows, or commas and nothing that only a table has."""
    separator = likeliest_separator(lines)
    rows = list(map(trim, split_rows(lines, separator)))
    numbered = 2 * sum(any(map(NUMBER.fullmatch, row)) for row in rows) > len(rows)
    quoted = any(re.search(r'(^|,) *"', line) for line in lines)
    tabular = is_csv or numbered or quoted or find_header(rows, 2) is not None
    arrows = separator != "\t" and any(re.match(r"(?!\d+,).*=>", line) for line in lines)
    return WHOLE_LINES if arrows or (separator == "," and not tabular) else separator


def _table_links(table: Table) -> Iterator[_Link]:
    """A word and its synonyms: the named columns, or else the first two."""
    named = table.with_role(*TERM_ROLES)
    columns = named if len(named) > 1 else table.term_columns[:2]
    if not table.header and len(table.term_columns) > len(columns):
        logger.warning("%s: read two columns; to read more, name each `Synonym`", table.place)
    marks = "[;；、]|, " if any(c.name.title == "synonyms" for c in columns) else "[;；、]"
    for row in table.rows:
        words, synonyms = table.terms(row, columns[:1]), table.terms(row, columns[1:])
        forbidden = table.forbids(row, columns)
        for word, listed in product(words, synonyms):
            for synonym in filter(None, map(str.strip, re.split(marks, listed))):
                yield _Link(word, synonym, forbidden=forbidden)
        for word, avoided in product(words, table.terms(row, table.forbidden_columns)):
            yield _Link(word, avoided, forbidden=True)


def _solr_links(sheet: Sheet) -> Iterator[_Link]:
    """`a, b, c` are all alike; `a, b => c, d` leads from the left to the right."""
    for number, row in enumerate(sheet.rows, 1):
        if not row or row[0].startswith("#"):
            continue
        sides: list[list[str]] = [[]]
        for word in filter(None, map(str.strip, _SOLR_WORD.findall(row[0]))):
            if word == "=>":
                sides.append([])
            else:
                sides[-1].append(re.sub(r"\\(.)", r"\1", word))
        if len(sides) > 2 or max(map(len, sides)) > MAX_ALTERNATIVES:
            raise InputError(
                f"{sheet.place}, line {number}: a rule takes one => and {MAX_ALTERNATIVES} words a "
                "side; split it"
            )
        pairs = combinations(sides[0], 2) if len(sides) == 1 else product(*sides)
        yield from (_Link(a, b, both_ways=len(sides) == 1) for a, b in pairs)


def _is_sudachi(table: Table) -> bool:
    """Whether most rows are a group's number, flags and a word."""
    fitting = sum(
        len(row) >= _WORD
        and row[_GROUP][:1].isdigit()
        and not any(text[:1].isalpha() for text in row[1 : _WORD - 1])
        for row in table.rows
    )
    return 2 * fitting > len(table.rows)


def _sudachi_links(table: Table) -> Iterator[_Link]:
    """The pairs in which one word expands to the other; that word comes first."""
    groups: dict[str, list[tuple[bool, str]]] = {}
    for row in table.rows:
        if not cell(row, _WORD):
            raise InputError(f"{table.place}: no word in column 9 of {','.join(row)!r}; add it")
        if not row[_EXPANSION].startswith(_NEVER):
            member = row[_EXPANSION].startswith(_ONLY_REACHED), row[_WORD]
            groups.setdefault(row[_GROUP], []).append(member)
    for number, group in groups.items():
        if len(group) > MAX_ALTERNATIVES:
            raise InputError(
                f"{table.place}: group {number} has over {MAX_ALTERNATIVES} words; split it"
            )
        group.sort(key=lambda member: member[0])
        for (a_only_reached, a), (b_only_reached, b) in combinations(group, 2):
            if not a_only_reached:
                yield _Link(a, b, both_ways=not b_only_reached)
