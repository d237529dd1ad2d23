import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from hubless.vectors.huffman import huffman_tree
from hubless.vectors.skipgram import Training
from hubless.vectors.skipgram_gensim import untrained_model
from hubless.vectors.skipgram_kernel import train_sentences, workspace


def word2vec(words, sentences, reaches, tree, vectors, nodes, rate):
    """One context word and one node at a time, as published."""
    for start, stop in pairwise(sentences):
        for centre in range(start, stop):
            path = tree.steps[tree.offsets[words[centre]] : tree.offsets[words[centre] + 1]]
            for other in range(start, stop):
                if 0 < abs(other - centre) <= reaches[centre]:
                    vector, change = vectors[words[other]], 0
                    for node, branch in zip(*divmod(path, 2), strict=True):
                        score = vector @ nodes[node]
                        gradient = rate * (branch - 1 / (1 + np.exp(-score))) * (abs(score) < 6)
                        change += gradient * nodes[node]
                        nodes[node] += gradient * vector
                    vector += change


@pytest.mark.parametrize(("columns", "top", "scale"), [(8, 0, 1.3), (200, 5, 0.25)])
def test_the_kernel_computes_what_word2vec_does(columns, top, scale):
    random = np.random.default_rng(0)
    tree = huffman_tree(100_000 // np.arange(1, 61) ** 2)
    lengths = [1, 2, 0, 3, 7, 30]
    words = np.concatenate([random.permutation(60)[:n] for n in lengths]).astype(np.int32)
    sentences = np.cumsum([0, *lengths])
    reaches = random.integers(1, 10, len(words))
    vectors, nodes = (random.normal(0, scale, (n, columns)).astype(np.float32) for n in (60, 59))
    expected = vectors.astype(float), nodes.astype(float)
    word2vec(words, sentences, reaches, tree, *expected, rate=0.025)
    assert np.abs(vectors - expected[0]).max() > 0.05

    top_nodes = nodes[:top].copy()
    nodes[:top] = np.nan
    train_sentences(
        words, sentences, reaches, *tree[:2], vectors, nodes, top_nodes, 0.025, *workspace()
    )
    np.testing.assert_allclose(vectors, expected[0], atol=5e-4)
    np.testing.assert_allclose(np.vstack([top_nodes, nodes[top:]]), expected[1], atol=5e-4)


def test_the_tree_is_gensims():
    counts = np.sort(np.random.default_rng(0).zipf(1.5, 300))[::-1]
    model = untrained_model(Training("gensim", dimensions=8, epochs=1, seed=0, threads=1))
    model.build_vocab_from_freq(dict(enumerate(counts.tolist())))
    steps, offsets, _ = huffman_tree(counts)
    for word, path in enumerate(np.split(steps, offsets[1:-1])):
        assert (path[::-1] % 2).tolist() == model.wv.get_vecattr(word, "code").tolist()


def test_the_kernel_needs_no_special_instructions(tmp_path):
    plain_cpu = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, __file__], env=os.environ | plain_cpu, check=True)


if __name__ == "__main__":
    test_the_kernel_computes_what_word2vec_does(columns=200, top=5, scale=0.25)
