"""Skip-gram word vectors with hierarchical softmax (Mikolov et al., 2013)."""

from typing import Literal, NamedTuple

import numpy as np

from hubless.errors import InputError
from hubless.vectors.word_stream import WordStream

# word2vec's defaults, for what the paper leaves unstated.
SUBSAMPLING = 1e-3
FIRST_RATE, LAST_RATE = 0.025, 0.0001

Trainer = Literal["gensim", "native"]


class Training(NamedTuple):
    trainer: Trainer
    epochs: int
    seed: int
    threads: int
    dimensions: int = 200
    window: int = 5


def train_skipgram(stream: WordStream, training: Training) -> np.ndarray:
    """A float32 vector of unit length for each word. Only one thread repeats bit for bit."""
    _require_contexts(stream)
    if training.trainer == "gensim":
        from hubless.vectors.skipgram_gensim import train
    else:
        from hubless.vectors.skipgram_native import train
    vectors = train(stream, training)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _require_contexts(stream: WordStream) -> None:
    """Refuse a corpus from which nothing can be learnt: its vectors would be random."""
    if len(stream.counts) < 2:
        raise InputError(
            "Skip-gram needs at least 2 different words within the count limits, and the corpus "
            f"has {len(stream.counts)}: add text, lower synonyms.min_count or raise "
            "synonyms.max_count."
        )
    if not any(np.diff(stream.read(*chunk)[1]).max() > 1 for chunk in stream.chunks()):
        raise InputError(
            "No sentence of the corpus holds two words within the count limits, so skip-gram has "
            "nothing to learn from: give running text, not a word list."
        )
