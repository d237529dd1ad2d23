"""Which columns of a word list hold the terms, among ids, notes, readings and tags."""

import random
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.headers import LANGUAGES, role
from hubless.formats.wordlists.sheets import cell

_SAMPLE_ROWS = 1000
_LANGUAGES_OF_SCRIPT = {
    "CJK": "ja zh",
    "HANGUL": "ko",
    "CYRILLIC": "be bg kk mk ru uk",
    "ARABIC": "ar fa ur",
    "DEVANAGARI": "hi mr ne",
    "GREEK": "el",
    "HEBREW": "he",
    "THAI": "th",
}
_NUMBER = re.compile(r"[\W\d_]+([eE][-+]\d+)?")
_ID = re.compile(
    rf"{_NUMBER.pattern}|" r"[A-Za-z]{1,5}[-_:]?\d+(-\w)?|[0-9a-f-]{32,36}|https?://\S+"
)
_TAG = re.compile(
    r"(?i)(n|v|a|nn|noun|propn|verb|adj|adjective|adv|adverb|phrase|yes|no|true|false)\.?|.{0,4}詞"
)
_KANA = re.compile(r"[ぁ-ヿｦ-ﾟ\s]+")


@dataclass
class Column:
    index: int
    role: str
    cells: list[str]  # a sample of the filled ones

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.cells) / len(self.cells)

    def share_in(self, script: str) -> float:
        return self.share(lambda text: script_of(text) == script)

    @property
    def holds_ids(self) -> bool:
        """Or other numbers: scores, counts, dates."""
        return self.share(_ID.fullmatch) > 0.6

    @property
    def length(self) -> float:
        """Mean length in bytes, which weighs a kanji as three letters."""
        return sum(len(text.encode()) for text in self.cells) / len(self.cells)


def script_of_language(code: str) -> str:
    scripts = (name for name, codes in _LANGUAGES_OF_SCRIPT.items() if code in codes.split())
    return next(scripts, "LATIN")


def script_of(text: str) -> str:
    """Latin letters occur in every language's terms, so any other script outweighs them."""
    found = set(map(_script_of_letter, text))
    if "LATIN" in found:
        found.discard("GREEK")  # β-oxidation
    return next((script for script in (*_LANGUAGES_OF_SCRIPT, "LATIN") if script in found), "")


@cache
def _script_of_letter(letter: str) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").partition(" ")[0]
    return "" if not letter.isalpha() else "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def describe(header: Row, rows: list[Row]) -> list[Column]:
    """The columns that could hold terms."""
    sample = random.Random(0).sample(rows, min(len(rows), _SAMPLE_ROWS))
    cells: dict[int, list[str]] = {}
    for row in sample:
        for index, text in enumerate(row):
            if text:
                cells.setdefault(index, []).append(text[:200])
    columns = [Column(index, role(cell(header, index)), cells[index]) for index in sorted(cells)]
    worded = [column for column in columns if column.share(_NUMBER.fullmatch) <= 0.6]
    return worded if worded and len(columns) > 2 else columns


def likeliest(columns: list[Column], count: int, language: str = "") -> list[Column]:
    """The `count` columns that look most like terms (of this language), in the file's order."""
    fullest = max((len(column.cells) for column in columns), default=0)

    def signs_of_an_extra(column: Column) -> list[bool]:
        """The weightiest comes first."""
        return [
            column.role == "extra",
            bool(language) and column.role != language,
            bool(language) and column.role in LANGUAGES,
            not column.role,
            column.holds_ids,
            column.share(_TAG.fullmatch) > 0.7,
            2 * len(column.cells) < fullest,
            3 * len(set(column.cells)) <= len(column.cells) and len(set(column.cells)) < 20,
            column.length > 30,
            column.share(_KANA.fullmatch) > 0.95,
            len(column.cells) < 0.9 * fullest,
        ]

    return sorted(sorted(columns, key=signs_of_an_extra)[:count], key=lambda column: column.index)
