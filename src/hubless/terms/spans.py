"""Identify runs of tokens by a hash of their text, so that phrases are counted on arrays.

A span's key is its words as written, folded, with the last in base form. The hash is polynomial in
the key's characters: タンパク質 gets one hash whether the analyser cut it or not.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.keys import separator
from hubless.languages.tokens import END

LONGEST_SPAN = 12  # tokens
BASE = np.uint64(0x9E3779B97F4A7C15)
SIEVE_BITS = 23


def _hash_suffixes(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each text, and of every suffix of them all."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    backwards = np.frombuffer("".join(text[::-1] for text in texts).encode("utf-32-le"), np.uint32)
    starts = lengths.cumsum() - lengths
    place = (np.arange(len(backwards)) - starts.repeat(lengths)).astype(np.uint64)
    sums = np.append(np.uint64(0), (backwards * BASE**place).cumsum())
    return sums[starts + lengths] - sums[starts], sums[1:] - sums[starts].repeat(lengths)


def hash_keys(keys: Sequence[str]) -> np.ndarray:
    return _hash_suffixes(keys)[0]


def positions_in(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value is in a sorted table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    places = table.searchsorted(values).clip(max=len(table) - 1)
    return np.where(table[places] == values, places, -1)


class Spans:
    def __init__(self, store: TokenStore) -> None:
        self.store = store
        gap = separator(store.language)
        self.heads = [surface and surface + gap for surface in store.folded_surfaces]
        self.head_hash, self.head_scale = self._hash_and_scale(self.heads)
        self.key_hash, self.key_scale = self._hash_and_scale(store.keys)

    @staticmethod
    def _hash_and_scale(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        return hash_keys(texts), BASE ** np.fromiter(map(len, texts), np.uint64, len(texts))

    def key(self, start: int, end: int) -> str:
        *first, last = self.store.tokens[start:end].tolist()
        return "".join(self.heads[t] for t in first) + self.store.keys[last]

    def hashes(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        last = self.store.tokens[ends - 1]
        hashes, scales = self.key_hash[last], self.key_scale[last]
        longer = np.arange(len(starts))
        for length in range(2, LONGEST_SPAN + 2):
            longer = longer[ends[longer] - starts[longer] >= length]
            first = self.store.tokens[ends[longer] - length]
            hashes[longer] += self.head_hash[first] * scales[longer]
            scales[longer] *= self.head_scale[first]
        return hashes


class SpanNumbers:
    """Numbers spans by key, a batch at a time, and keeps one example of each key."""

    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.hashes, self.numbers = np.empty(0, np.uint64), np.empty(0, np.int32)  # by hash
        self.examples: list[np.ndarray] = []

    def __len__(self) -> int:
        return len(self.hashes)

    def __call__(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        hashes, inverse = np.unique(self.spans.hashes(starts, ends), return_inverse=True)
        places = positions_in(self.hashes, hashes)
        new = places < 0
        numbers = np.empty(len(hashes), np.int32)
        numbers[~new], numbers[new] = self.numbers[places[~new]], len(self) + np.arange(new.sum())
        example = np.empty(len(hashes), np.int64)
        example[inverse] = np.arange(len(starts))
        self.examples.append(np.column_stack([starts[example[new]], ends[example[new]]]))
        gaps = self.hashes.searchsorted(hashes[new])
        self.hashes = np.insert(self.hashes, gaps, hashes[new])
        self.numbers = np.insert(self.numbers, gaps, numbers[new])
        return numbers[inverse]

    def keys(self, numbers: np.ndarray) -> list[str]:
        return [self.spans.key(*span) for span in np.vstack(self.examples)[numbers].tolist()]


def tally(counts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The counts with these numbers added, lengthened as far as they need."""
    added = np.bincount(numbers, minlength=len(counts))
    added[: len(counts)] += counts
    return added


class Finder:
    """Finds distinct keys wherever they occur, also inside one another."""

    def __init__(self, spans: Spans, keys: Sequence[str]) -> None:
        self.spans, self.size = spans, len(keys)
        whole, suffixes = _hash_suffixes(keys)
        self.suffixes = np.unique(suffixes)
        self.term_of_suffix = np.full(len(self.suffixes) + 1, -1)
        self.term_of_suffix[positions_in(self.suffixes, whole)] = np.arange(len(keys))
        self.term_of_suffix[-1] = -1
        self.suffix_of_type = positions_in(self.suffixes, spans.key_hash)
        self.sieve = np.zeros(1 << SIEVE_BITS, bool)
        self.sieve[_sieve_place(self.suffixes)] = True
        # Ready-made tokens are taken as they are: one is never also found cut into several.
        self.phrase_of_suffix = self.term_of_suffix.copy()
        if spans.store.verbatim:
            self.phrase_of_suffix[self.suffix_of_type] = -1

    def __call__(self, tokens: np.ndarray) -> sparse.csr_array:
        """Terms by the positions of their last tokens; each value is a length in tokens."""
        spans = self.spans
        lasts = np.flatnonzero(self.suffix_of_type[tokens] >= 0)
        suffix, scales = self.suffix_of_type[tokens[lasts]], spans.key_scale[tokens[lasts]]
        terms = self.term_of_suffix[suffix]
        found = []
        for length in range(1, LONGEST_SPAN + 1):
            hit = terms >= 0
            found.append((terms[hit], lasts[hit], np.full(hit.sum(), length, np.uint8)))
            # Grow each span leftwards for as long as it still ends some key.
            first = tokens[lasts - length]
            grown = self.suffixes[suffix] + spans.head_hash[first] * scales
            suffix = self._suffix(grown)
            alive = (suffix >= 0) & (first != END)
            lasts, suffix, first = lasts[alive], suffix[alive], first[alive]
            scales = scales[alive] * spans.head_scale[first]
            terms = np.where(spans.head_hash[first] != 0, self.phrase_of_suffix[suffix], -1)
        rows, columns, lengths = map(np.concatenate, zip(*found, strict=True))
        coordinates = rows.astype(np.int32), columns.astype(np.int32)
        return sparse.csr_array((lengths, coordinates), shape=(self.size, len(tokens)))

    def _suffix(self, hashes: np.ndarray) -> np.ndarray:
        """Most hashes end no key, and the sieve spares them the slow binary search."""
        suffix = np.full(len(hashes), -1)
        maybe = np.flatnonzero(self.sieve[_sieve_place(hashes)])
        suffix[maybe] = positions_in(self.suffixes, hashes[maybe])
        return suffix


def _sieve_place(hashes: np.ndarray) -> np.ndarray:
    return hashes >> np.uint64(64 - SIEVE_BITS)
