"""Translate by sound: romanised names, loans, cognates and identical strings."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from hubless.evidence import Evidence, Features
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.languages.language import STEM
from hubless.languages.sounds import (
    KATAKANA,
    loan_key,
    scientific_key,
    spelling_key,
)
from hubless.languages.sounds import likeness as similarity
from hubless.ranking.sets import best_overlaps, set_rows
from hubless.ranking.shortlist import merge_candidates
from hubless.vectors.svd import unit_sparse_rows

NAMES_KEPT = 5
LOANS_COMPARED, LOANS_KEPT = 16, 3
LONGEST_LOAN = 3  # words
PLAUSIBLE_LOAN, SURE_LOAN = 0.7, 0.8  # likeness
SHORTEST_SURE = 4  # letters; shorter words sound alike by chance
VOWEL = re.compile("[aeiou]")
UNVOICED = str.maketrans("gzjdbpf", "kssthhh")

Readings = Sequence[Sequence[str]]  # of each word of each term


class Terms(Protocol):
    """A catalogue, or a text's single words."""

    @property
    def keys(self) -> list[str]: ...
    @property
    def readings(self) -> Readings: ...


class Spoken(NamedTuple):
    """One side's terms as they are read."""

    spellings: list[str]
    katakana: list[bool]
    as_english: list[str]  # as loans, or "" for a term that can be no loan and lend none
    by_letter: list[str]


class Sound(Evidence):
    def __init__(self, source: Spoken, target: Spoken, proposed: np.ndarray | None = None) -> None:
        self.sides = source, target
        self.spellings, katakana, *self.loans = (
            [np.array(side, object) for side in field] for field in zip(source, target, strict=True)
        )
        self.katakana = [side.astype(bool) for side in katakana]
        self.lengths = [np.array([*map(len, side)], np.float32) for side in self.spellings]
        self.proposed = self._search() if proposed is None else proposed

    @classmethod
    def between(cls, source: Terms, target: Terms) -> "Sound":
        katakana = [
            [bool(KATAKANA.fullmatch(key)) for key in side.keys] for side in (source, target)
        ]
        return cls(
            _spoken(source.readings, katakana[0], any(katakana[1])),
            _spoken(target.readings, katakana[1], any(katakana[0])),
        )

    def save(self, path: StrPath) -> None:
        write_json(path, [*self.sides, " ".join(map(str, self.proposed.ravel().tolist()))])

    @classmethod
    def load(cls, path: StrPath) -> "Sound":
        source, target, numbers = read_json(path)
        proposed = np.fromstring(numbers, int, sep=" ").reshape(-1, NAMES_KEPT + LOANS_KEPT)
        return cls(Spoken(*source), Spoken(*target), proposed)

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        own, other = self.lengths[0][queries, None], self.lengths[1][candidates]
        shared = _shared_letters(self.spellings, queries, candidates)
        likeness = 2 * shared / (own + other).clip(1)
        loan = self._loan_likeness(queries, candidates)
        weight = np.log1p(np.minimum(own, other))
        return {
            "same sound": likeness == 1,
            "similar sound": _above(0.6, likeness) * weight,
            "source sounds in target": _above(0.7, shared / own.clip(1)) * weight,
            "target sounds in source": _above(0.7, shared / other.clip(1)) * weight,
            "loan": _above(0.5, loan) * weight,
            "surely a loan": _above(SURE_LOAN, loan),
            "katakana": self.katakana[0][queries, None] != self.katakana[1][candidates],
        }

    def reasons(self, features: Features) -> Features:
        return {"sounds the same": features["same sound"] | (features["surely a loan"] > 0)}

    def sure_pairs(self) -> np.ndarray:
        """The rows of (source, target) that sound too alike for chance."""
        queries = np.arange(len(self.proposed))
        loan = self._loan_likeness(queries, self.proposed)
        sure = (loan >= SURE_LOAN) & (loan == loan.max(axis=1, keepdims=True))
        sure |= self.spellings[0][:, None] == self.spellings[1][self.proposed]
        sure &= (self.proposed >= 0) & (self.lengths[0][:, None] >= SHORTEST_SURE)
        return np.column_stack([sure.nonzero()[0], self.proposed[sure]])

    def _search(self) -> np.ndarray:
        sources, targets = ([*map(_name_variants, side)] for side in self.spellings)
        names = _sharing(sources, targets, NAMES_KEPT)
        # A loan is in katakana on one side only, so the flag is turned round for the targets.
        source_loans, target_loans = (
            [
                [(in_katakana != is_target, key) for key in _loan_variants(keys)]
                for in_katakana, *keys in zip(*side[1:], strict=True)
            ]
            for is_target, side in enumerate(self.sides)
        )
        found = _sharing(source_loans, target_loans, LOANS_COMPARED)
        likeness = self._loan_likeness(np.arange(len(found)), found)
        best = np.argsort(-likeness, axis=1, kind="stable")[:, :LOANS_KEPT]
        plausible = np.where(likeness >= PLAUSIBLE_LOAN, found, -1)
        return merge_candidates(names, np.take_along_axis(plausible, best, axis=1))

    def _loan_likeness(self, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        mixed = self.katakana[0][queries, None] != self.katakana[1][candidates]
        rows, places = np.nonzero(mixed & (candidates >= 0))
        likeness = np.zeros(candidates.shape, np.float32)
        likeness[rows, places] = np.maximum(
            *(similarity(s[queries[rows]], t[candidates[rows, places]]) for s, t in self.loans)
        )
        return likeness


def _spoken(readings: Readings, katakana: list[bool], lends: bool) -> Spoken:
    def joined(key: Callable[[str], str], terms: Readings) -> list[str]:
        return ["".join(map(key, reading)) for reading in terms]

    loans = [
        reading if borrowed or (lends and _may_lend(reading)) else []
        for reading, borrowed in zip(readings, katakana, strict=True)
    ]
    spellings = joined(spelling_key, readings)
    return Spoken(spellings, katakana, joined(loan_key, loans), joined(scientific_key, loans))


def _may_lend(reading: Sequence[str]) -> bool:
    return len(reading) <= LONGEST_LOAN and not KATAKANA.search("".join(reading))


def _above(floor: float, likeness: np.ndarray) -> np.ndarray:
    """From 0 at the floor, which chance reaches, to 1 for a full match."""
    return (likeness - floor).clip(0) / (1 - floor)


def _shared_letters(
    keys: list[np.ndarray], queries: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    rows, places = np.nonzero(candidates >= 0)
    shared = np.zeros(candidates.shape, np.float32)
    pairs = keys[0][queries[rows]], keys[1][candidates[rows, places]]
    shared[rows, places] = cpdist(*pairs, scorer=LCSseq.similarity)
    return shared


def _name_variants(spelling: str) -> list[str]:
    """Keys that survive voicing (kawa, gawa) and another ending (universite, university)."""
    stem = spelling[: max(STEM, len(spelling) - 2)]
    return [spelling, f"{spelling.translate(UNVOICED)}*", f"{stem}~"] if spelling else []


def _loan_variants(keys: Sequence[str]) -> list[str]:
    """Strings that two loans share if they differ in vowels and one consonant."""
    skeletons = dict.fromkeys(VOWEL.sub("", key).upper() for key in keys if key)
    gapped = (word[:i] + word[i + 1 :] for word in skeletons for i in range(len(word) + 1))
    return [*filter(None, keys), *gapped]


def _sharing(
    sources: Sequence[Sequence[Hashable]], targets: Sequence[Sequence[Hashable]], size: int
) -> np.ndarray:
    rows = unit_sparse_rows(set_rows([*sources, *targets]))
    return best_overlaps(rows[: len(sources)], rows[len(sources) :], 0, size)
