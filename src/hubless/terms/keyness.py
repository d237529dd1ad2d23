"""How a corpus uses each of its words, against general language as wordfreq counts it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import NOUNS, Pos

RAREST = 1e-8  # the share of general text that a word missing from the list is taken to have
HYPHENATED = 0.1  # the list has no such words: they get this much of their rarest part's share
# Where a language has no list, a word is taken to be this much rarer for each of its letters.
SHARE_OF_A_LETTER, PER_LETTER = 1e-2, 0.4


class WordProfiles:
    """Each field has a value for each type: that of its word, in singular and plural together."""

    def __init__(self, store: TokenStore) -> None:
        numbers: dict[str, int] = {}
        word = np.array([numbers.setdefault(text, len(numbers)) for text in store.phrase_words])

        def total(of_type: np.ndarray) -> np.ndarray:
            return np.bincount(word, of_type)[word]

        forms = dict(zip(store.folded_surfaces, word.tolist(), strict=True))
        shares = [*map(general_share(store.language), forms)]
        self.general = np.bincount([*forms.values()], shares)[word]
        self.counts = total(store.counts).clip(min=1)
        size = max(1, store.counts[store.pos > Pos.SYMBOL].sum())
        # The log of how many times commoner the word is here than in general language.
        self.keyness = np.log(self.counts / size / self.general)

        noun, modifying = store.is_any([*NOUNS, Pos.PREFIX]), np.zeros(len(word))
        for _, tokens in store.chunks():
            before_noun = tokens[:-1][noun[tokens[:-1]] & noun[tokens[1:]]]
            modifying += np.bincount(before_noun, minlength=len(word))
        self.modifier_share = total(modifying) / self.counts
        self.noun_share = total(noun * store.counts) / self.counts
        lower_case = np.array([*map(str.islower, store.surfaces)])
        self.always_capital = store.capitalised & (total(lower_case) == 0)


@cache
def general_share(language: str) -> Callable[[str], float]:
    """Gives the share of general text that a folded word makes up."""
    import wordfreq  # slow to import, and only a catalogue's builder needs it

    if language not in wordfreq.available_languages():
        return lambda word: max(RAREST, SHARE_OF_A_LETTER * PER_LETTER ** len(word))
    listed = wordfreq.get_frequency_dict(language)

    def share(word: str) -> float:
        if " " in word:
            return max(RAREST, HYPHENATED * min(map(share, word.split())))
        return listed.get(word, RAREST)

    return share
