"""Known synonyms: a table of pairs, Solr's rules or Sudachi's groups."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.delimited import WHOLE_LINES, likeliest_separator, split_rows
from hubless.formats.wordlists.layouts import mend_phrases
from hubless.formats.wordlists.names import TERM_ROLES, find_header
from hubless.formats.wordlists.sheets import Sheet, cell, read_sheets, trim
from hubless.formats.wordlists.table import NUMBER, Table, check_alternatives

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


def read_synonyms(path: StrPath) -> tuple[list[Pair], list[Pair]]:
    """The pairs where a search for the first finds the second, and those where it must not."""
    allowed: list[Pair] = []
    forbidden: list[Pair] = []
    for word, synonym, both_ways, is_forbidden in _read_links(path):
        rules = forbidden if is_forbidden else allowed
        rules += [(word, synonym), (synonym, word)] if both_ways else [(word, synonym)]
    return list(dict.fromkeys(allowed)), list(dict.fromkeys(forbidden))


def _read_links(path: StrPath) -> list[_Link]:
    links: list[_Link] = []
    sheets = read_sheets(path, _separator)
    for sheet in sheets:
        typed_groups = sheet.separator in ("、", "，") and find_header(sheet.rows) is None
        if sheet.separator == WHOLE_LINES or typed_groups:
            links += _solr_links(sheet)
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
    tabular = is_csv or numbered or quoted or find_header(rows) is not None
    arrows = separator != "\t" and any(re.match(r"(?!\d+,).*=>", line) for line in lines)
    return WHOLE_LINES if arrows or (separator == "," and not tabular) else separator


def _table_links(table: Table) -> Iterator[_Link]:
    """A word and its synonyms: the named columns, or else the first two."""
    named = table.with_role(*TERM_ROLES)
    columns = named if len(named) > 1 else table.term_columns[:2]
    if not table.header and len(table.term_columns) > len(columns):
        logger.warning("%s: read two columns; to read more, name each `Synonym`", table.place)
    plural = any(column.name.title == "synonyms" for column in columns)
    marks = re.compile("[;；、]|, " if plural else "[;；、]")
    for word, listed, forbidden in table.entries(columns[:1], columns[1:], table.forbidden_columns):
        for synonym in map(str.strip, marks.split(listed)):
            if word and synonym:
                yield _Link(word, synonym, True, forbidden)


def _solr_links(sheet: Sheet) -> Iterator[_Link]:
    """`a, b, c` are all alike; `a, b => c, d` leads from the left to the right."""
    for number, rule in enumerate(map(",".join, sheet.rows), 1):
        if rule.startswith("#"):
            continue
        place = f"{sheet.place}, line {number}"
        sides: list[list[str]] = [[]]
        for word in filter(None, map(str.strip, _SOLR_WORD.findall(rule))):
            if word == "=>":
                sides.append([])
            else:
                sides[-1].append(re.sub(r"\\(.)", r"\1", word))
        if len(sides) > 2:
            raise InputError(f"{place}: a rule takes one =>; split it")
        check_alternatives(max(sides, key=len), place)
        pairs = combinations(sides[0], 2) if len(sides) == 1 else product(*sides)
        yield from (_Link(a, b, both_ways=len(sides) == 1) for a, b in pairs)


def _is_sudachi(table: Table) -> bool:
    """Whether most rows are a group's number, flags and a word."""
    numbered = [row for row in table.rows if len(row) >= _WORD and row[_GROUP][:1].isdigit()]
    flagged = sum(not any(text[:1].isalpha() for text in row[1 : _WORD - 1]) for row in numbered)
    return 2 * flagged > len(table.rows)


def _sudachi_links(table: Table) -> Iterator[_Link]:
    """The pairs in which one word expands to the other; that word comes first."""
    groups = defaultdict(list)
    for row in table.rows:
        if not cell(row, _WORD):
            raise InputError(f"{table.place}: no word in column 9 of {','.join(row)!r}; add it")
        if not row[_EXPANSION].startswith(_NEVER):
            groups[row[_GROUP]].append((row[_WORD], not row[_EXPANSION].startswith(_ONLY_REACHED)))
    for number, group in groups.items():
        check_alternatives([word for word, _ in group], f"{table.place}, group {number}")
        expanding_first = sorted(group, key=lambda member: not member[1])
        for (a, a_expands), (b, b_expands) in combinations(expanding_first, 2):
            if a_expands:
                yield _Link(a, b, both_ways=b_expands)
