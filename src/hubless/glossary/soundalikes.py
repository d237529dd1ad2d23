"""Translate by sound: romanised names, loans, cognates and identical strings."""

import re
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from scipy import sparse

from hubless.glossary.parts import STEM
from hubless.languages.sounds import KATAKANA, likeness, loan_key, scientific_key, spelling_key
from hubless.ranking.sets import best_overlaps, set_rows
from hubless.ranking.shortlist import merge_candidates, sparse_pair_dots
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import unit_sparse_rows

LOANS_COMPARED, LOANS_KEPT = 20, 4
VOWEL = re.compile("[aeiou]")
UNVOICED = str.maketrans("gzjdbpf", "kssthhh")


class Sounds:
    """Both sides' terms as they are read, and each source's `candidates` by sound."""

    def __init__(self, source: Catalogue, target: Catalogue) -> None:
        sides = source, target
        self.spellings = [_joined(spelling_key, side.readings) for side in sides]
        self.katakana = [np.array([bool(KATAKANA.fullmatch(k)) for k in s.keys]) for s in sides]
        # A term that is not in katakana can only be the source of a loan on the other side.
        borrowable = [
            [
                reading * bool(wanted)
                for reading, wanted in zip(side.readings, own | other.any(), strict=True)
            ]
            for side, own, other in zip(sides, self.katakana, self.katakana[::-1], strict=True)
        ]
        self.loans = [[_joined(k, side) for side in borrowable] for k in (loan_key, scientific_key)]
        self.lengths = np.log1p([*map(len, self.spellings[0])], dtype=np.float32)
        words = [[_word_sounds(reading) for reading in side.readings] for side in sides]
        self.words = _common_rows(*words)
        wholes = [[_whole_sounds(spelling) for spelling in side] for side in self.spellings]
        self.candidates = merge_candidates(
            best_overlaps(*self.words, least=0.6, size=3),
            best_overlaps(*_common_rows(*wholes), least=0.3, size=6),
            self._nearest_loans(),
        )

    def _nearest_loans(self) -> np.ndarray:
        """Between katakana on either side and what is not katakana on the other."""
        sources, targets = (
            [
                [(in_katakana == bool(side), variant) for key in keys for variant in _blurred(key)]
                for in_katakana, *keys in zip(
                    self.katakana[side].tolist(), *(keys[side] for keys in self.loans), strict=True
                )
            ]
            for side in (0, 1)
        )
        found = best_overlaps(*_common_rows(sources, targets), least=0, size=LOANS_COMPARED)
        scores = self._loans(np.arange(len(found)), found)
        best = np.argsort(-scores, axis=1, kind="stable")[:, :LOANS_KEPT]
        return np.take_along_axis(np.where(scores >= 0.7, found, -1), best, axis=1)

    def _loans(self, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        mixed = self.katakana[0][queries, None] != self.katakana[1][candidates]
        mixed_only = np.where(mixed, candidates, -1)
        return np.maximum(*(_alike(keys, queries, mixed_only) for keys in self.loans))

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> dict[str, np.ndarray]:
        spelling = _alike(self.spellings, queries, candidates)
        length = self.lengths[queries, None]  # short words sound alike by chance
        return {
            "same sound": spelling == 1,
            "similar sound": (spelling - 0.6).clip(0) * 2.5 * length,
            "loan": (self._loans(queries, candidates) - 0.5).clip(0) * 2 * length,
            "katakana": self.katakana[0][queries, None] != self.katakana[1][candidates],
            "sound of words": sparse_pair_dots(self.words[0][queries], self.words[1], candidates),
        }


def _alike(keys: list[np.ndarray], queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    rows, places = np.nonzero(candidates >= 0)
    scores = np.zeros(candidates.shape, np.float32)
    scores[rows, places] = likeness(keys[0][queries[rows]], keys[1][candidates[rows, places]])
    return scores


def _blurred(key: str) -> list[str]:
    """Strings that two loans share if they differ in a letter, or in vowels and a consonant."""
    consonants = VOWEL.sub("", key).upper()
    return [word[:i] + word[i + 1 :] for word in (key, consonants) for i in range(len(word) + 1)]


def _joined(key: Callable[[str], str], readings: Sequence[Sequence[str]]) -> np.ndarray:
    return np.array(["".join(map(key, reading)) for reading in readings], object)


def _word_sounds(reading: Sequence[str]) -> list[str]:
    return [key for word in reading for part in word.split("-") if (key := spelling_key(part))]


def _whole_sounds(spelling: str) -> list[str]:
    """Keys that survive voicing (kawa, gawa) and another ending (universite, university)."""
    return [
        spelling,
        f"{spelling.translate(UNVOICED)}*",
        f"{spelling[: max(STEM, len(spelling) - 2)]}~",
    ]


def _common_rows(
    sources: Sequence[Sequence[Hashable]], targets: Sequence[Sequence[Hashable]]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    rows = unit_sparse_rows(set_rows([*sources, *targets]))
    return rows[: len(sources)], rows[len(sources) :]
