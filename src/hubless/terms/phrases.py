"""Find the words and phrases that stand whole, by the patterns of a language's grammar."""

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.grammar import Grammar
from hubless.languages.tokens import CONTENT, NOUNS
from hubless.terms.spans import distinct, span_places
from hubless.terms.units import linker

LONGEST_PHRASE = 12  # tokens
LOWER_CASE = np.uint8(ord("a") - ord("A"))  # the bit that a capital lacks


class Roles(NamedTuple):
    """A run of tokens, joined into words: each one's role, and the tokens at which they part."""

    letters: np.ndarray
    edges: np.ndarray

    def find(self, patterns: Sequence[str], *, overlapping: bool) -> np.ndarray:
        """The start and end, in words, of each match."""
        # The run follows the end of a sentence, and a pattern may look back at that.
        letters, places = b"z" + self.letters.tobytes(), array("q")
        for pattern in patterns:
            search, onward = re.compile(pattern.encode()).search, 1
            while match := search(letters, onward):
                places.extend(match.span())
                onward = places[-2] + 1 if overlapping else places[-1]
        return np.array(places, np.int64).reshape(-1, 2) - 1

    def join(self, continues: np.ndarray, heads: str) -> "Roles":
        """Join each word that continues a compound to the one before it."""
        firsts = np.flatnonzero(~continues)
        lasts = np.append(firsts[1:], len(continues)) - 1
        head = self.letters[lasts] | LOWER_CASE
        is_noun = (lasts > firsts) & ~np.isin(head, [*heads.encode()])
        letters = np.where(is_noun, ord("n"), head) & (self.letters[firsts] | ~LOWER_CASE)
        return Roles(letters, self.edges[np.append(firsts, len(continues))])


class PhraseReader:
    def __init__(self, store: TokenStore, compounds: str, *, nouns_only: bool) -> None:
        language = language_for(store.language)
        self.store, self.grammar, self.link = store, language.grammar, linker(store, compounds)
        self.letters = role_letters(store, self.grammar)
        if not language.separator:
            self.letters[store.spaced] &= ~LOWER_CASE
        self.loose = self.grammar.loose_phrases if nouns_only else []
        self.wanted = store.is_any(NOUNS if nouns_only else CONTENT)

    def __call__(self, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The starts and ends of the words and phrases in some whole sentences."""
        if self.store.verbatim:
            starts = np.flatnonzero(self.wanted[tokens])
            return starts, starts + 1
        words = Roles(self.letters[tokens], np.arange(len(tokens) + 1))
        words = words.join(self.link(tokens), self.grammar.heads)
        compounds = words.find([self.grammar.compound], overlapping=False)
        continues = np.zeros(len(words.letters), bool)
        continues[span_places(compounds[:, 0] + 1, compounds[:, 1])[0]] = True
        words = words.join(continues, self.grammar.heads)

        phrases = words.find(self.grammar.phrases, overlapping=True)
        whole = (np.diff(words.edges) > 1) | self.wanted[tokens[words.edges[:-1]]]
        whole[span_places(*phrases.T)[0]] = False
        alone = np.flatnonzero(whole)[:, None] + [0, 1]
        loose = words.find(self.loose, overlapping=True)
        starts, ends = words.edges[np.vstack([alone, phrases, loose])].T
        short = ends - starts <= LONGEST_PHRASE
        # Two patterns may find one phrase.
        codes = distinct(starts[short] * (LONGEST_PHRASE + 1) + (ends - starts)[short])
        starts, lengths = np.divmod(codes, LONGEST_PHRASE + 1)
        return starts, starts + lengths


def role_letters(store: TokenStore, grammar: Grammar) -> np.ndarray:
    """The letter of each type."""
    letters = np.full(len(store.pos), ord("x"), np.uint8)
    undecided = np.ones(len(letters), bool)
    for letter, classes, spelling in grammar.roles:
        fits = re.compile(spelling).fullmatch
        types = np.flatnonzero(undecided & store.is_any(classes)).tolist()
        fitting = [t for t in types if fits(store.surfaces[t])]
        letters[fitting], undecided[fitting] = ord(letter), False
    return letters
