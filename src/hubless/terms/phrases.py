"""Find the words and phrases that stand whole, by the patterns of a language's grammar."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.tokens import CONTENT, NOUNS
from hubless.terms.spans import span_places
from hubless.terms.units import linker, matching

LONGEST_PHRASE = 12  # tokens
LOWER_CASE_BIT = np.uint8(ord("a") - ord("A"))  # which a capital lacks


class Roles(NamedTuple):
    """A run of tokens, joined into words: each one's role, and the tokens at which they part."""

    letters: np.ndarray
    edges: np.ndarray

    def find(self, patterns: Sequence[str], *, overlapping: bool) -> np.ndarray:
        """The start and end, in words, of each match."""
        # The run follows the end of a sentence, and a pattern may look back at that.
        letters = b"z" + self.letters.tobytes()
        matches = chain.from_iterable(
            regex.finditer(pattern.encode(), letters, pos=1, overlapped=overlapping)
            for pattern in patterns
        )
        edges = np.fromiter(chain.from_iterable(match.span() for match in matches), int)
        return edges.reshape(-1, 2) - 1

    def join(self, continues: np.ndarray, heads: str) -> "Roles":
        """Join each word that continues a compound to the one before it."""
        bounds = np.flatnonzero(np.append(~continues, True))
        letters, joined = self.letters[bounds[:-1]], np.flatnonzero(np.diff(bounds) > 1)
        head = self.letters[bounds[joined + 1] - 1] | LOWER_CASE_BIT
        role = np.where(np.isin(head, [*heads.encode()]), head, ord("n"))
        letters[joined] = role & (letters[joined] | ~LOWER_CASE_BIT)  # in the first word's case
        return Roles(letters, self.edges[bounds])


class PhraseReader:
    def __init__(self, store: TokenStore, compounds: str, *, nouns_only: bool) -> None:
        self.store, self.link = store, linker(store, compounds)
        self.grammar, self.letters = language_for(store.language).grammar, role_letters(store)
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
        spans = np.sort(starts[short] * (LONGEST_PHRASE + 1) + (ends - starts)[short])
        once = spans[np.diff(spans, prepend=-1) > 0]  # two patterns may find one phrase
        starts, lengths = np.divmod(once, LONGEST_PHRASE + 1)
        return starts, starts + lengths


@lru_cache(1)
def role_letters(store: TokenStore) -> np.ndarray:
    """The letter of each type."""
    surfaces = np.array(store.surfaces, object)
    letters, undecided = np.full(len(surfaces), ord("x"), np.uint8), np.ones(len(surfaces), bool)
    for letter, classes, spelling in language_for(store.language).grammar.roles:
        types = np.flatnonzero(undecided & store.is_any(classes))
        fitting = types[matching(spelling, surfaces[types])]
        letters[fitting], undecided[fitting] = ord(letter), False
    if not store.separator:
        letters[store.spaced] &= ~LOWER_CASE_BIT
    return letters
