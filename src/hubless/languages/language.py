"""All that differs from one language to another. This class serves any language without its own."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Protocol

from hubless.languages.keys import fold, normalise
from hubless.languages.tagsets import western_class
from hubless.languages.tokens import Pos, Token, TokenIds

WITHOUT_SPACES = frozenset({"ja", "zh", "th", "lo", "km", "my"})
KANJI = re.compile(r"[㐀-鿿々]")
STEM = 5  # letters
NOTHING = re.compile(r"(?!)")


class Analyser(Protocol):
    """Turns normalised prose into ids of `ids`, with END after every sentence."""

    ids: TokenIds[Any]

    def __call__(self, prose: str) -> Iterable[int]: ...


class Language:
    reads_prose = False  # whether `analyser` works; else the text must come tagged or as tokens
    encodings: tuple[str, ...] = ("utf_8", "utf_16")  # that its files may be in
    script = "LATIN"  # the first word of the Unicode names of its letters; CJK covers kana too
    signs: re.Pattern[str] | None = None  # what any running text in it holds, and no other does

    # The words, parted by spaces, that say how two terms beside them are related.
    cues: Mapping[str, str] = {
        "filler": "\" “ ” ' :",  # may stand between them, and says nothing
        "joined": ", /",  # A and B
        "either": "",  # A or B
        "glossed": "(",  # A (B)
        "renamed": "",  # A, called B
        # These follow the second term.
        "quote": "\" ” '",
        "closing": ") , ;",  # ends a gloss
        "naming": "",  # makes it another name of the first; may be cut into two tokens
    }
    negation = NOTHING  # the affix that turns a word into its opposite
    numeral = re.compile(r"\d")
    action = NOTHING  # is found in a noun of action, where the word's class does not show it
    small_words: frozenset[str] = frozenset()  # that initials leave out

    def __init__(self, code: str) -> None:
        self.code = code
        self.separator = "" if code in WITHOUT_SPACES else " "  # between the words of a phrase

    def analyser(self) -> Analyser:
        raise NotImplementedError(f"{self.code} has no analyser")

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        """The class of a word that another tagger tagged."""
        return western_class(tag, surface, base, self.code)

    def normalise(self, text: str) -> str:
        """The text as the analyser takes it: composed, and in ordinary widths."""
        return normalise(text)

    def fold(self, text: str) -> str:
        """The text without differences of width, case, spacing and hyphenation."""
        return fold(text, self.code)

    def words(self, text: str) -> list[str]:
        """The folded base forms of a typed term's words, cut as a corpus would be."""
        if not self.reads_prose:
            return re.findall(r"\w+", self.fold(text))
        return [self.fold(token.base) for token in self.tokens(text) if token.pos > Pos.SYMBOL]

    def tokens(self, text: str) -> list[Token]:
        """A short text as the analyser cuts it."""
        analyser = self._own_analyser
        return [analyser.ids.tokens[number] for number in analyser(self.normalise(text)) if number]

    @cached_property
    def _own_analyser(self) -> Analyser:
        return self.analyser()


def with_cues(**words: str) -> dict[str, str]:
    """The cues of any language, with these words added."""
    return {kind: f"{marks} {words.get(kind, '')}".strip() for kind, marks in Language.cues.items()}


def pieces(words: Iterable[str]) -> list[str]:
    """What carries a term's meaning: its kanji, and the stems of its other words."""
    return [piece for word in words for piece in KANJI.findall(word) or [word[:STEM] + "-"]]
