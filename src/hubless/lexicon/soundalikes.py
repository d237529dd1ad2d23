"""Translate by sound: romanised names, loans, cognates and identical strings."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy import sparse

from hubless.lexicon.parts import STEM
from hubless.ranking.bags import SCORES_PER_BLOCK, bags, strongest
from hubless.ranking.catalogue import Catalogue
from hubless.ranking.shortlist import best_columns, merge_candidates, sparse_pair_dots
from hubless.ranking.sounds import KATAKANA, likeness, loan_key, scientific_key, spelling_key
from hubless.vectors.svd import unit_sparse_rows

UNVOICED = str.maketrans("gzjdbpf", "kssthhh")


class Sounds:
    """Both sides' terms as they are read, and each source's `candidates` by sound."""

    def __init__(self, source: Catalogue, target: Catalogue) -> None:
        sides = source, target
        self.spellings = [_joined(spelling_key, side) for side in sides]
        self.loans = [[_joined(key, side) for side in sides] for key in (loan_key, scientific_key)]
        self.katakana = [np.array([bool(KATAKANA.fullmatch(k)) for k in s.keys]) for s in sides]
        self.lengths = np.log1p([*map(len, self.spellings[0])], dtype=np.float32)
        words = [[_word_sounds(reading) for reading in side.readings] for side in sides]
        self.words = _common_bags(*words)
        wholes = [[_whole_sounds(spelling) for spelling in side] for side in self.spellings]
        self.candidates = merge_candidates(
            strongest(*self.words, least=0.6, size=3),
            strongest(*_common_bags(*wholes), least=0.3, size=6),
            *(self._nearest_loans(sources, targets, 3) for sources, targets in self.loans),
        )

    def _nearest_loans(self, sources: np.ndarray, targets: np.ndarray, size: int) -> np.ndarray:
        """The nearest loans, between katakana on either side and what is not on the other."""
        found = np.full((len(sources), size), -1)
        for in_katakana in (False, True):
            rows = np.flatnonzero(self.katakana[0] == in_katakana)
            columns = np.flatnonzero(self.katakana[1] != in_katakana)
            step, keys = SCORES_PER_BLOCK // max(1, len(columns)), targets[columns]
            for start in range(0, len(rows) if len(columns) else 0, step):
                block = rows[start : start + step]
                scores = cdist(
                    sources[block], keys, scorer=Indel.normalized_similarity, score_cutoff=0.7
                )
                found[block] = np.append(columns, -1)[best_columns(sparse.coo_array(scores), size)]
        return found

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> dict[str, np.ndarray]:
        rows = np.broadcast_to(queries[:, None], candidates.shape)
        katakana = self.katakana[0][rows] != self.katakana[1][candidates]

        def alike(keys: list[np.ndarray], where: np.ndarray) -> np.ndarray:
            scores = np.zeros(candidates.shape, np.float32)
            scores[where] = likeness(keys[0][rows[where]], keys[1][candidates[where]])
            return scores

        spelling = alike(self.spellings, candidates >= 0)
        loan = np.maximum(*(alike(keys, katakana & (candidates >= 0)) for keys in self.loans))
        length = self.lengths[rows]  # short words sound alike by chance
        return {
            "same sound": spelling == 1,
            "similar sound": (spelling - 0.6).clip(0) * 2.5 * length,
            "loan": (loan - 0.5).clip(0) * 2 * length,
            "katakana": katakana,
            "sound of words": sparse_pair_dots(self.words[0][queries], self.words[1], candidates),
        }


def _joined(key: Callable[[str], str], terms: Catalogue) -> np.ndarray:
    return np.array(["".join(map(key, reading)) for reading in terms.readings], object)


def _word_sounds(reading: Sequence[str]) -> list[str]:
    return [key for word in reading for part in word.split("-") if (key := spelling_key(part))]


def _whole_sounds(spelling: str) -> list[str]:
    """Keys that survive voicing (kawa, gawa) and another ending (universite, university)."""
    return [
        spelling,
        f"{spelling.translate(UNVOICED)}*",
        f"{spelling[: max(STEM, len(spelling) - 2)]}~",
    ]


def _common_bags(
    sources: list[list[str]], targets: list[list[str]]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    rows = unit_sparse_rows(bags(sources + targets))
    return rows[: len(sources)], rows[len(sources) :]
