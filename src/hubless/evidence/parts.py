"""Translate a term by its parts, and check that every word on both sides is accounted for.

The known pairs are read as a small translation memory. They show which parts (words, runs of
letters, kanji) go together, also where neither corpus holds the pair.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy import sparse

from hubless.evidence import Evidence, Features
from hubless.languages import language_for
from hubless.languages.language import KANJI, Language
from hubless.ranking.sets import holders_of, search_holders, set_rows
from hubless.ranking.shortlist import (
    Rows,
    best_first,
    distinct_pairs,
    gap_to_best,
    kernel_rows,
    sparse_pair_dots,
)
from hubless.terms.catalogue import Catalogue
from hubless.terms.spans import span_places
from hubless.vectors.svd import unit_sparse_rows

PART = 5  # letters, in a word without kanji
PASSES = 5
BACKGROUND = 10  # imagined pairs, so that among few no part seems to come by chance
CAUTION = 0.5  # imagined pairs in which a part goes with nothing
FIRST_CHANCE, LEAST_CHANCE = 0.1, 0.01
FLATTENING = 0.7  # a power that lets less certain parts count in the search
COMPARED, PROPOSED, MOST_HOLDERS = 60, 16, 600
ACCOUNTED = 0.4  # a worst word's share that is worth telling the reviewer about
MEASURES = ("mean", "worst", "known but missing", "known")


class Makeup:
    """The words of one side's terms, and the parts of those words."""

    def __init__(self, terms: Catalogue, entries: Sequence[str]) -> None:
        """The typed `entries` get rows after the catalogue's."""
        language = language_for(terms.language)
        cut = [
            [word for word in " ".join(words).split() if _is_meaningful(word, language)]
            for words in [*terms.words, *map(language.words, entries)]
        ]
        self.row_of_entry = {entry: row for row, entry in enumerate(entries, len(terms))}
        self.size, self.words = len(terms), set_rows(cut)
        self.word_parts = set_rows(map(_parts, dict.fromkeys(w for words in cut for w in words)))
        self.parts = (self.words @ self.word_parts).sign()
        holders = self.parts[: self.size].sum(axis=0)
        self.rarity = sparse.diags_array(np.log((self.size + 1) / (holders + 1), dtype=np.float32))
        self.profiles = unit_sparse_rows(sparse.csr_array(self.parts[: self.size] @ self.rarity))
        self.holders = holders_of(self.profiles)


def _is_meaningful(word: str, language: Language) -> bool:
    return word[0].isalnum() and word not in language.small_words


def _parts(word: str) -> list[str]:
    if KANJI.search(word):
        return [word, *KANJI.findall(word), *map(str.__add__, word, word[1:])]
    padded = f" {word} "
    starts = range(max(1, len(padded) + 1 - PART))
    return [word, *(padded[start : start + PART] for start in starts)]


class Parts(Evidence):
    def __init__(self, source: Makeup, target: Makeup, memory: sparse.csr_array) -> None:
        """`memory` weighs the pairs of rows that are known or believed."""
        self.source, self.target, pairs = source, target, memory.tocoo()
        ours, theirs = source.parts[pairs.row], target.parts[pairs.col]
        self.forth, back = _learn(ours, theirs, pairs.data)
        # For each source word, over the target's parts: what it predicts, and what predicts it.
        self.predicts = kernel_rows(source.word_parts @ self.forth)
        shares = sparse.diags_array(1 / source.word_parts.sum(axis=1))
        self.predicted_by = kernel_rows(shares @ source.word_parts @ back.T)
        self.known = _known(source, ours.T @ pairs.data), _known(target, theirs.T @ pairs.data)

    def propose(self, queries: np.ndarray) -> np.ndarray:
        expected, target = self._expected(queries), self.target
        rows = kernel_rows(expected)
        found = search_holders(rows, target.holders, target.size, COMPARED, MOST_HOLDERS)
        return best_first(found, sparse_pair_dots(expected, target.profiles, found), PROPOSED)

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        cosine = sparse_pair_dots(self._expected(queries), self.target.profiles, candidates)
        accounts = _account(
            kernel_rows(self.source.words[queries]),
            kernel_rows(self.target.words),
            kernel_rows(self.target.word_parts),
            self.predicts,
            self.predicted_by,
            self.known,
            candidates,
            self.target.parts.shape[1],
        )
        features = {"parts": cosine, "parts, gap to best": gap_to_best(cosine)}
        for side, measures in zip(("source", "target"), accounts, strict=True):
            for name, values in zip(MEASURES, measures, strict=True):
                features[f"{side}'s words, {name}"] = values
        both = np.sqrt(features["source's words, mean"] * features["target's words, mean"])
        return features | {"all words": both, "all words, gap to best": gap_to_best(both)}

    def reasons(self, features: Features) -> Features:
        worst = np.minimum(features["source's words, worst"], features["target's words, worst"])
        return {"its words match, as in other pairs": worst >= ACCOUNTED}

    def _expected(self, queries: np.ndarray) -> sparse.csr_array:
        """The parts that a translation would have, as unit rows."""
        expected = self.source.parts[queries] @ self.forth
        expected.data = expected.data.clip(max=1) ** FLATTENING
        return unit_sparse_rows(sparse.csr_array(expected @ self.target.rarity))


def _known(side: Makeup, pairs_of_part: np.ndarray) -> np.ndarray:
    """From 0 to 1 for each word, by how many of the pairs hold its parts."""
    seen = side.word_parts @ (pairs_of_part / (pairs_of_part + 1))
    return (seen / side.word_parts.sum(axis=1)).astype(np.float32)


def _learn(
    ours: sparse.csr_array, theirs: sparse.csr_array, weights: np.ndarray
) -> list[sparse.csr_array]:
    """For each direction, the chance that a part brings another into the translation.

    Each part of a pair is shared out among the parts that may have brought it, again and again.
    """
    widths = np.diff(theirs.indptr).repeat(np.diff(ours.indptr))
    # A cell for every two parts of a pair; `own` and `other` are their places in the matrices.
    own = np.arange(ours.nnz).repeat(widths)
    firsts = theirs.indptr[:-1].repeat(np.diff(ours.indptr))
    other = span_places(firsts, firsts + widths)[0]
    *parts, link = distinct_pairs(ours.indices[own], theirs.indices[other])
    tables = []
    for causes, effects, cells in (ours, theirs, other), (theirs, ours, own):
        uses = (causes.T @ weights)[parts[0]] + CAUTION
        by_chance = (effects.T @ weights / (weights.sum() + BACKGROUND))[effects.indices]
        weight = weights.repeat(np.diff(effects.indptr))
        chances = np.full(len(uses), FIRST_CHANCE)
        for _ in range(PASSES):
            brought = np.bincount(cells, chances[link], effects.nnz) + by_chance
            chances *= np.bincount(link, (weight / brought)[cells], len(uses)) / uses
        kept = chances >= LEAST_CHANCE
        entries = chances[kept].astype(np.float32), (parts[0][kept], parts[1][kept])
        tables.append(sparse.csr_array(entries, shape=(causes.shape[1], effects.shape[1])))
        parts.reverse()
    return tables


@njit(cache=True, nogil=True)
def _account(
    queries: Rows,
    targets: Rows,
    word_parts: Rows,
    predicts: Rows,
    predicted_by: Rows,
    known: tuple[np.ndarray, np.ndarray],
    candidates: np.ndarray,
    width: int,
) -> np.ndarray:
    """By side, `MEASURES`, query and place: how far the other side accounts for each word."""
    accounts = np.zeros((2, len(MEASURES), *candidates.shape), np.float32)
    most = max(np.diff(queries[0]).max(), np.diff(targets[0]).max())
    expected, causes = np.zeros(width, np.float32), np.zeros((width, most), np.float32)
    ours, theirs = np.zeros(most, np.float32), np.zeros(most, np.float32)
    for query in range(len(candidates)):
        words = _row(queries, query)
        for number, word in enumerate(words):
            _add(predicts, word, expected)
            _add(predicted_by, word, causes[:, number])
        for place, candidate in enumerate(candidates[query]):
            if candidate < 0:
                continue
            other_words, ours[:], theirs[:] = _row(targets, candidate), 0, 0
            for number, word in enumerate(other_words):
                parts = _row(word_parts, word)
                for part in parts:
                    theirs[number] += np.minimum(1, expected[part]) / len(parts)
                    for own in range(len(words)):
                        ours[own] += causes[part, own]
            _measure(ours, words, known[0], accounts[0, :, query, place])
            _measure(theirs, other_words, known[1], accounts[1, :, query, place])
        for word in words:
            for part in _row(predicts, word):
                expected[part] = 0
            for part in _row(predicted_by, word):
                causes[part] = 0
    return accounts


@njit(cache=True, nogil=True)
def _measure(shares: np.ndarray, words: np.ndarray, known: np.ndarray, out: np.ndarray) -> None:
    for number, word in enumerate(words):
        share = np.sqrt(min(1, shares[number]))
        out[0] += share / len(words)
        out[1] = min(out[1], share) if number else share
        out[2] = max(out[2], known[word] * (1 - share))
        out[3] += known[word] / len(words)


@njit(cache=True, nogil=True)
def _row(matrix: Rows, row: int) -> np.ndarray:
    return matrix[1][matrix[0][row] : matrix[0][row + 1]]


@njit(cache=True, nogil=True)
def _add(matrix: Rows, row: int, total: np.ndarray) -> None:
    for entry in range(matrix[0][row], matrix[0][row + 1]):
        total[matrix[1][entry]] += matrix[2][entry]
