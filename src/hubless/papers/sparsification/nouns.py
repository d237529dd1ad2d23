"""Vectors of the frequent nouns, from the first paper's tokens: content words and compounds."""

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import END
from hubless.neighbors.arrays import unit_rows
from hubless.papers.sparsification.projection import Nouns
from hubless.terms.spans import SpanNumbers, Spans, tally
from hubless.terms.units import content_units
from hubless.vectors.cooccurrence import count_contexts, ppmi
from hubless.vectors.word_stream import WordStream

# The usual recipe for skip-gram vectors that are to be aligned.
TRAINING = {"sg": 1, "vector_size": 200, "window": 5, "negative": 10, "sample": 1e-4}
EPOCHS = 15
FEWEST_USES = 5


def noun_vectors(store: TokenStore, *, compounds: str, window: int, min_count: int) -> Nouns:
    """The first paper's vectors: PPMI, with every content word as a context."""
    stream, keys, nouns = unit_stream(store, compounds, min_count)
    return Nouns(keys, word_vectors(stream, nouns, window))


def skipgram_nouns(store: TokenStore, *, compounds: str, min_count: int, seed: int) -> Nouns:
    """The baseline's vectors, centred."""
    from hubless.vectors.skipgram_gensim import Word2Vec, fit  # gensim may be absent

    tokens, keys, nouns = unit_stream(store, compounds, min_count)
    counts = np.bincount(tokens)
    kept = (counts >= min(FEWEST_USES, min_count)) & (np.arange(len(counts)) != END)
    words = np.where(kept, kept.cumsum() - 1, -1)
    sentences = np.append(0, np.flatnonzero(tokens == END) + 1)
    model = Word2Vec(**TRAINING, min_count=1, seed=seed, workers=1)
    fit(model, WordStream(tokens, sentences, words, counts[kept]), EPOCHS)
    rows = [model.wv.key_to_index[word] for word in words[nouns].tolist()]
    vectors = unit_rows(model.wv.vectors[rows])
    return Nouns(keys, sparse.csr_array(unit_rows(vectors - vectors.mean(axis=0))))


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
    """These words' rows of the PPMI matrix of a stream of word ids."""
    size = int(stream.max(initial=END)) + 1
    places = np.flatnonzero(stream != END).astype(np.int32)
    entries = np.ones(len(places), np.uint8), (stream[places], places)
    occurrences = sparse.csr_array(entries, shape=(size, len(stream)))
    vectors = ppmi(count_contexts(stream, np.arange(size), occurrences, window))[words]
    vectors.sort_indices()  # so that equal vectors give equal sums
    return vectors
