"""Real sentences that show words in use, alone or beside their translations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.languages.tokens import NOUNS
from hubless.terms.mining import find_terms
from hubless.terms.side import Side
from hubless.terms.spans import Spans

SHOWN, CONSIDERED, SEARCHED = 2, 5, 300  # of a word's occurrences
BEST_LENGTH = 20  # tokens
MOST_ON_A_SIDE = 30  # tokens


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
        occurrences, self.counts = side.terms.occurrences, side.terms.counts.tolist()
        rows = {word: side.row(word) for word in words}
        self.rows = {word: row for word, row in rows.items() if row is not None}
        keys = {word: side.store.key(word) for word, row in rows.items() if row is None}
        if any(keys.values()):
            found = find_terms(Spans(side.store), filter(None, keys.values()))
            row_of_key = {key: row for row, key in enumerate(found.keys, len(self.counts))}
            self.rows |= {word: row_of_key[key] for word, key in keys.items() if key}
            occurrences = sparse.vstack([occurrences, found.occurrences], format="csr")
            self.counts += found.counts.tolist()
        self.is_noun = side.store.is_any(NOUNS).tolist()
        self.by_start = aligned[:, 0].argsort()
        self.starts = aligned[self.by_start, 0]
        self.bounds, self.lengths = occurrences.indptr.tolist(), occurrences.data
        self.ends = occurrences.indices.astype(np.int64) + 1

    def count(self, word: str) -> int:
        return self.counts[self.rows[word]] if word in self.rows else 0

    def _bounds(self, word: str) -> list[int]:
        return self.bounds[self.rows[word] : self.rows[word] + 2] if word in self.rows else [0, 0]

    def sample(self, word: str, size: int) -> np.ndarray:
        """Occurrences from all over the corpus, as places in `ends` and `lengths`."""
        first, last = self._bounds(word)
        return np.arange(first, last, (last - first) // size + 1)

    def segments_of(self, occurrences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The aligned segment at each occurrence, and whether it really lies in there."""
        ends = self.ends[occurrences]
        segments = self.by_start[self.starts.searchsorted(ends) - 1]
        return segments, (self.aligned[segments, 0] < ends) & (ends <= self.aligned[segments, 1])

    def find_in(self, word: str, segments: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The word's first occurrence in each aligned segment, and whether there is one."""
        first, last = self._bounds(word)
        before, after = self.ends[first:last].searchsorted(self.aligned[segments], "right").T
        return first + before, before < after

    def examples(self, word: str, most: int = SHOWN) -> list[Example]:
        """Sentences of readable length, by preference with the word outside any compound."""
        places = sorted(self.places(self.sample(word, CONSIDERED)))
        return [*dict.fromkeys(map(self.quote, places[:most]))]

    def places(self, occurrences: np.ndarray) -> list[Place]:
        token, sentences, places = self.store.tokens.item, self.store.sentences, []
        ends = self.ends[occurrences]
        starts, numbers = ends - self.lengths[occurrences], sentences.searchsorted(ends)
        for start, end, number in zip(
            starts.tolist(), ends.tolist(), numbers.tolist(), strict=True
        ):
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
    if not len(source.aligned):
        return []
    if target.count(candidate) < source.count(term):  # the rarer word has fewer places to try
        return aligned_examples(target, candidate, source, term)[::-1]
    terms = source.sample(term, SEARCHED)
    segments, inside = source.segments_of(terms)
    candidates, found = target.find_in(candidate, segments)
    both = np.flatnonzero(inside & found)[:CONSIDERED]
    if not len(both):
        return []
    options = zip(source.places(terms[both]), target.places(candidates[both]), strict=True)
    ours, theirs = min(options, key=lambda two: (two[0].in_compound + two[1].in_compound, two))
    return [source.quote(ours), target.quote(theirs)]
