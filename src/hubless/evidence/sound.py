"""Translate by sound: romanised names, loans, cognates and identical strings."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from hubless.evidence import Evidence, Features
from hubless.languages.language import STEM
from hubless.languages.sounds import KATAKANA, loan_key, scientific_key, spelling_key
from hubless.languages.sounds import likeness as similarity
from hubless.ranking.sets import best_overlaps, set_rows
from hubless.ranking.shortlist import best_first, merge_candidates
from hubless.vectors.svd import unit_sparse_rows

NAMES_KEPT = 5
LOANS_COMPARED, LOANS_KEPT = 16, 3
LONGEST_LOAN = 3  # words
PLAUSIBLE_LOAN, SURE_LOAN = 0.7, 0.8  # likeness
CHANCE_LIKENESS, CHANCE_SHARE, CHANCE_LOAN = 0.6, 0.7, 0.5  # that unrelated words reach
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


class Spoken:
    """One side's terms as they are read."""

    def __init__(self, terms: Terms, other: Terms) -> None:
        self.katakana = np.array([bool(KATAKANA.fullmatch(key)) for key in terms.keys], bool)
        self.spellings = _joined(spelling_key, terms.readings)
        self.lengths = np.array([*map(len, self.spellings)], np.float32)
        lends = any(map(KATAKANA.fullmatch, other.keys))
        loans = [
            reading if borrowed or (lends and _may_lend(reading)) else []
            for reading, borrowed in zip(terms.readings, self.katakana, strict=True)
        ]
        # Read as English and letter by letter; "" for a term that can be no loan and lend none.
        self.loans = [_joined(loan_key, loans), _joined(scientific_key, loans)]

    def loan_variants(self, *, is_target: bool) -> list[list[Hashable]]:
        """A loan is in katakana on one side only, so that flag is turned round for the targets."""
        terms = zip((self.katakana != is_target).tolist(), *self.loans, strict=True)
        return [[(flag, variant) for variant in _loan_variants(keys)] for flag, *keys in terms]


class Sound(Evidence):
    def __init__(self, source: Terms, target: Terms) -> None:
        self.source, self.target = ours, theirs = Spoken(source, target), Spoken(target, source)
        spelt = ([*map(_name_variants, side.spellings)] for side in (ours, theirs))
        names = _sharing(*spelt, size=NAMES_KEPT)
        variants = ours.loan_variants(is_target=False), theirs.loan_variants(is_target=True)
        loans = _sharing(*variants, size=LOANS_COMPARED)
        likeness = self._loan_likeness(np.arange(len(loans)), loans)
        loans = best_first(np.where(likeness >= PLAUSIBLE_LOAN, loans, -1), likeness, LOANS_KEPT)
        self.proposed = merge_candidates(names, loans)

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        own, other = self.source.lengths[queries, None], self.target.lengths[candidates]
        shared = self._shared_letters(queries, candidates)
        likeness = 2 * shared / (own + other).clip(1)
        loan = self._loan_likeness(queries, candidates)
        weight = np.log1p(np.minimum(own, other))
        return {
            "same sound": likeness == 1,
            "similar sound": _above(CHANCE_LIKENESS, likeness) * weight,
            "source sounds in target": _above(CHANCE_SHARE, shared / own.clip(1)) * weight,
            "target sounds in source": _above(CHANCE_SHARE, shared / other.clip(1)) * weight,
            "loan": _above(CHANCE_LOAN, loan) * weight,
            "surely a loan": _above(SURE_LOAN, loan),
            "katakana": self.source.katakana[queries, None] != self.target.katakana[candidates],
        }

    def reasons(self, features: Features) -> Features:
        return {"sounds the same": features["same sound"] | (features["surely a loan"] > 0)}

    def sure_pairs(self) -> np.ndarray:
        """The rows of (source, target) that sound too alike for chance."""
        queries = np.arange(len(self.proposed))
        loan = self._loan_likeness(queries, self.proposed)
        sure = (loan >= SURE_LOAN) & (loan == loan.max(axis=1, keepdims=True))
        sure |= self.source.spellings[:, None] == self.target.spellings[self.proposed]
        sure &= (self.proposed >= 0) & (self.source.lengths[:, None] >= SHORTEST_SURE)
        return np.column_stack([sure.nonzero()[0], self.proposed[sure]])

    def _shared_letters(self, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        rows, places = np.nonzero(candidates >= 0)
        shared = np.zeros(candidates.shape, np.float32)
        ours, theirs = queries[rows], candidates[rows, places]
        pairs = self.source.spellings[ours], self.target.spellings[theirs]
        shared[rows, places] = cpdist(*pairs, scorer=LCSseq.similarity)
        return shared

    def _loan_likeness(self, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        mixed = self.source.katakana[queries, None] != self.target.katakana[candidates]
        rows, places = np.nonzero(mixed & (candidates >= 0))
        likeness = np.zeros(candidates.shape, np.float32)
        ours, theirs = queries[rows], candidates[rows, places]
        readings = zip(self.source.loans, self.target.loans, strict=True)
        likeness[rows, places] = np.maximum(*(similarity(s[ours], t[theirs]) for s, t in readings))
        return likeness


def _joined(key: Callable[[str], str], terms: Readings) -> np.ndarray:
    return np.array(["".join(map(key, reading)) for reading in terms], object)


def _may_lend(reading: Sequence[str]) -> bool:
    return len(reading) <= LONGEST_LOAN and not KATAKANA.search("".join(reading))


def _above(floor: float, likeness: np.ndarray) -> np.ndarray:
    """From 0 at the floor, which chance reaches, to 1 for a full match."""
    return (likeness - floor).clip(0) / (1 - floor)


def _name_variants(spelling: str) -> list[str]:
    """Keys that survive voicing (kawa, gawa) and another ending (universite, university)."""
    stem = spelling[: max(STEM, len(spelling) - 2)]
    return [spelling, f"{spelling.translate(UNVOICED)}*", f"{stem}~"] if spelling else []


def _loan_variants(keys: Sequence[str]) -> list[str]:
    """Strings that two loans share if they differ in vowels and one consonant."""
    skeletons = dict.fromkeys(VOWEL.sub("", key).upper() for key in keys if key)
    gapped = (word[:i] + word[i + 1 :] for word in skeletons for i in range(len(word) + 1))
    return [*filter(None, keys), *gapped]


def _sharing(*sides: Sequence[Sequence[Hashable]], size: int) -> np.ndarray:
    """For each source, the targets that have most of its variants."""
    sources, targets = sides
    rows = unit_sparse_rows(set_rows([*sources, *targets]))
    return best_overlaps(rows[: len(sources)], rows[len(sources) :], size)
