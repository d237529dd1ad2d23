"""Find keys wherever they occur in the tokens, also inside one another."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from hubless.languages.tokens import END
from hubless.terms.spans import LONGEST_SPAN, Spans, hash_texts, positions_in

SIEVE_MASK = np.uint64(2**24 - 1)


class Finder:
    def __init__(self, spans: Spans, keys: Sequence[str], variants: Mapping[str, str]) -> None:
        """Each of the sorted `keys` has a row in the result, which its `variants` share."""
        self.spans, self.size = spans, len(keys)
        hashes, suffixes = hash_texts([*keys, *variants])
        rows = np.array([*range(len(keys)), *(bisect_left(keys, key) for key in variants.values())])
        order = hashes.argsort()
        self.hashes, self.rows = hashes[order], np.append(rows[order], -1).astype(np.int32)
        self.row_of_type = self._row(spans.word_hash)
        if spans.store.verbatim:  # a ready-made token is never also found cut into several
            self.rows[positions_in(self.hashes, spans.word_hash)] = -1
        # Passes the hash of whatever ends a key, and few others.
        self.sieve = np.zeros(SIEVE_MASK + 1, bool)
        self.sieve[suffixes & SIEVE_MASK] = True
        self.may_end = self.sieve[spans.last_hash & SIEVE_MASK] & (spans.last_hash != 0)

    def __call__(self, tokens: np.ndarray) -> sparse.csr_array:
        """Terms by the positions of their last tokens; each value is a length in tokens."""
        spans = self.spans
        words = np.flatnonzero(self.row_of_type[tokens] >= 0)
        found = [(self.row_of_type[tokens[words]], words, np.ones(len(words), np.uint8))]
        lasts = np.flatnonzero(self.may_end[tokens])
        hashes, scales = spans.last_hash[tokens[lasts]], spans.last_scale[tokens[lasts]]
        for length in range(2, LONGEST_SPAN + 1):
            # Grow each span leftwards for as long as it may still end some key.
            first = tokens[lasts - length + 1]
            hashes += spans.head_hash[first] * scales
            alive = np.flatnonzero(self.sieve[hashes & SIEVE_MASK] & (first != END))
            lasts, hashes, first = lasts[alive], hashes[alive], first[alive]
            scales = scales[alive] * spans.head_scale[first]
            rows = self._row(hashes)
            hit = (rows >= 0) & (spans.head_hash[first] != 0)
            found.append((rows[hit], lasts[hit], np.full(hit.sum(), length, np.uint8)))
        rows, lasts, lengths = map(np.concatenate, zip(*found, strict=True))
        return sparse.csr_array((lengths, (rows, lasts.astype(np.int32))), (self.size, len(tokens)))

    def _row(self, hashes: np.ndarray) -> np.ndarray:
        """The row of each hash's key, or -1."""
        order = hashes.argsort()  # searching in order keeps to the processor's cache
        rows = np.empty(len(hashes), np.int32)
        rows[order] = self.rows[positions_in(self.hashes, hashes[order])]
        return rows
