"""The first paper's context vectors: PPMI over content words, with compounds joined."""

import numpy as np
from numba import njit
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import END
from hubless.terms.spans import SpanNumbers, Spans, tally
from hubless.terms.units import content_units
from hubless.vectors.cooccurrence import count_contexts, ppmi


def noun_vectors(
    store: TokenStore, *, compounds: str, window: int, min_count: int
) -> tuple[list[str], sparse.csr_array]:
    """The frequent nouns' keys, sorted, and their rows. Every content word is a context."""
    stream, keys, nouns = unit_stream(store, compounds, min_count)
    return keys, word_vectors(stream, nouns, window)


def unit_stream(
    store: TokenStore, compounds: str, min_count: int
) -> tuple[np.ndarray, list[str], np.ndarray]:
    """The content words as ids, with END after each sentence; the frequent nouns' keys and ids."""
    number, noun_counts = SpanNumbers(Spans(store)), np.empty(0, np.int64)
    stream, size = np.empty(len(store.tokens), np.int32), 0
    for starts, ends, is_noun in content_units(store, compounds):
        words = number(starts, ends)
        noun_counts = tally(noun_counts, words[is_noun])
        sentences = store.sentences.searchsorted(starts, "right")
        part = np.insert(words + 1, np.flatnonzero(np.diff(sentences, append=-1)) + 1, END)
        stream[size : size + len(part)] = part
        size += len(part)
    nouns = np.flatnonzero(noun_counts >= min_count)
    keys = number.keys(nouns)
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return stream[:size], [keys[i] for i in order], nouns[order] + 1


def word_vectors(stream: np.ndarray, words: np.ndarray, window: int) -> sparse.csr_array:
    """These words' rows of the PPMI matrix of a stream of word ids, with END after each sentence.

    The other rows are never counted. The matrix is symmetric, so a context's total is the number
    of neighbours that it has.
    """
    size = int(stream.max(initial=END)) + 1
    row_of_word = np.full(size, -1, np.int32)
    row_of_word[words] = np.arange(len(words))
    places = np.flatnonzero(row_of_word[stream] >= 0).astype(np.int32)
    entries = np.ones(len(places), np.uint8), (row_of_word[stream[places]], places)
    occurrences = sparse.csr_array(entries, shape=(len(words), len(stream)))
    pairs = count_contexts(stream, np.arange(size), occurrences, window)
    return ppmi(pairs, context_totals=_count_neighbours(stream, size, window))


@njit(cache=True, nogil=True)
def _count_neighbours(stream: np.ndarray, size: int, window: int) -> np.ndarray:
    neighbours = np.zeros(size)
    start = 0
    for end in range(len(stream)):
        if stream[end] == END:
            for at in range(start, end):
                neighbours[stream[at]] += min(window, at - start) + min(window, end - 1 - at)
            start = end + 1
    return neighbours
