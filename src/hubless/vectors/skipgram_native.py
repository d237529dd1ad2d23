"""Skip-gram by the package's own kernel: the model and schedule are word2vec's."""

from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np

from hubless.progress import Progress
from hubless.vectors.huffman import huffman_tree
from hubless.vectors.skipgram import FIRST_RATE, LAST_RATE, SUBSAMPLING, Settings
from hubless.vectors.skipgram_kernel import LANES, train_sentences, workspace
from hubless.vectors.word_stream import WordStream, select_words

CACHE_LINE_BYTES = 64

# Every path crosses the top of the tree, so threads would fight over those nodes' cache lines.
# A chunk trains its own copy of them, if one thread's share of the text is enough to train them.
MAX_TOP_NODES = 64
MIN_TOP_NODE_COUNT_PER_THREAD = 2_000


def train(stream: WordStream, settings: Settings, progress: Progress) -> np.ndarray:
    model = _Model(stream, settings)
    starts, stops = zip(*stream.chunks(), strict=True)
    with ThreadPoolExecutor(settings.threads) as pool:
        for epoch in range(settings.epochs):
            for tokens in pool.map(model.learn, starts, stops, repeat(epoch)):
                progress.advance(tokens)
    return model.vectors[:, : settings.dimensions]


class _Model:
    """The weights, which threads update without locks, as word2vec's do."""

    def __init__(self, stream: WordStream, settings: Settings) -> None:
        self.stream, self.settings = stream, settings
        self.tree = huffman_tree(stream.counts)
        self.keep_chances = keep_chances(stream.counts)
        enough = MIN_TOP_NODE_COUNT_PER_THREAD * settings.threads
        busy = np.count_nonzero(self.tree.node_counts[:MAX_TOP_NODES] >= enough)
        self.top = busy if settings.threads > 1 else 0

        words, dimensions = len(stream.counts), settings.dimensions
        columns = dimensions + -dimensions % LANES  # the padding stays zero
        self.nodes = _aligned_zeros(words - 1, columns)
        self.vectors = _aligned_zeros(words, columns)
        uniform = np.random.default_rng(settings.seed).random((words, dimensions), np.float32)
        self.vectors[:, :dimensions] = (2 * uniform - 1) / dimensions

    def learn(self, start: int, stop: int, epoch: int) -> int:
        """Train on one chunk, and return how many tokens it has."""
        share_done = (epoch + start / len(self.stream.tokens)) / self.settings.epochs
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * share_done
        random = np.random.default_rng([self.settings.seed, epoch, start])
        words, sentences = self.stream.read(start, stop)
        keep = random.random(len(words)) < self.keep_chances[words]
        words, sentences = select_words(words, sentences, keep)
        reaches = random.integers(1, self.settings.window, len(words), endpoint=True)

        shared = self.nodes[: self.top]
        before = shared.copy()
        own = _aligned_zeros(*shared.shape)
        own[:] = before
        text, tree = (words, sentences, reaches), (self.tree.steps, self.tree.offsets)
        train_sentences(*text, *tree, self.vectors, self.nodes, own, rate, *workspace())
        # The threads' changes all lead to the same place: their sum would overshoot it.
        shared += (own - before) / self.settings.threads
        return stop - start


def keep_chances(counts: np.ndarray) -> np.ndarray:
    """word2vec's subsampling: the chance that an occurrence of each word is trained on."""
    ratio = SUBSAMPLING * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def _aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix in which no vector load straddles two cache lines."""
    size = 4 * rows * columns
    memory = np.zeros(size + CACHE_LINE_BYTES, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE_BYTES
    return memory[start : start + size].view(np.float32).reshape(rows, columns)
