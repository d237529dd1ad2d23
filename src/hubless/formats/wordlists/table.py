"""A sheet as a table of terms: its columns, its entries, and which of them it forbids."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product, zip_longest
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.names import TERM_ROLES, Name, find_header, forbids, read_name
from hubless.formats.wordlists.sheets import ListLanguage, Sheet, cell

MAX_ALTERNATIVES = 200  # terms on a side of one entry, or in a group of synonyms
NUMBER = re.compile(r"[\W\d_]+([eE][-+]\d+)?")
_CODE = re.compile(rf"{NUMBER.pattern}|[A-Za-z]{{1,5}}[-_:]?\d+(-\w)?|[0-9a-f-]{{32,36}}")
_SAMPLE_CELLS = 1000
_TITLE_ROWS = 10
_FOREIGN_SHARE = 0.25  # Latin letters also fill much of a Japanese list of, say, computing terms
_TICKS, _BLANKS = {"yes", "y", "true", "1", "x", "×", "○", "〇", "✓"}, {"no", "n", "false", "0"}

logger = logging.getLogger(__name__)


class Listed(NamedTuple):
    """An entry as typed. A side that was left empty is ""."""

    source: str
    target: str
    forbidden: bool = False


class Column(NamedTuple):
    position: int  # from 0
    label: str  # in the header
    name: Name  # what the label says
    sample: list[str]  # of its filled cells

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        return 2 * sum(bool(pattern.fullmatch(text)) for text in self.sample) > len(self.sample)

    @property
    def script(self) -> str:
        scripts = Counter(map(script_of, self.sample))
        common = (s for s, n in scripts.most_common() if n > _FOREIGN_SHARE * len(self.sample))
        return next((script for script in common if script not in ("LATIN", "")), "LATIN")

    def fit(self, language: ListLanguage, by_script: bool = True) -> tuple[bool, ...]:
        """The signs that it holds the terms of this language, the weightiest first."""
        in_script = by_script and self.script == language.script
        code = self.name.language
        return code == language.code, not code, in_script, bool(self.name.role)


class Table:
    """`width` is how many columns of terms the reader needs. `wanted` names must be in a header."""

    def __init__(self, sheet: Sheet, width: int, wanted: Sequence[str] = ()) -> None:
        self.place, self.name = sheet.place, read_name(sheet.name)
        at = 0 if sheet.headed else find_header(sheet.rows, width, wanted)
        self.header = [] if at is None else sheet.rows[at]
        title = sheet.rows[: _title_height(sheet.rows) if at is None else at]
        if any(title):
            level = logging.INFO if len(self.header) > 1 else logging.WARNING
            logger.log(level, "%s: taken as a title: %s", self.place, [*filter(None, title)])
        self.rows = [row for row in sheet.rows[len(title) :] if row and row != self.header]
        self.columns = list(self._columns())
        self._status_columns = self.with_role("status")
        forbidding = self.with_role("forbidden")
        self._ticked = [c for c in forbidding if {*map(str.lower, c.sample)} <= _TICKS | _BLANKS]
        self.forbidden_columns = [column for column in forbidding if column not in self._ticked]
        # A sheet such as "Approved and forbidden" leaves it to the rows' status.
        by_rows = self.forbidden_columns or (self._status_columns and not self.name.exact)
        self.is_blocklist = self.name.role == "forbidden" and not by_rows
        self.is_aside = not sheet.alone and not self.with_role(*TERM_ROLES) and _is_aside(sheet)
        self.term_columns = [] if self.is_aside else self._term_columns(width)

    def with_role(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.name.role in roles]

    def entries(
        self, sources: list[Column], targets: list[Column], avoided: list[Column]
    ) -> Iterator[Listed]:
        """Each row's sources with its targets, and as forbidden with what is `avoided`."""
        notes = [c for c in self.with_role("extra", "") if c not in sources + targets]
        for row in self.rows:
            terms, forbidden = self._terms(row, sources) or [""], self._forbids(row, notes)
            for term, target in product(terms, self._terms(row, targets) or [""]):
                yield Listed(term, target, forbidden)
            for term, target in product(terms, self._terms(row, avoided)):
                yield Listed(term, target, True)

    def _columns(self) -> Iterator[Column]:
        for position, (label, *cells) in enumerate(zip_longest(self.header, *self.rows)):
            filled = list(filter(None, cells))
            sample = filled[:: len(filled) // _SAMPLE_CELLS + 1]
            yield Column(position, label or "", read_name(label or ""), sample)

    def _term_columns(self, width: int) -> list[Column]:
        """Those that may hold terms: not named as anything else, and not of numbers or codes."""
        columns = [c for c in self.with_role(*TERM_ROLES, "") if c.name.role or c.sample]
        for pattern in (NUMBER, _CODE):
            worded = [c for c in columns if c.name.role or not c.mostly(pattern)]
            columns = worded if len(worded) >= width else columns
        return columns

    def _forbids(self, row: Row, notes: list[Column]) -> bool:
        """By the sheet's name, a tick, the row's status, or else a note that says only that."""
        if self.is_blocklist or any(cell(row, c.position).lower() in _TICKS for c in self._ticked):
            return True
        if self._status_columns:
            return any(forbids(cell(row, column.position)) for column in self._status_columns)
        return any(forbids(cell(row, column.position), wholly=True) for column in notes)

    def _terms(self, row: Row, columns: list[Column]) -> list[str]:
        """Each line of a cell is a term."""
        text = "\n".join([cell(row, column.position) for column in columns]).replace("\xa0", " ")
        terms = list(filter(None, map(str.strip, text.splitlines())))
        check_alternatives(terms, self.place)
        return terms


def check_alternatives(terms: Sequence[str], place: str) -> None:
    """Their pairs grow with the square of their number."""
    if len(terms) > MAX_ALTERNATIVES:
        raise InputError(f"{place}: over {MAX_ALTERNATIVES} terms, from {terms[0]!r}; split them")


def script_of(text: str) -> str:
    """Latin letters occur in every language's terms, so any other script outweighs them."""
    found = {*map(_script_of_letter, text)} - {""}
    if "LATIN" in found:
        found.discard("GREEK")  # β-oxidation
    return min(found, key=lambda script: (script == "LATIN", script), default="")


@cache
def _script_of_letter(letter: str) -> str:
    letter = unicodedata.normalize("NFKC", letter)[0]
    if unicodedata.category(letter) not in ("Lu", "Ll", "Lo"):
        return ""
    name = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def _is_aside(sheet: Sheet) -> bool:
    """Such as a sheet named "History", or one that starts with "Date, Author"."""
    first = {*filter(None, next(filter(None, sheet.rows), []))}
    extras = {read_name(text).role for text in first} == {"extra"} and len(first) > 1
    return read_name(sheet.name).role == "extra" or (extras and len({*map(script_of, first)}) == 1)


def _title_height(rows: list[Row]) -> int:
    """Without a header, a title is a lone cell with an empty row below it."""
    filled = (min(len(row) - row.count(""), 2) for row in rows[:_TITLE_ROWS])
    shape = "".join(map(str, filled))  # a digit a row: no cell, one, or several
    title = re.match("0*10+(?=2[12])", shape)
    return title.end() if title else 0
