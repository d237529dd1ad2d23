"""Skip-gram by the package's own kernel: the model and schedule are word2vec's."""

from functools import partial
from multiprocessing.pool import ThreadPool

import numpy as np

from hubless.vectors.huffman import huffman_tree
from hubless.vectors.skipgram import FIRST_RATE, LAST_RATE, SUBSAMPLING, Training
from hubless.vectors.skipgram_kernel import LANES, train_sentences, workspace
from hubless.vectors.word_stream import WordStream, select_words

CACHE_LINE_BYTES = 64
TURNS = 100  # of a thread in an epoch, at most: each costs a switch between threads

# Every path crosses the top of the tree, so threads would fight over those nodes' cache lines.
# A chunk trains its own copy of them, if one thread's share of the text is enough to train them.
MAX_TOP_NODES = 64
MIN_TOP_NODE_COUNT_PER_THREAD = 2_000


def train(stream: WordStream, training: Training) -> np.ndarray:
    """Threads update the weights without locks, as word2vec's do."""
    _, epochs, seed, threads, dimensions, window = training
    steps, offsets, node_counts = huffman_tree(stream.counts)
    chances, size = keep_chances(stream.counts), len(stream.counts)
    columns = dimensions + -dimensions % LANES  # the padding stays zero
    vectors, nodes = _aligned_zeros(size, columns), _aligned_zeros(size - 1, columns)
    uniform = np.random.default_rng(seed).random((size, dimensions), np.float32)
    vectors[:, :dimensions] = (2 * uniform - 1) / dimensions
    busy = np.count_nonzero(node_counts[:MAX_TOP_NODES] >= MIN_TOP_NODE_COUNT_PER_THREAD * threads)
    top_nodes = nodes[: busy if threads > 1 else 0]

    def learn(chunk: tuple[int, int], epoch: int) -> int:
        """Train on one chunk, and return how many tokens it has."""
        start, stop = chunk
        share_done = (epoch + start / len(stream.tokens)) / epochs
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * share_done
        random = np.random.default_rng([seed, epoch, start])
        words, sentences = stream.read(start, stop)
        keep = random.random(len(words)) < chances[words]
        words, sentences = select_words(words, sentences, keep)
        reaches = random.integers(1, window, len(words), endpoint=True)

        before, own = top_nodes.copy(), _aligned_zeros(*top_nodes.shape)
        own[:] = before
        text = words, sentences, reaches
        train_sentences(*text, steps, offsets, vectors, nodes, own, rate, *workspace())
        # The threads' changes all lead to the same place: their sum would overshoot it.
        top_nodes[:] += (own - before) / threads
        return stop - start

    chunks, progress = stream.chunks(), stream.progress(epochs)
    chunks_a_turn = len(chunks) // (threads * TURNS) + 1
    with ThreadPool(threads) as pool:
        for epoch in range(epochs):
            for tokens in pool.imap(partial(learn, epoch=epoch), chunks, chunks_a_turn):
                progress.advance(tokens)
    return vectors[:, :dimensions]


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
