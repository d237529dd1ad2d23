"""Skip-gram by gensim, fed from a word stream."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hubless.errors import InputError
from hubless.progress import Progress
from hubless.vectors.skipgram import FIRST_RATE, LAST_RATE, SUBSAMPLING, Training
from hubless.vectors.word_stream import WordStream

try:
    from gensim.models import Word2Vec
except ImportError as error:
    raise InputError(
        "`synonyms.trainer: gensim` and `lexicon.skipgram_baseline` need gensim, which is not "
        "installed, and has no build for Python 3.14. Install Hubless under Python 3.11 to 3.13, "
        "or set `trainer: native` and `skipgram_baseline: false`."
    ) from error

# gensim would otherwise log a progress line of its own every second.
logging.getLogger("gensim").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Sentences:
    """Lists of word ids, which gensim reads once an epoch."""

    stream: WordStream
    progress: Progress

    def __iter__(self) -> Iterator[list[int]]:
        for start, stop in self.stream.chunks():
            words, offsets = (array.tolist() for array in self.stream.read(start, stop))
            yield from (words[first:last] for first, last in pairwise(offsets) if last > first)
            self.progress.advance(stop - start)


def untrained_model(training: Training) -> Word2Vec:
    return Word2Vec(
        sg=1,
        hs=1,
        negative=0,  # hs=1 alone leaves negative sampling on
        vector_size=training.dimensions,
        window=training.window,
        sample=SUBSAMPLING,
        alpha=FIRST_RATE,
        min_alpha=LAST_RATE,
        min_count=1,
        sorted_vocab=0,  # rows stay in the order of the word ids
        seed=training.seed,
        workers=training.threads,
    )


def fit(model: Word2Vec, stream: WordStream, epochs: int) -> None:
    """Train a model whose keys are the stream's word ids."""
    model.build_vocab_from_freq(dict(enumerate(stream.counts.tolist())))
    sentences = Sentences(stream, stream.progress(epochs))
    model.train(sentences, total_words=int(stream.counts.sum()), epochs=epochs)


def train(stream: WordStream, training: Training) -> np.ndarray:
    model = untrained_model(training)
    fit(model, stream, training.epochs)
    return model.wv.vectors
