"""Identify runs of tokens by a hash of their text, so that phrases are counted on arrays.

A word's key is its base form, and a phrase's is its `phrase_words`. The hash is polynomial in the
key's characters: タンパク質 gets one hash whether the analyser cut it or not.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.tokens import END

LONGEST_SPAN = 32  # tokens
BASE = np.uint64(0x9E3779B97F4A7C15)
SIEVE_BITS = 23


def _hash_suffixes(texts: Sequence[str], gap: str) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each text, and of every suffix of them all that follows a gap."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))[::-1]
    backwards = np.frombuffer("".join(texts)[::-1].encode("utf-32-le"), np.uint32)
    place, offsets = span_places(np.zeros_like(lengths), lengths)
    powers = BASE ** np.arange(lengths.max(initial=0), dtype=np.uint64)
    sums = np.append(np.uint64(0), (backwards * powers[place]).cumsum())
    cuts = np.flatnonzero((place > 0) & (backwards == ord(gap) if gap else True))
    return np.diff(sums[offsets])[::-1], sums[cuts] - sums[cuts - place[cuts]]


def hash_keys(keys: Sequence[str]) -> np.ndarray:
    return _hash_suffixes(keys, " ")[0]


def distinct(values: np.ndarray) -> np.ndarray:
    """What `np.unique` gives. That hashes millions of integers, at ten times the cost of a sort."""
    values = np.sort(values)
    return np.append(values[:1], values[1:][values[1:] != values[:-1]])


def positions_in(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value is in a sorted table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    places = table.searchsorted(values).clip(max=len(table) - 1)
    return np.where(table[places] == values, places, -1)


class Spans:
    def __init__(self, store: TokenStore) -> None:
        self.store = store
        self.gap = language_for(store.language).separator
        self.heads = [word and word + self.gap for word in store.phrase_words]  # all but the last
        self.head_hash, self.head_scale = self._hash_and_scale(self.heads)
        self.last_hash, self.last_scale = self._hash_and_scale(store.phrase_words)
        self.word_hash = hash_keys(store.keys)

    @staticmethod
    def _hash_and_scale(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        return hash_keys(texts), BASE ** np.fromiter(map(len, texts), np.uint64, len(texts))

    def key(self, types: list[int]) -> str:
        *first, last = types
        if not first:
            return self.store.keys[last]
        return "".join([self.heads[t] for t in first]) + self.store.phrase_words[last]

    def hashes(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        last = self.store.tokens[ends - 1]
        hashes = np.where(ends - starts > 1, self.last_hash[last], self.word_hash[last])
        scales, longer = self.last_scale[last], np.arange(len(starts))
        for length in range(2, LONGEST_SPAN + 2):
            longer = longer[ends[longer] - starts[longer] >= length]
            first = self.store.tokens[ends[longer] - length]
            hashes[longer] += self.head_hash[first] * scales[longer]
            scales[longer] *= self.head_scale[first]
        return hashes


def span_places(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions in all these spans, one span after another, and where each span's begin."""
    offsets = np.append(0, np.cumsum(ends - starts))
    return np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(ends - starts), offsets


def span_types(store: TokenStore, starts: np.ndarray, ends: np.ndarray) -> Iterator[list[int]]:
    places, offsets = span_places(starts, ends)
    types = store.tokens[places].tolist()
    return (types[start:end] for start, end in pairwise(offsets.tolist()))


class SpanNumbers:
    """Numbers spans by key, a batch at a time, and keeps one span of each key."""

    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.hashes, self.numbers = np.empty(0, np.uint64), np.empty(0, np.int32)  # by hash
        self.kept: list[np.ndarray] = []  # starts and ends, by number

    def __len__(self) -> int:
        return len(self.hashes)

    def __call__(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        hashes, inverse = np.unique(self.spans.hashes(starts, ends), return_inverse=True)
        places = positions_in(self.hashes, hashes)
        new = places < 0
        numbers = np.empty(len(hashes), np.int32)
        numbers[~new], numbers[new] = self.numbers[places[~new]], len(self) + np.arange(new.sum())
        span = np.empty(len(hashes), np.int64)
        span[inverse] = np.arange(len(starts))
        self.kept.append(np.column_stack([starts[span[new]], ends[span[new]]]))
        gaps = self.hashes.searchsorted(hashes[new])
        self.hashes = np.insert(self.hashes, gaps, hashes[new])
        self.numbers = np.insert(self.numbers, gaps, numbers[new])
        return numbers[inverse]

    def keys(self, numbers: np.ndarray) -> list[str]:
        starts, ends = np.vstack(self.kept)[numbers].T
        return [*map(self.spans.key, span_types(self.spans.store, starts, ends))]


def tally(counts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The counts with these numbers added, lengthened as far as they need."""
    added = np.bincount(numbers, minlength=len(counts))
    added[: len(counts)] += counts
    return added


class Finder:
    """Finds distinct keys wherever they occur, also inside one another."""

    def __init__(self, spans: Spans, rows: Mapping[str, int]) -> None:
        """`rows` has each key's row in the result. Several keys may share one."""
        self.spans, self.size = spans, max(rows.values(), default=-1) + 1
        whole, suffixes = _hash_suffixes([*rows], spans.gap)
        self.suffixes = distinct(np.append(whole, suffixes))
        self.term_of_suffix = np.full(len(self.suffixes) + 1, -1)
        self.term_of_suffix[positions_in(self.suffixes, whole)] = [*rows.values()]
        self.term_of_suffix[-1] = -1
        self.term_of_type = self.term_of_suffix[positions_in(self.suffixes, spans.word_hash)]
        self.suffix_of_type = positions_in(self.suffixes, spans.last_hash)
        self.sieve = np.zeros(1 << SIEVE_BITS, bool)
        self.sieve[_sieve_place(self.suffixes)] = True
        if spans.store.verbatim:  # a ready-made token is never also found cut into several
            self.term_of_suffix[positions_in(self.suffixes, spans.word_hash)] = -1

    def __call__(self, tokens: np.ndarray) -> sparse.csr_array:
        """Terms by the positions of their last tokens; each value is a length in tokens."""
        spans = self.spans
        words = np.flatnonzero(self.term_of_type[tokens] >= 0)
        found = [(self.term_of_type[tokens[words]], words, np.ones(len(words), np.uint8))]
        lasts = np.flatnonzero(self.suffix_of_type[tokens] >= 0)
        suffix, scales = self.suffix_of_type[tokens[lasts]], spans.last_scale[tokens[lasts]]
        for length in range(2, LONGEST_SPAN + 1):
            # Grow each span leftwards for as long as it still ends some key.
            first = tokens[lasts - length + 1]
            grown = self.suffixes[suffix] + spans.head_hash[first] * scales
            suffix = self._suffix(grown)
            alive = (suffix >= 0) & (first != END)
            lasts, suffix, first = lasts[alive], suffix[alive], first[alive]
            scales = scales[alive] * spans.head_scale[first]
            terms = self.term_of_suffix[suffix]
            hit = (terms >= 0) & (spans.head_hash[first] != 0)
            found.append((terms[hit], lasts[hit], np.full(hit.sum(), length, np.uint8)))
        rows, columns, lengths = map(np.concatenate, zip(*found, strict=True))
        coordinates = rows.astype(np.int32), columns.astype(np.int32)
        return sparse.csr_array((lengths, coordinates), shape=(self.size, len(tokens)))

    def _suffix(self, hashes: np.ndarray) -> np.ndarray:
        """Most hashes end no key, and the sieve spares them the slow binary search."""
        suffix = np.full(len(hashes), -1)
        maybe = np.flatnonzero(self.sieve[_sieve_place(hashes)])
        maybe = maybe[hashes[maybe].argsort()]  # searching in order keeps to the processor's cache
        suffix[maybe] = positions_in(self.suffixes, hashes[maybe])
        return suffix


def _sieve_place(hashes: np.ndarray) -> np.ndarray:
    return hashes >> np.uint64(64 - SIEVE_BITS)
