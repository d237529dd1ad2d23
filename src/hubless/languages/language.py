"""All that differs from one language to another. This class serves any language without its own."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Protocol

from hubless.languages.keys import fold
from hubless.languages.tagsets import western_class
from hubless.languages.tokens import Pos, TokenIds

WITHOUT_SPACES = frozenset({"ja", "zh", "th", "lo", "km", "my"})
KANJI = re.compile(r"[㐀-鿿々]")
STEM = 5  # letters


class Analyser(Protocol):
    """Turns normalised prose into ids of `ids`, with END after every sentence."""

    ids: TokenIds[Any]

    def __call__(self, prose: str) -> Iterable[int]: ...


class Language:
    reads_prose = False  # whether `analyser` works; else the text must come tagged or as tokens
    encodings: tuple[str, ...] = ("utf_8", "utf_16")  # that its files may be in
    script = "LATIN"  # the first word of the Unicode names of its letters; CJK covers kana too
    signs: re.Pattern[str] | None = None  # what any running text in it holds, and no other does

    def __init__(self, code: str) -> None:
        self.code = code
        self.separator = "" if code in WITHOUT_SPACES else " "  # between the words of a phrase

    def analyser(self) -> Analyser:
        raise NotImplementedError(f"{self.code} has no analyser")

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        """The class of a word that another tagger tagged."""
        return western_class(tag, surface, base, self.code)

    def fold(self, text: str) -> str:
        """The text without differences of width, case, spacing and hyphenation."""
        return fold(text, self.code)

    def words(self, text: str) -> list[str]:
        """The folded words of a typed term, cut as a corpus would be."""
        return re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())


def pieces(words: Iterable[str]) -> list[str]:
    """What carries a term's meaning: its kanji, and the stems of its other words."""
    return [piece for word in words for piece in KANJI.findall(word) or [word[:STEM] + "-"]]
