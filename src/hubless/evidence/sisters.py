"""Terms that are near kin and no synonyms: broader terms, sisters and opposites."""

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence, Features
from hubless.evidence.pairs import Difference, Pairs, Sequences, numbered
from hubless.languages import language_for
from hubless.ranking.shortlist import entries
from hubless.terms.catalogue import Catalogue


class Sisters(Evidence):
    def __init__(self, terms: Catalogue, contexts: np.ndarray, joined: sparse.csr_array) -> None:
        """`joined` counts "A and B", which is how a text sets two things against each other."""
        language = language_for(terms.language)
        self.letters, self.words = Sequences(terms.keys), Sequences(terms.words)
        self.contexts = contexts
        self.row_of_word = np.array([*(terms.row.get(word, -1) for word in self.words.items), -1])
        self.counts = terms.counts.clip(1)
        self.in_compounds = self.counts - terms.whole
        self.numerals = numbered("".join(language.numeral.findall(key)) for key in terms.keys)
        self.unnegated = numbered(language.negation.sub("", key) for key in terms.keys)
        ours, theirs = joined.nonzero()
        contrasts = Pairs(ours, theirs[:, None])
        self.contrasted_letters = _count_swaps(contrasts, self.letters)
        self.contrasted_words = _count_swaps(contrasts, self.words)

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        pairs = Pairs(queries, candidates)
        letters, words = pairs.difference(self.letters), pairs.difference(self.words)
        # A part of a compound is a broader term, unless it serves as that compound's short form.
        part = words.shorter_rest == 0
        short, long = pairs.by_length(self.words.lengths)
        own_share = self.counts[long] / np.maximum(self.in_compounds[short], self.counts[long])
        return {
            "part": part,
            "part, at the end": part & (words.start == 0),
            "part, of this alone": part * own_share,
            "part, commoner": part * np.log(self.counts[short] / self.counts[long]),
            "sister": ~part & (words.start + words.end > 0),
            "sister, context of the swap": self._swap_cosines(words),
            "contrasted letters": _how_often(self.contrasted_letters, letters),
            "contrasted words": _how_often(self.contrasted_words, words),
            "negation": pairs.share(self.unnegated),
            "other number": pairs.differ(self.numerals),
        }

    def _swap_cosines(self, words: Difference) -> np.ndarray:
        """Terms that differ in one word are synonyms only if those two words are."""
        ours, theirs = self.row_of_word[words.swapped], self.row_of_word[words.swapped_for]
        known, cosines = (ours >= 0) & (theirs >= 0), np.zeros(ours.shape, np.float32)
        cosines[known] = Pairs(ours[known], theirs[known, None]).cosines(self.contexts)[:, 0]
        return cosines


def _count_swaps(pairs: Pairs, terms: Sequences) -> sparse.csr_array:
    """For two letters or words, how many pairs differ in just them, as 上流 and 下流 do."""
    difference = pairs.difference(terms)
    found = difference.swapped >= 0
    places = difference.swapped[found], difference.swapped_for[found]
    return sparse.csr_array((np.ones(found.sum()), places), shape=(len(terms.items),) * 2)


def _how_often(swaps: sparse.csr_array, difference: Difference) -> np.ndarray:
    return np.log1p(entries(swaps, difference.swapped, difference.swapped_for))
