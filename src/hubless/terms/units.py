"""Cut tokens into content units: single words, and compounds by the first paper's rule."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.languages.language import KANJI
from hubless.languages.tokens import CONTENT, NOUNS, PLAIN_NOUNS, Pos

# For each token of a chunk, whether it continues the unit of the token before it.
Linker = Callable[[np.ndarray], np.ndarray]


def linker(store: TokenStore, compounds: str) -> Linker:
    """`compounds` is the rule for languages without spaces. In the others each word is a unit."""
    if store.verbatim or store.separator:
        return lambda tokens: np.zeros(len(tokens), bool)
    return _literal_compounds(store) if compounds == "literal" else _cleaned_compounds(store)


def content_units(store: TokenStore, compounds: str) -> Iterator[tuple[np.ndarray, ...]]:
    """For each chunk, its units without function words: their starts, ends, and which are nouns."""
    link = linker(store, compounds)
    noun, content = store.is_any(NOUNS), store.is_any(CONTENT)
    for offset, tokens in store.chunks("Joining words"):
        starts = np.flatnonzero(~link(tokens))
        ends = np.append(starts[1:], len(tokens))
        kept = np.logical_or.reduceat(content[tokens], starts)
        is_noun = np.logical_or.reduceat(noun[tokens], starts)
        yield starts[kept] + offset, ends[kept] + offset, is_noun[kept]


# A chunk ends with END, so rolling never joins its two ends.
def _before(flags: np.ndarray) -> np.ndarray:
    return np.roll(flags, 1)


def _after(flags: np.ndarray) -> np.ndarray:
    return np.roll(flags, -1)


def matching(pattern: str, texts: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(bool, map(re.compile(pattern).fullmatch, texts)), bool)


def _literal_compounds(store: TokenStore) -> Linker:
    """Every run of what the analyser calls nouns, numbers and pronouns included."""
    noun = store.is_any([*NOUNS, Pos.NUMBER, Pos.FUNCTION_NOUN])
    return lambda tokens: noun[tokens] & _before(noun[tokens]) & ~store.spaced[tokens]


def _cleaned_compounds(store: TokenStore) -> Linker:
    """Nouns with their affixes (抗がん剤) and names such as IL-2, without pronouns or amounts."""
    digit_types = matching(r"[0-9]+", store.surfaces)
    numeral_types = store.is_any([Pos.NUMBER]) & matching(f"{KANJI.pattern}+", store.surfaces)
    letter_types = matching(r"[A-Za-zΑ-ω]+", store.surfaces)
    hyphen_types = matching(r"[-‐]", store.surfaces)
    noun_types, plain_types = store.is_any(NOUNS), store.is_any(PLAIN_NOUNS)

    def link(tokens: np.ndarray) -> np.ndarray:
        pos, tight = store.pos[tokens], ~store.spaced[tokens]
        digits, numeral, letters = digit_types[tokens], numeral_types[tokens], letter_types[tokens]
        noun, plain = noun_types[tokens], plain_types[tokens]
        bridged = _before(letters) & _after(digits | plain) | _before(digits) & _after(letters)
        hyphen = hyphen_types[tokens] & tight & _after(tight) & bridged
        serial = digits & tight & _before(letters | hyphen)  # p53
        amount = _before(digits & ~serial)
        amount |= _before(amount & (pos == Pos.COUNTER))  # 3代目
        affix = (pos == Pos.PREFIX) | (pos == Pos.SUFFIX) | (pos == Pos.COUNTER)
        takes_noun = plain | affix & ~amount | numeral | serial
        return tight & (
            _before(takes_noun) & noun
            | _before(pos == Pos.ADVERBIAL_NOUN) & (pos == Pos.SUFFIX)
            | _before(numeral) & numeral
            | _before(plain | affix & (pos != Pos.COUNTER)) & (pos == Pos.PREFIX) & _after(noun)
            | hyphen
            | _before(hyphen)
            | serial
        )

    return link
