"""A corpus as skip-gram sees it: word ids in sentences, read a chunk at a time."""

from dataclasses import dataclass

import numpy as np

from hubless.progress import Progress

# gensim silently cuts a sentence after this many words, so no chunk is longer.
CHUNK_TOKENS = 10_000


@dataclass(frozen=True)
class WordStream:
    tokens: np.ndarray
    """The type id of each token; may be memory-mapped."""
    sentences: np.ndarray
    """Offsets into `tokens`, one more than there are sentences."""
    word_of_type: np.ndarray
    """Each type's word id, or -1 where the word is dropped."""
    counts: np.ndarray
    """How often each word occurs, most frequent first."""

    def progress(self, epochs: int) -> Progress:
        return Progress("Training skip-gram", epochs * len(self.tokens), "tokens")

    def chunks(self) -> list[tuple[int, int]]:
        """Token ranges that cover the corpus. Only a sentence longer than a chunk is split."""
        chunks = []
        start, end = 0, len(self.tokens)
        while start < end:
            limit = start + CHUNK_TOKENS
            boundary = int(self.sentences[np.searchsorted(self.sentences, limit, "right") - 1])
            stop = boundary if boundary > start else limit
            chunks.append((start, stop))
            start = stop
        return chunks

    def read(self, start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
        """The word ids in a token range, and the offsets of the sentences among them."""
        words = self.word_of_type.take(self.tokens[start:stop])
        first, last = np.searchsorted(self.sentences, [start + 1, stop])
        offsets = np.concatenate([[start], self.sentences[first:last], [stop]]) - start
        return select_words(words, offsets, words >= 0)


def select_words(
    words: np.ndarray, offsets: np.ndarray, keep: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The words where `keep` is true, with the sentence offsets moved to match."""
    positions = np.flatnonzero(keep)
    return words[positions], np.searchsorted(positions, offsets)
