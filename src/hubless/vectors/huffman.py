"""The Huffman tree of hierarchical softmax."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class HuffmanTree(NamedTuple):
    """Inner nodes are numbered from the root, by falling count."""

    steps: np.ndarray
    """All paths, each from its leaf up to the root. A step is 2 * node + branch."""
    offsets: np.ndarray
    """Where each word's path starts in `steps`, and where the last one ends."""
    node_counts: np.ndarray
    """The total count of the words below each node."""


@dataclass(slots=True)
class _Item:
    count: int
    number: int  # the words, then the nodes

    def __lt__(self, other: "_Item") -> bool:
        return self.count < other.count


def huffman_tree(counts: np.ndarray) -> HuffmanTree:
    """The tree over two or more words.

    A heap scatters words of equal count, as in gensim. Taken in order, words from one document
    would become siblings, which makes their vectors agree less with people's ratings.
    """
    size = len(counts)
    heap = [_Item(count, word) for word, count in enumerate(counts.tolist())]
    heapq.heapify(heap)
    node_counts = [0] * (size - 1)
    step_into = np.full(2 * size - 1, -1, np.int32)
    for node in reversed(range(size - 1)):
        for branch in (0, 1):
            child = heapq.heappop(heap)
            step_into[child.number] = 2 * node + branch
            node_counts[node] += child.count
        heapq.heappush(heap, _Item(node_counts[node], size + node))

    levels = [step_into[:size]]
    while levels[-1].max() >= 0:
        levels.append(step_into[size + np.maximum(levels[-1], 0) // 2])
    paths = np.column_stack(levels)
    on_path = paths >= 0
    offsets = np.concatenate([[0], np.cumsum(on_path.sum(axis=1))])
    return HuffmanTree(paths[on_path], offsets, np.array(node_counts))
