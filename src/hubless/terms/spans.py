"""Identify runs of tokens by a hash of their text, so that phrases are counted on arrays.

A word's key is its base form, and a phrase's is its `phrase_words`. The hash is polynomial in the
key's characters: タンパク質 gets one hash whether the analyser cut it or not.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hubless.corpus.store import TokenStore

LONGEST_SPAN = 32  # tokens
BASE = np.uint64(0x9E3779B97F4A7C15)


def span_places(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions in all these spans, one span after another, and where each span's begin."""
    offsets = np.append(0, np.cumsum(ends - starts))
    return np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(ends - starts), offsets


def positions_in(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value is in a sorted table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    places = table.searchsorted(values).clip(max=len(table) - 1)
    return np.where(table[places] == values, places, -1)


def tally(counts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The counts with these numbers added, lengthened as far as they need."""
    added = np.bincount(numbers, minlength=len(counts))
    added[: len(counts)] += counts
    return added


def hash_texts(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each text, and those of all their suffixes."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))[::-1]
    backwards = np.frombuffer("".join(texts)[::-1].encode("utf-32-le"), np.uint32)
    place, offsets = span_places(np.zeros_like(lengths), lengths)
    powers = BASE ** np.arange(lengths.max(initial=0), dtype=np.uint64)
    sums = np.append(np.uint64(0), (backwards * powers[place]).cumsum())
    return np.diff(sums[offsets])[::-1], sums[1:] - sums[offsets[:-1]].repeat(lengths)


class Forms:
    """The types in some spans of a store's tokens. The methods take a value for each type."""

    def __init__(self, store: TokenStore, starts: np.ndarray, ends: np.ndarray) -> None:
        places, self.offsets = span_places(starts, ends)
        self.types, self.is_phrase = store.tokens[places], ends - starts > 1
        self.first, self.last = store.tokens[starts], store.tokens[ends - 1]

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum for each span. Texts are joined."""
        return np.add.reduceat(values[self.types], self.offsets[:-1])

    def lists(self, values: Sequence[str]) -> list[list[str]]:
        texts = np.array(values, object)[self.types].tolist()
        return [texts[start:end] for start, end in pairwise(self.offsets.tolist())]


class Spans:
    """The keys and hashes of a store's spans. A head is any word of a phrase but its last."""

    def __init__(self, store: TokenStore) -> None:
        self.store, words = store, store.phrase_words
        self.heads = [word and word + store.separator for word in words]
        self.word_hash, self.last_hash, self.head_hash = (
            hash_texts(texts)[0] for texts in (store.keys, words, self.heads)
        )
        # The factor for the hash of whatever stands before.
        self.last_scale, self.head_scale = (
            BASE ** np.fromiter(map(len, texts), np.uint64) for texts in (words, self.heads)
        )

    def key(self, types: list[int]) -> str:
        *first, last = types
        if not first:
            return self.store.keys[last]
        return "".join([self.heads[t] for t in first]) + self.store.phrase_words[last]

    def keys(self, starts: np.ndarray, ends: np.ndarray) -> list[str]:
        """As `key`, for many spans at once."""
        forms = Forms(self.store, starts, ends)
        heads, words, keys = np.array(
            [self.heads, self.store.phrase_words, self.store.keys], object
        )
        parts = heads[forms.types]
        parts[forms.offsets[1:] - 1] = np.where(
            forms.is_phrase, words[forms.last], keys[forms.last]
        )
        return np.add.reduceat(parts, forms.offsets[:-1]).tolist()

    def hashes(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        lengths, last = ends - starts, self.store.tokens[ends - 1]
        hashes = np.where(lengths > 1, self.last_hash[last], self.word_hash[last])
        scales, longer = self.last_scale[last], np.arange(len(starts))
        for length in range(2, LONGEST_SPAN + 2):
            longer = longer[lengths[longer] >= length]
            first = self.store.tokens[ends[longer] - length]
            hashes[longer] += self.head_hash[first] * scales[longer]
            scales[longer] *= self.head_scale[first]
        return hashes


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
        return self.spans.keys(*np.vstack(self.kept)[numbers].T)
