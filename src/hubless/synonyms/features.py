"""Describe each shortlisted pair of terms by the features that the reranker weighs."""

import numpy as np
from scipy import sparse

from hubless.ranking.shortlist import pair_dots, sparse_pair_dots
from hubless.synonyms.spelling import Difference, Sequences
from hubless.synonyms.vocabulary import Vocabulary

Features = dict[str, np.ndarray]

MANY_TERMS = 50_000


class Pairs:
    """A block of queries with their candidates. Features are scaled to keep weights near 1."""

    def __init__(self, vocabulary: Vocabulary, queries: np.ndarray) -> None:
        self.vocabulary, self.evidence = vocabulary, vocabulary.evidence
        self.queries = queries[:, None]
        self.candidates = self.evidence.candidates[queries].astype(np.int64)
        self.context = self._cosines(self.evidence.contexts)
        self.letters, self.words = map(self._compare, (vocabulary.letters, vocabulary.words))
        self.length = np.minimum(*self._of(vocabulary.letters.lengths))
        self.name = np.maximum(*self._of(vocabulary.name))
        self.same_class = self._cosines(vocabulary.classes)
        self.shared = self._overlaps(vocabulary.pieces)
        self.kanji, self.latin = self._both(vocabulary.kanji), self._both(vocabulary.latin)
        self.same = {
            kind: np.equal(*self._of(keys)) & (keys[self.queries] >= 0)
            for kind, keys in self.evidence.variants.items()
        }
        self.variant = self.same["sound"] | self.same["loan"]

    def features(self) -> Features:
        """Each by queries and places, or by queries alone."""
        likeness = self._usage() | self._traits() | self._spelling() | self._variants()
        return likeness | self._parts() | self._sisters() | self._patterns()

    def _usage(self) -> Features:
        """Synonyms are used alike, and each is among the other's nearest."""
        vocabulary, context = self.vocabulary, self.context
        rank, reverse_rank = (
            np.log1p((nearest > context[..., None] + 1e-5).sum(axis=-1))
            for nearest in self._of(self.evidence.nearest)
        )
        skipgram = self._cosines(self.evidence.skipgram)
        return {
            **{name: 5 * self._cosines(view) for name, view in vocabulary.views.items()},
            "context squared": 5 * context * abs(context),
            "skip-gram": 5 * np.where(self._both(vocabulary.has_vector), skipgram, 0.7 * context),
            "rank": rank,
            "reverse rank": reverse_rank,
            "hubness": 5 * vocabulary.hubness[self.candidates],
        }

    def _traits(self) -> Features:
        """Names, compounds and fragments have synonyms less often than ordinary words."""
        vocabulary = self.vocabulary
        traits = {
            "frequency": vocabulary.terms.frequency,
            "spread": vocabulary.terms.spread,
            "name": vocabulary.name,
            "compound": vocabulary.compound,
        }
        return {
            "constant": np.ones(1),
            # Among few terms, the nearest is near for want of a better one.
            "few terms": np.log([max(1, MANY_TERMS / len(vocabulary.terms))]) / 2,
            **{f"word's {name}": values[self.queries] for name, values in traits.items()},
            **{name: values[self.candidates] for name, values in traits.items()},
            "fragment": vocabulary.terms.whole_share[self.candidates] < 0.1,
            "same class": 2 * self.same_class,
            "both names": self._both(vocabulary.name),
            "both compounds": self._both(vocabulary.compound),
        }

    def _spelling(self) -> Features:
        vocabulary, letters = self.vocabulary, self.letters
        meaning = 5 * self._cosines(self.evidence.pieces)
        gapped = (letters.shorter_rest > 0) | (letters.start > 0) & (letters.end > 0)
        return {
            "both in kanji": self.kanji,
            "one in katakana": np.not_equal(*self._of(vocabulary.katakana)),
            "one in Latin letters": np.not_equal(*self._of(vocabulary.latin)),
            "meaning of pieces": meaning,
            "meaning of kanji": meaning * self.kanji,
            "shared pieces": self.shared,
            "same start": letters.start / self.length,
            "same start and class": letters.start / self.length * self.same_class,
            "same stem": self.latin
            & (letters.start >= 4)
            & (self.words.start == 0)
            & ~self.variant,
            "same end": letters.end / self.length,
            "one letter": self.length == 1,
            "contraction": letters.within & gapped & (self.length > 1),
        }

    def _variants(self) -> Features:
        sound, loan = self.same["sound"], self.same["loan"]
        return {
            "same sound": sound,
            "same sound, in kanji": sound & self.kanji,
            "same sound, shared pieces": sound * self.shared,
            "same sound, by length": sound * np.log(self.length),
            "same loan, by length": (loan & ~self.latin) * np.log(self.length),
            "same loan, Latin": loan & self.latin,
            "same kanji": self.same["kanji"],
            "initials": self.same["initials"] & np.not_equal(*self._of(self.vocabulary.compound)),
        }

    def _parts(self) -> Features:
        """A part of a compound is mostly a broader term, unless it is the compound's short form."""
        vocabulary, letters, counts = self.vocabulary, self.letters, self.vocabulary.terms.counts
        part = (self.words.shorter_rest == 0) & ~self.variant
        shortened = np.greater(*self._of(vocabulary.letters.lengths))
        short = np.where(shortened, self.candidates, self.queries)
        long = np.where(shortened, self.queries, self.candidates)
        in_compounds = counts[short] * (1 - vocabulary.terms.whole_share[short])
        ending = (letters.shorter_rest == 0) & (letters.start == 0) & ~self.variant
        return {
            "part": part,
            "part, context": 3 * part * self.context,
            "part, Latin": part & self.latin,
            "part, end": part & ending,
            "part, romanised name": part * vocabulary.romanised[long] * self.name,
            "part, name": part * self.name,
            "part, end of a name": (part & ending & ~self.latin) * self.name,
            "part, of this alone": part * counts[long] / np.maximum(in_compounds, counts[long]),
            "part, standing alone": part * np.sqrt(vocabulary.terms.whole_share[short]),
            "part, commoner": part * np.log(counts[short] / counts[long]),
            "prefixed": ending & (letters.longer_rest <= np.where(self.latin, 5, 1)),
        }

    def _sisters(self) -> Features:
        """Terms that differ in one piece are synonyms only if the two pieces are."""
        vocabulary, letters, words = self.vocabulary, self.letters, self.words
        sister = (words.shorter_rest > 0) & (words.start + words.end > 0) & ~self.variant
        ours, theirs = vocabulary.row_of_word[words.ours], vocabulary.row_of_word[words.theirs]
        swapped = sister & (ours >= 0) & (theirs >= 0)
        numerals, negates = self._of(vocabulary.numerals), self._of(vocabulary.negates)

        def swap_cosines(space: np.ndarray) -> np.ndarray:
            cosines = np.zeros(swapped.shape, np.float32)
            cosines[swapped] = np.einsum("ij,ij->i", space[ours[swapped]], space[theirs[swapped]])
            return cosines

        def contrasted(swaps: sparse.csr_array, difference: Difference) -> np.ndarray:
            *_, ours, theirs = difference
            return np.log1p(_entries(swaps, ours, theirs, ours > 0))

        return {
            "sister": sister,
            "sister, name": sister * self.name,
            "swap, context": 3 * swap_cosines(self.evidence.contexts),
            "swap, pieces": 3 * swap_cosines(self.evidence.pieces),
            "contrasted letters": contrasted(vocabulary.contrasted_letters, letters),
            "contrasted words": contrasted(vocabulary.contrasted_words, words),
            "negation": (negates[0] == self.candidates) | (negates[1] == self.queries),
            "other number": np.not_equal(*numerals) & (np.minimum(*numerals) >= 0) & ~self.variant,
        }

    def _patterns(self) -> Features:
        """A gloss marks a synonym. Antonyms and sister terms are joined, and share sentences."""
        rarer = np.minimum(*self._of(self.vocabulary.terms.counts))
        links = {
            name: _entries(counts, self.queries, self.candidates, self.candidates >= 0)
            for name, counts in self.evidence.links.items()
        }
        apart = self.letters.shorter_rest > 0  # a term shares every sentence with its own parts
        together = np.sqrt(self._overlaps(self.evidence.sentences)) * apart
        return {
            **{name: 3 * np.sqrt(links[name] / rarer) for name in ("either", "glossed", "renamed")},
            "ever glossed": links["glossed"] > 0,
            "ever joined": links["joined"] > 0,
            "same sentences": 3 * together,
            "same sentences, context": 5 * together * self.context,
        }

    def _of(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return values[self.queries], values[self.candidates]

    def _both(self, values: np.ndarray) -> np.ndarray:
        return np.multiply(*self._of(values))

    def _cosines(self, space: np.ndarray) -> np.ndarray:
        return pair_dots(space[self.queries[:, 0]], space, self.candidates)

    def _overlaps(self, rows: sparse.csr_array) -> np.ndarray:
        return sparse_pair_dots(rows[self.queries[:, 0]], rows, self.candidates)

    def _compare(self, sequences: Sequences) -> Difference:
        left = self.queries.repeat(self.candidates.shape[1])
        flat = sequences.compare(left, self.candidates.ravel())
        return Difference(*(values.reshape(self.candidates.shape) for values in flat))


def _entries(
    matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """The matrix's entries at the wanted places, and 0 at the others."""
    values = np.zeros(wanted.shape, np.float32)
    if wanted.any():
        values[wanted] = matrix[np.broadcast_to(rows, wanted.shape)[wanted], columns[wanted]]
    return values
