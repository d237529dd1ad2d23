"""What a term's spelling and sound have in common with another's."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from hubless.ranking.catalogue import Catalogue
from hubless.ranking.sounds import KATAKANA, loan_key, romanise, spelling_key

KANJI = re.compile(r"[㐀-鿿々]")
STEM = 5  # letters
LONGEST = 40  # letters or words of a term that are compared
NEGATION = re.compile(
    r"^(?:[不非無未反]|(?:un|non ?|anti ?|dis|i[nmlr])(?=[a-z]{4}))|(?<=...)less$"
)
SMALL_WORDS = frozenset({"of", "the", "and", "for", "no"})


def pieces(words: Sequence[str]) -> list[str]:
    """What carries a term's meaning: its kanji, and the stems of its other words."""
    return [piece for word in words for piece in KANJI.findall(word) or [_plain(word)[:STEM] + "-"]]


def _plain(word: str) -> str:
    return romanise(word) if word.isascii() or not KATAKANA.fullmatch(word) else word


def incidence(rows: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """Rows by the distinct things that they hold."""
    numbers: dict[Hashable, int] = {}
    held = [sorted({numbers.setdefault(thing, len(numbers)) for thing in row}) for row in rows]
    indices = np.array([number for row in held for number in row], np.int32)
    entries = np.ones(len(indices), np.float32), indices, np.cumsum([0, *map(len, held)])
    return sparse.csr_array(entries, shape=(len(held), max(1, len(numbers))))


def variant_keys(terms: Catalogue) -> dict[str, list[str]]:
    """Under each name a key for every term, equal between variants of that kind, or empty."""
    sounds = [
        "".join(map(spelling_key, _base_reading(name, readings)))
        for name, readings in zip(terms.names, terms.readings, strict=True)
    ]
    return {
        "sound": sounds,
        "loan": [_loan(key, words) for key, words in zip(terms.keys, terms.words, strict=True)],
        "kanji": ["".join(sorted(KANJI.findall(key))) for key in terms.keys],
        "initials": [*map(_initials, terms.names, terms.words)],
    }


def _base_reading(name: str, readings: Sequence[str]) -> Sequence[str]:
    return readings if KANJI.search(name) else [name.replace("ヴ", "ブ")]


def _loan(key: str, words: Sequence[str]) -> str:
    foreign = key.isascii() or KATAKANA.fullmatch(key)
    return "".join(map(loan_key, words)) if foreign else ""


def _initials(name: str, words: Sequence[str]) -> str:
    if len(words) == 1:
        return words[0] if name.isupper() else ""
    return "".join(word[0] for word in words if word not in SMALL_WORDS) if name.isascii() else ""


class Difference(NamedTuple):
    """Of each pair of sequences, by queries and places."""

    start: np.ndarray  # the length of what both begin with
    end: np.ndarray  # and of what both end with, after that
    shorter_rest: np.ndarray  # the lengths of what lies between
    longer_rest: np.ndarray
    within: np.ndarray  # 1 if all of the shorter recurs in the longer, in order
    ours: np.ndarray  # the first item of the query's rest, or -1
    theirs: np.ndarray


class Sequences:
    """Terms as rows of numbered letters or words."""

    def __init__(self, sequences: Sequence[Sequence[str]]) -> None:
        self.numbers: dict[str, int] = {}
        self.lengths = np.array([min(len(items), LONGEST) for items in sequences])
        self.items = np.full((len(sequences), self.lengths.max()), -1, np.int32)
        self.items[np.arange(self.items.shape[1]) < self.lengths[:, None]] = [
            self.numbers.setdefault(item, len(self.numbers))
            for items in sequences
            for item in items[:LONGEST]
        ]

    def compare(self, queries: np.ndarray, candidates: np.ndarray) -> Difference:
        return Difference(*_compare(self.items, self.lengths, queries, candidates))


@njit(cache=True, nogil=True)
def _compare(
    items: np.ndarray, lengths: np.ndarray, queries: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    out = np.empty((7, len(queries), candidates.shape[1]), np.int32)
    for row, query in enumerate(queries):
        for place, other in enumerate(candidates[row]):
            a, b = items[query, : lengths[query]], items[other, : lengths[other]]
            short, long = (a, b) if len(a) <= len(b) else (b, a)
            start = end = matched = 0
            while start < len(short) and a[start] == b[start]:
                start += 1
            while start + end < len(short) and a[-1 - end] == b[-1 - end]:
                end += 1
            for item in long:
                if matched < len(short) and item == short[matched]:
                    matched += 1
            out[0, row, place], out[1, row, place] = start, end
            out[2, row, place] = len(short) - start - end
            out[3, row, place] = len(long) - start - end
            out[4, row, place] = matched == len(short)
            out[5, row, place] = a[start] if start + end < len(a) else -1
            out[6, row, place] = b[start] if start + end < len(b) else -1
    return out
