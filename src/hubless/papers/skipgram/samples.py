"""Synonym pairs and as many other pairs, dealt into folds. A pair is a row of two word ids."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

SVM_FOLDS = 10
SWAP_ATTEMPTS = 100


class LabelledPairs(NamedTuple):
    pairs: np.ndarray
    labels: np.ndarray  # true for synonyms
    folds: np.ndarray

    def joined(self, vectors: np.ndarray) -> np.ndarray:
        return np.hstack(vectors[self.pairs.T])

    def cosine(self, vectors: np.ndarray) -> np.ndarray:
        """A matrix of one column."""
        return np.prod(vectors[self.pairs], axis=1).sum(axis=1, keepdims=True)


Contrast = tuple[np.ndarray, np.ndarray]
"""Synonym pairs, and as many that are not."""


class Sampler:
    """Draws examples. No negative is a known pair, in either order, or a word with itself."""

    def __init__(self, synonyms: np.ndarray, words: int, seed: int) -> None:
        self.synonyms, self.words = synonyms, words
        self.known = set(map(frozenset, synonyms.tolist()))
        self.random = np.random.default_rng(seed)

    def unrelated(self, first: int, second: int) -> bool:
        return first != second and frozenset((first, second)) not in self.known

    def random_negatives(self, synonyms: np.ndarray, pool: np.ndarray) -> Contrast:
        """Distinct pairs of the pool's words. If too few exist, the synonyms are cut to match."""
        possible = len(pool) * (len(pool) - 1) // 2
        # Pairs i > j are numbered i (i - 1) / 2 + j. At most half of those drawn are synonyms.
        numbers = self.random.choice(possible, min(possible, 2 * len(synonyms)), replace=False)
        i = ((1 + np.sqrt(1 + 8 * numbers)) // 2).astype(int)
        drawn = pool[np.column_stack([i, numbers - i * (i - 1) // 2])]
        usable = np.array([self.unrelated(*pair) for pair in drawn.tolist()], bool)
        negatives = self.random.permuted(drawn[usable][: len(synonyms)], axis=1)
        return synonyms[: len(negatives)], negatives

    def repaired_negatives(self, synonyms: np.ndarray) -> Contrast:
        """The synonyms with their second words swapped about, so that no word alone is a clue.

        A pair that finds none to swap with is left out on both sides.
        """
        firsts, seconds = synonyms.T.tolist()
        swapped = np.zeros(len(synonyms), bool)
        for i in range(len(synonyms)):
            if swapped[i]:
                continue
            for j in self.random.integers(len(synonyms), size=SWAP_ATTEMPTS):
                if self.unrelated(firsts[i], seconds[j]) and self.unrelated(firsts[j], seconds[i]):
                    seconds[i], seconds[j] = seconds[j], seconds[i]
                    swapped[[i, j]] = True
                    break
        return synonyms[swapped], np.array([firsts, seconds], int).T[swapped]

    def in_random_folds(self, contrast: Contrast) -> LabelledPairs:
        """Each fold holds as many synonyms as other pairs."""
        synonyms, others = (self.random.permutation(pairs) for pairs in contrast)
        return in_folds(
            [(synonyms[fold::SVM_FOLDS], others[fold::SVM_FOLDS]) for fold in range(SVM_FOLDS)]
        )

    def word_groups(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The vocabulary parted into folds: for each, the synonym pairs inside it, and its words.

        Synonyms chain into components that can outgrow a fold. So the words are lined up, component
        by component and breadth first within each, and the line is cut into equal shares of the
        pairs. Pairs that span a cut belong to no fold.
        """
        ends = (self.synonyms.ravel(), self.synonyms[:, ::-1].ravel())
        graph = csr_array((np.ones(self.synonyms.size), ends), shape=(self.words, self.words))
        count, component = connected_components(graph, directed=False)
        degree = np.diff(graph.indptr)
        paired = np.flatnonzero(degree)
        line = paired[reverse_cuthill_mckee(graph[paired][:, paired], symmetric_mode=True)]
        line = line[np.argsort(self.random.permutation(count)[component[line]], kind="stable")]

        fold_of = self.random.integers(SVM_FOLDS, size=self.words)
        fold_of[line] = (np.cumsum(degree[line]) - 1) * SVM_FOLDS // degree.sum()
        for fold in range(SVM_FOLDS):
            inside = fold_of == fold
            yield self.synonyms[inside[self.synonyms].all(axis=1)], np.flatnonzero(inside)


def in_folds(contrasts: list[Contrast]) -> LabelledPairs:
    """A fold for each contrast."""
    sizes = [len(synonyms) for synonyms, _ in contrasts]
    pairs = np.concatenate([contrast[side] for side in (0, 1) for contrast in contrasts])
    labels = np.repeat([True, False], sum(sizes))
    return LabelledPairs(pairs, labels, np.tile(np.repeat(np.arange(len(sizes)), sizes), 2))
