"""All that differs from one language to another. This class serves any language without its own."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from hubless.languages.grammar import GENERIC
from hubless.languages.keys import normalise
from hubless.languages.tokens import Pos, Token, TokenIds, is_symbol

WITHOUT_SPACES = frozenset({"ja", "zh", "th", "lo", "km", "my"})
# The first word of the Unicode names of a language's letters, unless LATIN. CJK covers kana too.
SCRIPTS = {
    "CJK": ["ja", "zh"],
    "HANGUL": ["ko"],
    "CYRILLIC": ["ru", "uk", "be", "bg", "mk", "kk", "mn"],
    "GREEK": ["el"],
    "ARABIC": ["ar", "fa", "ur"],
    "HEBREW": ["he"],
    "DEVANAGARI": ["hi", "mr", "ne"],
    "THAI": ["th"],
}
KANA, HIRAGANA = re.compile("[ぁ-ー]"), re.compile("[ぁ-ゖ]")
KANJI = re.compile(r"[㐀-鿿々\U00020000-\U0003ffff]")
STEM = 5  # letters
NOTHING = re.compile(r"(?!)")
GAPS = re.compile(r"[\s\-‐‑–_・]+")
TYPED_WORD = re.compile(r"\w+(?:[.,]\d+)*'?|\S")
# A Penn tag's first letters, or a whole Universal Dependencies tag.
CLASSES = {
    "NNP": Pos.NAME,
    "NN": Pos.NOUN,
    "FW": Pos.NOUN,
    "VB": Pos.VERB,
    "JJ": Pos.ADJECTIVE,
    "RB": Pos.ADVERB,
    "CD": Pos.NUMBER,
    "PROPN": Pos.NAME,
    "NOUN": Pos.NOUN,
    "VERB": Pos.VERB,
    "ADJ": Pos.ADJECTIVE,
    "ADV": Pos.ADVERB,
    "NUM": Pos.NUMBER,
}


class Analyser(Protocol):
    """Turns normalised prose into ids of `ids`, with END after every sentence."""

    ids: TokenIds[Any]

    def __call__(self, prose: str) -> Iterable[int]: ...


class Language:
    reads_prose = False  # whether `analyser` works; else the text must come tagged or as tokens
    encodings: tuple[str, ...] = ("utf_8", "utf_16")  # that its files may be in
    other_tags: tuple[str, ...] = ()  # patterns that mark it in a file's name, besides its code
    signs: re.Pattern[str] | None = None  # what any running text in it holds, and no other does
    grammar = GENERIC
    own_plurals: frozenset[str] = frozenset()  # may mean what the singular does not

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
        self.script = next((name for name, codes in SCRIPTS.items() if code in codes), "LATIN")
        self.file_tags = "|".join([re.escape(code), *self.other_tags])  # a pattern, casefolded
        self.separator = "" if code in WITHOUT_SPACES else " "  # between the words of a phrase

    def analyser(self) -> Analyser:
        raise NotImplementedError(f"{self.code} has no analyser")

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        """The class of a word that another tagger tagged."""
        if is_symbol(surface):
            return Pos.SYMBOL
        return CLASSES.get(tag) or CLASSES.get(tag[:3]) or CLASSES.get(tag[:2], Pos.FUNCTION)

    def normalise(self, text: str) -> str:
        """The text as the analyser takes it: composed, and in ordinary widths."""
        return normalise(text)

    def fold(self, text: str) -> str:
        """The text without differences of width, case, spacing and hyphenation."""
        if not (text.isascii() or (text.isalpha() and unicodedata.is_normalized("NFKC", text))):
            text = self.normalise(text).replace("’", "'")
        folded = text.casefold()
        return folded if folded.isalnum() else GAPS.sub(self.separator, folded).strip()

    def cut(self, typed: str) -> list[str]:
        """The folded words and marks of a typed term, in a language with spaces."""
        return TYPED_WORD.findall(self.fold(typed))

    def singular(self, noun: str) -> str:
        """The base form of a noun that the corpus lacks."""
        return noun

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


def installed_folder(package: str) -> Path:
    """Where a package keeps its data, found without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def with_cues(**words: str) -> dict[str, str]:
    """The cues of any language, with these words added."""
    return {kind: f"{marks} {words.get(kind, '')}".strip() for kind, marks in Language.cues.items()}


def pieces(words: Iterable[str]) -> list[str]:
    """What carries a term's meaning: its kanji, and the stems of its other words."""
    return [piece for word in words for piece in KANJI.findall(word) or [word[:STEM] + "-"]]
