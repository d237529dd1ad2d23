"""What a term's spelling and sound have in common with another's."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Postfix, Prefix
from rapidfuzz.process import cpdist

from hubless.languages.language import KANJI
from hubless.languages.sounds import KATAKANA, loan_key, spelling_key
from hubless.terms.catalogue import Catalogue

NUMERAL = re.compile(r"[\d一二三四五六七八九十百千万]")
NEGATION = re.compile(
    r"^(?:[不非無未反]|(?:un|non ?|anti ?|dis|i[nmlr])(?=[a-z]{4}))|(?<=...)less$"
)
# YAMADA Taro, Todai-ji, Ki no Tsurayuki: unlike New York, these are often known by one part.
ROMANISED = re.compile(r"[A-Z]{3}|[a-z]-[a-z]| no ")
SMALL_WORDS = frozenset({"of", "the", "and", "for", "no"})


def variant_keys(terms: Catalogue) -> dict[str, np.ndarray]:
    """For each kind of variant, a number that such variants share. -1 is shared by none."""
    keys = {
        "sound": map(_sound, terms.names, terms.readings),
        "loan": map(_loan, terms.keys, terms.words),
        "kanji": ("".join(sorted(KANJI.findall(key))) for key in terms.keys),
        "initials": map(_initials, terms.names, terms.words),
    }
    return {kind: numbered(texts) for kind, texts in keys.items()}


def numbered(texts: Iterable[str]) -> np.ndarray:
    """A number for each distinct text, and -1 for the empty one."""
    numbers = {"": -1}
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts])


def _sound(name: str, readings: Sequence[str]) -> str:
    spoken = readings if KANJI.search(name) else [name.replace("ヴ", "ブ")]
    return "".join(map(spelling_key, spoken))


def _loan(key: str, words: Sequence[str]) -> str:
    return "".join(map(loan_key, words)) if key.isascii() or KATAKANA.fullmatch(key) else ""


def _initials(name: str, words: Sequence[str]) -> str:
    if len(words) == 1:
        return words[0] if name.isupper() else ""
    return "".join(word[0] for word in words if word not in SMALL_WORDS) if name.isascii() else ""


class Difference(NamedTuple):
    """How the two terms of each pair differ, in letters or in words."""

    start: np.ndarray  # the length of what both begin with
    end: np.ndarray  # and of what both end with, after that
    shorter_rest: np.ndarray  # the lengths of what lies between
    longer_rest: np.ndarray
    within: np.ndarray  # whether all of the shorter recurs in the longer, in order
    ours: np.ndarray  # where one item stands for another, their numbers; else 0
    theirs: np.ndarray


class Sequences:
    """Terms as letters or as words. These items are numbered from 1, and stored as characters."""

    def __init__(self, terms: Iterable[Sequence[str]]) -> None:
        numbers = {"": 0}
        coded = [[numbers.setdefault(item, len(numbers)) for item in term] for term in terms]
        self.items = [*numbers]
        self.texts = np.array(["".join(map(chr, term)) for term in coded], object)
        self.lengths = np.array([*map(len, coded)])
        self.starts = self.lengths.cumsum() - self.lengths
        self.numbers = np.array([number for term in coded for number in term])

    def compare(self, left: np.ndarray, right: np.ndarray) -> Difference:
        """Compare the terms in two lists of rows, pair by pair."""
        texts = self.texts[left].tolist(), self.texts[right].tolist()

        def common(measure: Any) -> np.ndarray:
            return cpdist(*texts, scorer=measure.similarity, dtype=np.int32)

        shorter = np.minimum(self.lengths[left], self.lengths[right])
        longer = np.maximum(self.lengths[left], self.lengths[right])
        start = common(Prefix)
        end = np.minimum(common(Postfix), shorter - start)
        shared = start + end
        swapped = (shared > 0) & (shorter == longer) & (longer - shared == 1)
        ours, theirs = (
            self.numbers[self.starts[rows] + start * swapped] * swapped for rows in (left, right)
        )
        within = common(LCSseq) == shorter
        return Difference(start, end, shorter - shared, longer - shared, within, ours, theirs)
