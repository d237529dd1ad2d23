"""Real sentences that show words in use, alone or beside their translations."""

from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.languages.tokens import NOUNS
from hubless.terms.mining import find_terms, sample_spans
from hubless.terms.side import Side
from hubless.terms.spans import Spans

SHOWN, CONSIDERED = 2, 6
BEST_LENGTH = 20  # tokens
MOST_ON_A_SIDE = 25  # tokens


class Example(NamedTuple):
    before: str
    word: str  # as it stands there
    after: str
    document: str


class Place(NamedTuple):
    """Where a word stands, in tokens. The better example sorts first."""

    in_compound: bool
    misfit: int  # of the sentence's length
    first: int
    start: int
    end: int
    last: int


class ExampleFinder:
    """For some words of one corpus, also those that its catalogue lacks."""

    def __init__(
        self, side: Side, layout: Layout, words: Iterable[str], aligned: np.ndarray
    ) -> None:
        """`aligned` has the start and end of each segment that has a translation."""
        self.store, self.layout, self.aligned = side.store, layout, aligned
        self.occurrences, self.counts = side.terms.occurrences, side.terms.counts.tolist()
        rows = {word: side.row(word) for word in words}
        self.rows = {word: row for word, row in rows.items() if row is not None}
        keys = {word: side.store.key(word) for word, row in rows.items() if row is None}
        if any(keys.values()):
            found = find_terms(Spans(side.store), filter(None, keys.values()))
            row_of_key = {key: row for row, key in enumerate(found.keys, len(self.counts))}
            self.rows |= {word: row_of_key[key] for word, key in keys.items() if key}
            self.occurrences = sparse.vstack([self.occurrences, found.occurrences], format="csr")
            self.counts += found.counts.tolist()
        self.is_noun = side.store.is_any(NOUNS).tolist()
        self.by_start = aligned[:, 0].argsort()
        self.starts = aligned[self.by_start, 0]
        self.examples, self.segments = cache(self._examples), cache(self._segments)

    def count(self, word: str) -> int:
        return self.counts[self.rows[word]] if word in self.rows else 0

    def _examples(self, word: str, most: int = SHOWN) -> list[Example]:
        """Sentences of readable length, by preference with the word outside any compound."""
        spans = (
            sample_spans(self.occurrences, self.rows[word], CONSIDERED) if self.count(word) else []
        )
        return [*dict.fromkeys(map(self.quote, sorted(self.places(spans))[:most]))]

    def _segments(self, word: str) -> dict[int, int]:
        """The aligned segments that hold a word, each with one of its occurrences."""
        if not (self.count(word) and len(self.aligned)):
            return {}
        held = np.arange(*self.occurrences.indptr[self.rows[word] : self.rows[word] + 2])
        lasts = self.occurrences.indices[held]
        segments = self.by_start[self.starts.searchsorted(lasts, "right") - 1]
        inside = (self.aligned[segments, 0] <= lasts) & (lasts < self.aligned[segments, 1])
        return dict(zip(segments[inside].tolist(), held[inside].tolist(), strict=True))

    def places_in(self, word: str, segments: list[int]) -> list[Place]:
        held = [self.segments(word)[segment] for segment in segments]
        ends, lengths = self.occurrences.indices[held] + 1, self.occurrences.data[held]
        return self.places([*zip((ends - lengths).tolist(), ends.tolist(), strict=True)])

    def places(self, spans: list[tuple[int, int]]) -> list[Place]:
        token, sentences, places = self.store.tokens.item, self.store.sentences, []
        numbers = sentences.searchsorted(np.array([s for s, _ in spans], sentences.dtype), "right")
        for (start, end), number in zip(spans, numbers.tolist(), strict=True):
            first, last = sentences.item(number - 1), sentences.item(number) - 1
            nested = self.is_noun[token(start - 1)] or self.is_noun[token(end)]
            places.append(Place(nested, abs(last - first - BEST_LENGTH), first, start, end, last))
        return places

    def quote(self, place: Place) -> Example:
        text, (first, start, end, last) = self.store.text, place[2:]
        left, right = max(first, start - MOST_ON_A_SIDE), min(last, end + MOST_ON_A_SIDE)
        word = text(start, end)
        before = "…" * (left > first) + text(left, start) + " " * word.startswith(" ")
        after = text(end, right) + "…" * (right < last)
        return Example(before.lstrip(), word.lstrip(" "), after, self.layout.name_at(start))


def aligned_examples(
    source: ExampleFinder, term: str, target: ExampleFinder, candidate: str
) -> list[Example]:
    """A sentence with the term and its translation with the candidate, or nothing."""
    fewer, more = sorted([source.segments(term), target.segments(candidate)], key=len)
    shared = [*islice(filter(more.__contains__, fewer), CONSIDERED)]
    if not shared:
        return []
    options = zip(source.places_in(term, shared), target.places_in(candidate, shared), strict=True)
    ours, theirs = min(options, key=lambda two: (two[0].in_compound + two[1].in_compound, two))
    return [source.quote(ours), target.quote(theirs)]
