"""Which terms belong to the corpus's field, and which are general words or fragments."""

from collections.abc import Sequence

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.tokens import CONTENT, END, Pos
from hubless.terms.keyness import WordProfiles
from hubless.terms.mining import FoundTerms
from hubless.terms.spans import Forms
from hubless.terms.units import matching

KEY, VERY_KEY = np.log(10), np.log(100)
HIGHEST_KEYNESS = np.log(150)  # more only shows that a word is rare elsewhere
EVERYDAY = 5e-5  # the share of general text above which lie the commonest 2,000 words
EVERYDAY_PARTICIPLE = 2e-5  # lower, as its share leaves out the verb's other forms
SELDOM, MOSTLY = 0.1, 0.5  # shares of a word's occurrences
RECURRING = 3  # occurrences
LONGEST_TERM = 4  # content words
DOUBT = 3  # what a reason to doubt a term costs it
LEAST_SUPPORT = 6  # for a term of the field
SCRAP = r"""(?x)
    [\W\d]* | .*\ \d+\.[\d.]+ | \d+x\d+\ .*  # numbers, versions and sizes
    | [A-Za-z] | [a-z]{2} | .*\.(\ .*)?  # letters, and abbreviations such as cf.
    | (.*\ )?[Α-ω](\ .*)?  # formulas
    | (?P<heading>.+)\ (?P=heading)  # a heading run into its text
"""
# A long word with capitals or digits inside is taken for a code, until it is met this often.
CODE, ESTABLISHED = r"(?=[!-~]{5,}$).*[^-][A-Z\d_].*", 5


class Termhood:
    """The arrays have a value for each term."""

    def __init__(
        self,
        store: TokenStore,
        terms: FoundTerms,
        forms: Forms,
        names: Sequence[str],
        whole: np.ndarray,
    ) -> None:
        """`whole` says how often each term stands outside a longer one."""
        self.store, self.terms, self.forms, self.whole = store, terms, forms, whole
        self.first, self.last, self.phrase = forms.first, forms.last, forms.is_phrase
        self.profiles, self.counts = WordProfiles(store), terms.counts
        self.content = store.is_any(CONTENT)
        self.content_words = forms.total(self.content)
        self.keyness = self._mean(self.profiles.keyness.clip(max=HIGHEST_KEYNESS))
        self.support = self.keyness + np.log1p(whole)
        # A phrase is fixed if its rarest word is mostly found in it.
        rarest = np.minimum.reduceat(self.profiles.counts[forms.types], forms.offsets[:-1])
        self.fixed = self.phrase & (self.counts >= np.maximum(MOSTLY * rarest, RECURRING))
        function = (store.pos == Pos.FUNCTION).astype(int)
        self.linked = forms.total(function) > function[self.first] + function[self.last]  # A of B
        self.scrap = matching(SCRAP, names) | matching(CODE, names) & (self.counts < ESTABLISHED)
        words = (text[1:] for text in forms.total(" " + np.array(store.keys, object)))
        self.scrap |= matching(language_for(store.language).grammar.commonplace, words)
        self.general = np.where(self.phrase, self._free_phrase(), self._general_word()) | self.scrap

    def score(self) -> np.ndarray:
        """The support, with a point for each sign of a term or a name, less the doubts."""
        counts, capitals = self.counts, self._mean(self.store.capitalised)
        signs = [
            counts > 1,
            self.phrase & (counts > 1),
            self.terms.classes[:, Pos.NAME] / counts,
            self._mean(self.profiles.always_capital) == 1,
        ]
        # A name lends its keyness to whatever it stands beside: EU level.
        doubts = [self.general, self.linked | (capitals > 0) & (capitals < 1)]
        return self.support + np.sum(signs, axis=0) - DOUBT * np.sum(doubts, axis=0)

    def of_field(self) -> np.ndarray:
        fragment = self.whole < np.minimum(SELDOM * self.counts, RECURRING)
        # Each word past a pair makes a chance combination likelier.
        extra_words = (self.content_words - 2).clip(min=0) * ~self.fixed
        support = self.support + self.fixed + (self.counts >= RECURRING) - extra_words
        supported = (support >= LEAST_SUPPORT) & ~(self.general | fragment | self._description())
        return supported | self._label() & ~self.scrap

    def _label(self) -> np.ndarray:
        """A phrase that is also a heading or a label by itself: Bucket Fill, White Balance."""
        found, tokens, pos = self.terms.occurrences.tocoo(), self.store.tokens, self.store.pos
        closes = tokens[found.col + 1] == END
        rows, before = found.row[closes], (found.col - found.data)[closes]
        # What stands before a heading is its number, if anything.
        numbered = (pos[tokens[before]] == Pos.SYMBOL) & (pos[tokens[before - 1]] == Pos.NUMBER)
        alone = np.bincount(rows, numbered | (tokens[before] == END), len(self.phrase)) > 0
        return alone & self.phrase & (pos[self.last] != Pos.NUMBER)

    def _description(self) -> np.ndarray:
        """A term with a plain adjective or verb before it or after: new layer, tool toggles."""
        store, profiles, first = self.store, self.profiles, self.first
        everyday = np.where(store.pos[first] == Pos.VERB, EVERYDAY_PARTICIPLE, EVERYDAY)
        plain = (profiles.general[first] >= everyday) | (profiles.keyness[first] < KEY)
        inflected = np.array([*map(str.__ne__, store.phrase_words, store.folded_surfaces)])
        verb_follows = (inflected & (profiles.noun_share < 1 - SELDOM))[self.last]
        modifier_leads = plain & (profiles.noun_share[first] < MOSTLY)
        return self.phrase & ~self.fixed & (modifier_leads | verb_follows)

    def _general_word(self) -> np.ndarray:
        """An everyday word must be very key, or make compounds: channel does, command does not."""
        profiles, word = self.profiles, self.first
        special = (profiles.general[word] < EVERYDAY) | (profiles.modifier_share[word] >= SELDOM)
        key = self.keyness >= np.where(special, KEY, VERY_KEY)
        return ~key | (profiles.noun_share[word] < MOSTLY)

    def _free_phrase(self) -> np.ndarray:
        """Plain syntax, such as "part of the image", "Figure 3" or a mistagged "tool works"."""
        numbered = (self.store.pos[self.last] == Pos.NUMBER) & self.store.spaced[self.last]
        loose = self.linked | numbered | (self.profiles.noun_share[self.last] < MOSTLY)
        return loose & ~self.fixed | (self.content_words > LONGEST_TERM)

    def _mean(self, of_type: np.ndarray) -> np.ndarray:
        """Over each term's content words."""
        return self.forms.total(of_type * self.content) / self.content_words.clip(min=1)
