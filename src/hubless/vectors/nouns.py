"""The first paper's context vectors: PPMI over content words, with Japanese compounds joined."""

import numpy as np
from scipy import sparse

from hubless.corpus.spans import Spans
from hubless.corpus.store import TokenStore
from hubless.corpus.tokens import END
from hubless.corpus.units import content_units
from hubless.vectors.cooccurrence import count_contexts, ppmi


def noun_vectors(
    store: TokenStore, *, compounds: str, window: int, min_count: int
) -> tuple[list[str], sparse.csr_array]:
    """The frequent nouns' keys, sorted, and their rows. Every content word is a context."""
    spans = Spans(store)
    chunks = [(*units, spans.hashes(*units[:2])) for units in content_units(store, compounds)]
    starts, ends, is_noun, hashes = map(np.concatenate, zip(*chunks, strict=True))
    _, example, word = np.unique(hashes, return_index=True, return_inverse=True)

    # A second stream of tokens, in which each unit is one type and END is kept.
    positions = np.arange(len(word)) + store.sentences.searchsorted(starts, "right") - 1
    stream = np.full(len(word) + len(store.sentences) - 1, END, np.int32)
    stream[positions] = word + 1
    occurrences = sparse.csr_array(
        (np.ones(len(word), np.uint8), (word.astype(np.int32), positions.astype(np.int32))),
        shape=(len(example), len(stream)),
    )
    vectors = ppmi(count_contexts(stream, np.arange(-1, len(example)), occurrences, window))

    nouns = np.flatnonzero(np.bincount(word, is_noun) >= min_count)
    keys = [spans.key(starts[first], ends[first]) for first in example[nouns]]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return [keys[i] for i in order], vectors[nouns[order]]
