"""A sheet as a table of terms: its header, its columns, and which rows it forbids."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.names import FORBIDDING, TERM_ROLES, Name, plain, read_name
from hubless.formats.wordlists.sheets import Sheet, cell

MAX_ALTERNATIVES = 200  # terms on a side of one entry, or in a group of synonyms
_TITLE_ROWS, _MAX_TITLE_ROWS = 3, 10  # above a lone name, and above several
_SAMPLE = 1000  # cells
_FOREIGN_SHARE = 0.25  # Latin letters also fill much of a Japanese list of, say, computing terms
NUMBER = re.compile(r"[\W\d_]+([eE][-+]\d+)?")
_CODE = re.compile(rf"{NUMBER.pattern}|[A-Za-z]{{1,5}}[-_:]?\d+(-\w)?|[0-9a-f-]{{32,36}}")
_TICKS, _BLANKS = {"yes", "y", "true", "1", "x", "×", "○", "〇", "✓"}, {"no", "n", "false", "0"}
# Alone in its row, a name such as "translation" or "target" is more likely a term.
_LONE_ROLES = ("term", "forbidden")

logger = logging.getLogger(__name__)


class Column(NamedTuple):
    position: int  # from 0
    name: Name
    sample: list[str]  # of its filled cells

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        return 2 * sum(bool(pattern.fullmatch(text)) for text in self.sample) > len(self.sample)

    @property
    def script(self) -> str:
        scripts = Counter(map(script_of, self.sample))
        common = (s for s, n in scripts.most_common() if n > _FOREIGN_SHARE * len(self.sample))
        return next((script for script in common if script not in ("LATIN", "")), "LATIN")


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
        cells: dict[int, list[str]] = defaultdict(list)
        for row in self.rows:
            for number, text in enumerate(row):
                cells[number] += [text] if text else []
        self.columns = [
            Column(n, read_name(cell(self.header, n)), cells[n][:: len(cells[n]) // _SAMPLE + 1])
            for n in range(max(len(self.header), len(cells)))
        ]
        self._statuses = self.with_role("status")
        forbidding = self.with_role("forbidden")
        self._ticked = [c for c in forbidding if {*map(str.lower, c.sample)} <= _TICKS | _BLANKS]
        self.forbidden_columns = [column for column in forbidding if column not in self._ticked]
        self.is_blocklist = self.name.role == "forbidden" and (
            not self.forbidden_columns and (self.name.exact or not self._statuses)
        )
        self.is_aside = not sheet.alone and not self.with_role(*TERM_ROLES) and _is_aside(sheet)
        self.term_columns = [] if self.is_aside else self._term_columns(width)

    def with_role(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.name.role in roles]

    def _term_columns(self, width: int) -> list[Column]:
        """Those that may hold terms: not named as anything else, and not of numbers or codes."""
        columns = [c for c in self.with_role(*TERM_ROLES, "") if c.name.role or c.sample]
        for pattern in (NUMBER, _CODE):
            worded = [c for c in columns if c.name.role or not c.mostly(pattern)]
            columns = worded if len(worded) >= width else columns
        return columns

    def forbids(self, row: Row, terms: Sequence[Column]) -> bool:
        """By the sheet's name, a tick, the row's status, or else a note that says only that."""
        if self.is_blocklist or any(cell(row, c.position).lower() in _TICKS for c in self._ticked):
            return True
        if self._statuses:
            return any(FORBIDDING.search(plain(cell(row, c.position))) for c in self._statuses)
        notes = (c for c in self.columns if c.name.role in ("extra", "") and c not in terms)
        return any(FORBIDDING.fullmatch(plain(cell(row, column.position))) for column in notes)

    def terms(self, row: Row, columns: Sequence[Column]) -> list[str]:
        """Each line of a cell is a term."""
        text = "\n".join(cell(row, column.position) for column in columns).replace("\xa0", " ")
        if len(terms := list(filter(None, map(str.strip, text.splitlines())))) > MAX_ALTERNATIVES:
            raise InputError(
                f"{self.place}: the row of {terms[0]!r} has over {MAX_ALTERNATIVES} terms a side; "
                "put one entry a row"
            )
        return terms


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


def find_header(rows: list[Row], width: int, wanted: Sequence[str] = ()) -> int | None:
    """The index of the first row of column names that has nothing but a title above it."""
    filled = list(islice((n for n, row in enumerate(rows) if row), _MAX_TITLE_ROWS + 1))
    for number in filled:
        if wanted and {*map(str.casefold, wanted)} <= {*map(str.casefold, rows[number])}:
            return number

    def varies(text: str) -> bool:
        """What every row repeats is no name, as the codes in DeepL's "cell,細胞,EN,JA"."""
        return len(filled) == 1 or not all(text in rows[number] for number in filled)

    for rows_above, number in enumerate(filled):
        row = [*filter(varies, rows[number])]
        widest_above = max((_filled(rows[n]) for n in filled[:rows_above]), default=0)
        if _filled(rows[number]) == width == 1:
            name = read_name(rows[number][-1])
            set_apart = rows_above == 0 or (rows_above <= _TITLE_ROWS and not rows[number - 1])
            if set_apart and name.exact and name.role in _LONE_ROLES:
                return number
        elif _is_header(row, width) and (rows_above <= 1 or widest_above < _filled(row)):
            return number
    return None


def _is_header(row: Row, width: int) -> bool:
    """Entries such as "English, 英語" and "source, 出典" are made of names too."""
    names = [name for name in map(read_name, row) if name.role]
    bare = [read_name(re.sub(r"[(（].*", "", text)) for text in row]  # English (US)
    exact = [name for name in bare if name.exact]
    kinds = {name.language or name.role for name in names}
    if len(exact) < 2:
        return any(name.language for name in exact) and len(kinds - {"extra"}) > 1
    numbered = all(re.search(r"(?i)(\d|[ _][ab])$", text) for text in row[:2])  # word1, word2
    extras = sum(name.role in ("extra", "status") for name in names)
    return _filled(row) - extras >= width and (len(kinds) > 1 or numbered)


def _is_aside(sheet: Sheet) -> bool:
    """Such as a sheet named "History", or one that starts with "Date, Author"."""
    first = {*filter(None, next(filter(None, sheet.rows), []))}
    extras = {read_name(text).role for text in first} == {"extra"} and len(first) > 1
    return read_name(sheet.name).role == "extra" or (extras and len({*map(script_of, first)}) == 1)


def _title_height(rows: list[Row]) -> int:
    """Without a header, a title is a lone cell with an empty row below it."""
    shape = "".join(str(min(_filled(row), 2)) for row in rows[:_MAX_TITLE_ROWS])
    title = re.match("0*10+(?=2[12])", shape)  # a digit a row: no cell, one, or several
    return title.end() if title else 0


def _filled(row: Row) -> int:
    return sum(map(bool, row))
