"""What is known of each single term, laid out for comparing terms in pairs."""

import numpy as np
from scipy import sparse

from hubless.languages.language import KANJI, pieces
from hubless.languages.sounds import KATAKANA
from hubless.languages.tokens import Pos
from hubless.ranking.sets import set_rows
from hubless.synonyms.evidence import Evidence
from hubless.synonyms.spaces import flatten
from hubless.synonyms.spelling import (
    NEGATION,
    NUMERAL,
    ROMANISED,
    Sequences,
    numbered,
)
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import unit_sparse_rows

HUB_NEIGHBOURS = 10
CLASSES = [
    [Pos.NOUN, Pos.ADVERBIAL_NOUN],
    [Pos.NAME],
    [Pos.VERBAL_NOUN],
    [Pos.ADJECTIVAL_NOUN, Pos.ADJECTIVE],
    [Pos.VERB],
    [Pos.ADVERB],
    [Pos.SUFFIX, Pos.COUNTER],
]


class Vocabulary:
    def __init__(self, terms: Catalogue, evidence: Evidence) -> None:
        self.terms, self.evidence = terms, evidence
        self.views = {
            name: flatten(evidence.views[name], 1) for name in ("wide", "narrow", "grammar")
        }
        self.has_vector = np.count_nonzero(evidence.skipgram, axis=1) > 0
        self.hubness = evidence.nearest[:, :HUB_NEIGHBOURS].mean(axis=1)
        self.classes = np.sqrt(np.column_stack([*map(terms.share, CLASSES)]), dtype=np.float32)

        self.kanji = np.array([bool(KANJI.search(key)) for key in terms.keys])
        self.katakana = np.array([bool(KATAKANA.fullmatch(key)) for key in terms.keys])
        self.latin = np.array([key.isascii() for key in terms.keys])
        self.romanised = np.array([bool(ROMANISED.search(name)) for name in terms.names])
        self.numerals = numbered("".join(NUMERAL.findall(key)) for key in terms.keys)
        self.negates = np.array([terms.row.get(NEGATION.sub("", key), -1) for key in terms.keys])
        self.pieces = set_rows(map(pieces, terms.words))
        self.pieces.data *= np.log((len(terms) + 1) / self.pieces.sum(axis=0))[self.pieces.indices]
        unit_sparse_rows(self.pieces)

        self.letters, self.words = Sequences(terms.keys), Sequences(terms.words)
        self.compound = self.words.lengths > 1
        self.row_of_word = np.array([terms.row.get(word, -1) for word in self.words.items])
        first_words = self.row_of_word[self.words.numbers[self.words.starts]]
        name = terms.share([Pos.NAME])
        self.name = np.maximum(name, name[first_words] * (first_words >= 0))
        self.contrasted_letters = _swaps(self.letters, evidence.links["joined"])
        self.contrasted_words = _swaps(self.words, evidence.links["joined"])


def _swaps(sequences: Sequences, joined: sparse.csr_array) -> sparse.csr_array:
    """For two letters or words, how many joined terms differ in just them, as in 上流と下流."""
    *_, ours, theirs = sequences.compare(*joined.nonzero())
    return sparse.csr_array((ours > 0, (ours, theirs)), (len(sequences.items),) * 2, np.float32)
