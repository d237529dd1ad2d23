"""What every analyser produces: tokens with a part-of-speech class, numbered as they appear."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar


class Pos(IntEnum):
    """Part-of-speech classes. The numbers are stored, so they never change."""

    END = 0  # closes every sentence
    SYMBOL = 1
    FUNCTION = 2
    NUMBER = 3
    NOUN = 4
    NAME = 5
    VERB = 6
    ADJECTIVE = 7
    ADVERB = 8
    # The rest are Japanese.
    VERBAL_NOUN = 9  # 研究
    ADJECTIVAL_NOUN = 10  # 重要
    ADVERBIAL_NOUN = 11  # 現在
    FUNCTION_NOUN = 12  # これら, こと, たち
    PREFIX = 13
    SUFFIX = 14
    COUNTER = 15  # 年, 個


PLAIN_NOUNS = (Pos.NOUN, Pos.NAME, Pos.VERBAL_NOUN, Pos.ADJECTIVAL_NOUN)
NOUNS = (*PLAIN_NOUNS, Pos.ADVERBIAL_NOUN, Pos.SUFFIX, Pos.COUNTER)
CONTENT = (*NOUNS, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)


def is_symbol(surface: str) -> bool:
    return not (surface.isalnum() or any(map(str.isalnum, surface)))


class Token(NamedTuple):
    surface: str
    base: str
    pos: Pos
    reading: str = ""  # katakana
    spaced: bool = False  # a space comes before it
    guessed: bool = False  # the lemmatiser lacks the word, and `base` is a guess from its ending


END_TOKEN = Token("", "", Pos.END)
END = 0

Raw = TypeVar("Raw", bound=Hashable)


class TokenIds(dict[Raw, int], Generic[Raw]):
    """Ids for an analyser's raw output, so that each distinct item is described only once."""

    def __init__(self, describe: Callable[[Raw], Token]) -> None:
        self.describe = describe
        self.types = {END_TOKEN: END}
        self.tokens = [END_TOKEN]  # by id

    def __missing__(self, raw: Raw) -> int:
        token = self.describe(raw)
        self[raw] = number = self.types.setdefault(token, len(self.types))
        if number == len(self.tokens):
            self.tokens.append(token)
        return number
