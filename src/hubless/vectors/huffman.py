"""The Huffman tree of hierarchical softmax."""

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


def huffman_tree(counts: np.ndarray) -> HuffmanTree:
    """The tree over two or more words. Ties fall as in gensim: they shape the vectors a little."""
    order = np.argsort(counts, kind="stable")[::-1]
    leaves = counts[order].tolist()
    size = len(leaves)
    node_counts = [0] * (size - 1)
    step_into = np.full(2 * size - 1, -1, np.int32)  # the words, then the nodes

    # Nodes are made in order of rising count, so the rarest item heads one of two queues.
    word, child = size - 1, size - 2
    for node in reversed(range(size - 1)):
        for branch in (0, 1):
            if word >= 0 and (child == node or leaves[word] <= node_counts[child]):
                step_into[word] = 2 * node + branch
                node_counts[node] += leaves[word]
                word -= 1
            else:
                step_into[size + child] = 2 * node + branch
                node_counts[node] += node_counts[child]
                child -= 1

    levels = [step_into[np.argsort(order)]]
    while levels[-1].max() >= 0:
        levels.append(step_into[size + np.maximum(levels[-1], 0) // 2])
    paths = np.column_stack(levels)
    on_path = paths >= 0
    offsets = np.concatenate([[0], np.cumsum(on_path.sum(axis=1))])
    return HuffmanTree(paths[on_path], offsets, np.array(node_counts))
