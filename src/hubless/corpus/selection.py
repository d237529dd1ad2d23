"""Find the segments that are no text of this corpus: copies, boilerplate, another language."""

import re
from collections.abc import Callable

import numpy as np

from hubless.corpus.merge import Shards
from hubless.formats.documents.blocks import PRECUT_FORMATS
from hubless.languages import LANGUAGES, language_for
from hubless.languages.language import Language

COPY = "copies of another file"
FOREIGN = "paragraphs in another language"
BOILERPLATE = "repeats of boilerplate"

BOILERPLATE_DOCUMENTS = 10
BOILERPLATE_BYTES = 30  # of letters: six English words, or ten kana. Headings and labels are less
PARAGRAPH_BYTES = 30  # less may be a name or a title in any language
OUTWEIGHS = 2  # how many times the other script must outweigh the corpus's own
ANY_LETTER = re.compile(r"[^\W\d_]+")
LETTERS = {
    "LATIN": re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+"),
    "CJK": re.compile(r"[ぁ-ヺー㐀-鿿々]+"),
}
BORROWED_SCRIPT = "LATIN"  # names in it stand alone in any language's text


def left_out(shards: Shards) -> dict[str, np.ndarray]:
    """For each reason, which segments it leaves out. No segment has two reasons."""
    digests = _digests(shards)
    copied = _in_copied_file(shards, digests)
    if shards.format in PRECUT_FORMATS:
        return {COPY: copied}
    foreign, letters = _foreign(shards, language_for(shards.language))
    foreign &= ~copied
    long = ~copied & ~foreign & (shards.units == 0) & (letters >= BOILERPLATE_BYTES)
    return {COPY: copied, FOREIGN: foreign, BOILERPLATE: _repeats(shards, digests, long)}


def _digests(shards: Shards) -> np.ndarray:
    """A hash of each segment's pairs of neighbouring tokens."""
    first, second = np.random.default_rng(0).integers(2**63, size=(2, len(shards.types["surface"])))
    return _sums(shards, lambda tokens: first[np.roll(tokens, 1)] * second[tokens])


def _sums(shards: Shards, value: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """For each segment, the sum of its tokens' values."""
    sums = np.zeros(len(shards.sizes), np.int64)
    for tokens, segments in shards.parts():
        sizes = shards.sizes[segments]
        sums[segments] = np.add.reduceat(value(tokens), np.cumsum(sizes) - sizes)
    return sums


def _in_copied_file(shards: Shards, digests: np.ndarray) -> np.ndarray:
    """A copy has an earlier file's text, in any encoding; of a memory, that of both sides."""
    _, starts, sizes = np.unique(shards.files, return_index=True, return_counts=True)
    originals = np.unique(np.add.reduceat(digests + shards.units, starts), return_index=True)[1]
    return np.repeat(~np.isin(np.arange(len(sizes)), originals), sizes)


def _repeats(shards: Shards, digests: np.ndarray, eligible: np.ndarray) -> np.ndarray:
    """All but the first of each eligible segment that many documents hold."""
    # Where blank lines make each paragraph a document, it is the files that count.
    alone = np.bincount(shards.documents)[shards.documents] == 1
    holders = np.where(alone, -1 - shards.files, shards.documents)
    places = np.flatnonzero(eligible)
    _, firsts, texts = np.unique(digests[places], return_index=True, return_inverse=True)
    once_each = np.unique(digests[places] + holders[places], return_index=True)[1]
    is_boilerplate = np.bincount(texts[once_each]) >= BOILERPLATE_DOCUMENTS
    repeats = np.zeros(len(digests), bool)
    repeats[places] = is_boilerplate[texts]
    repeats[places[firsts]] = False
    return repeats


def _foreign(shards: Shards, language: Language) -> tuple[np.ndarray, np.ndarray]:
    """Which segments are in another language, and how many bytes of letters each has."""
    others = [other for other in map(language_for, LANGUAGES) if other.script != language.script]
    letters = _bytes_of(shards, ANY_LETTER)
    own_letters = _bytes_of(shards, LETTERS[language.script])
    other_letters = letters - own_letters
    own_signs = _bytes_of(shards, language.signs) > 0
    other_signs = np.any([_bytes_of(shards, other.signs) for other in others], axis=0)
    foreign = other_signs & (other_letters > np.maximum(OUTWEIGHS * own_letters, PARAGRAPH_BYTES))
    if language.script == BORROWED_SCRIPT:
        foreign |= (own_letters == 0) & (other_letters > 0)
    clear = foreign | own_signs | (own_letters > other_letters) | (shards.units != 0)
    # The rest, such as names and labels, go with the paragraphs around them in their file.
    beside_foreign, beside_any = (_beside(kind, clear, shards.files) for kind in (foreign, clear))
    return np.where(beside_any, beside_foreign, (own_letters == 0) & letters.any()), letters


def _bytes_of(shards: Shards, pattern: re.Pattern[str] | None) -> np.ndarray:
    """How much of each segment a pattern matches. In bytes, a kanji weighs three Latin letters."""
    surfaces = "\n".join(shards.types["surface"])
    unmatched = pattern.sub("", surfaces) if pattern else surfaces
    return _sums(shards, (_line_sizes(surfaces) - _line_sizes(unmatched)).take)


def _line_sizes(text: str) -> np.ndarray:
    line_ends = np.frombuffer(f"{text}\n".encode(), np.uint8) == ord("\n")
    return np.diff(np.flatnonzero(line_ends), prepend=-1).astype(np.int32)


def _beside(kind: np.ndarray, clear: np.ndarray, files: np.ndarray) -> np.ndarray:
    """Whether the nearest clear segment of the file, before or after, is of this kind.

    A clear segment is its own nearest.
    """
    places = np.arange(len(clear))
    before = np.maximum.accumulate(np.where(clear, places, 0))
    after = np.minimum.accumulate(np.where(clear, places, len(places) - 1)[::-1])[::-1]
    return np.any([kind[near] & (files[near] == files) for near in (before, after)], axis=0)
