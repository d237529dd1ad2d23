import heapq
import logging
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubless import progress
from hubless.errors import InputError
from hubless.vectors import word_stream
from hubless.vectors.huffman import huffman_tree
from hubless.vectors.skipgram import Training, WordStream, train_skipgram
from hubless.vectors.skipgram_gensim import untrained_model
from hubless.vectors.skipgram_native import keep_chances

each_trainer = pytest.mark.parametrize("trainer", ["gensim", "native"])


def stream_of(sentences):
    """Type 0 is dropped. The other types become words in order of frequency."""
    tokens = np.array([token for sentence in sentences for token in sentence], np.int32)
    counts = np.bincount(tokens, minlength=1)
    counts[0] = 0
    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    word_of_type = np.full(len(counts), -1, np.int32)
    word_of_type[kept] = np.arange(len(kept))
    return WordStream(tokens, np.cumsum([0, *map(len, sentences)]), word_of_type, counts[kept])


def topical_sentences(count=3000):
    """Each sentence draws on one of 20 topics, of 20 types each."""
    random = np.random.default_rng(0)
    return 20 * random.integers(20, size=(count, 1)) + random.integers(20, size=(count, 12))


def train(stream, trainer, **changes):
    training = {"epochs": 3, "seed": 0, "threads": 1, "dimensions": 20} | changes
    return train_skipgram(stream, Training(trainer, **training))


def share_with_neighbour_in_topic(stream, vectors):
    by_type = vectors[stream.word_of_type[1:400]]
    topic = np.arange(1, 400) // 20
    return np.mean(topic[(by_type @ by_type.T - 2 * np.eye(399)).argmax(axis=1)] == topic)


@each_trainer
@pytest.mark.parametrize("threads", [1, 4])
def test_words_of_a_topic_become_neighbours(trainer, threads):
    stream = stream_of(topical_sentences())
    vectors = train(stream, trainer, threads=threads)
    assert (vectors.shape, vectors.dtype) == ((399, 20), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert share_with_neighbour_in_topic(stream, vectors) > 0.98


@each_trainer
def test_the_end_of_a_very_long_sentence_is_learnt(trainer):
    filler = np.random.default_rng(0).integers(400, 900, 15_000)
    stream = stream_of([[*filler, *topical_sentences().ravel()]])
    assert share_with_neighbour_in_topic(stream, train(stream, trainer)) > 0.95


@each_trainer
def test_one_thread_repeats_exactly(trainer):
    stream = stream_of(topical_sentences(1000))
    first, again, other = (train(stream, trainer, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


@each_trainer
def test_repetitive_text_and_wide_windows_stay_finite(trainer):
    stream = stream_of([[1] * 300 + [2], [], [0], [2, 1] * 200] * 20)
    assert np.isfinite(train(stream, trainer, window=40, dimensions=3)).all()


@each_trainer
def test_progress_is_logged(trainer, monkeypatch, caplog):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    with caplog.at_level(logging.INFO):
        train(stream_of(topical_sentences(100)), trainer, epochs=2)
    assert [line.split(",")[0] for line in caplog.messages] == [
        "Training skip-gram: 50%",
        "Training skip-gram: 100%",
    ]


@each_trainer
@pytest.mark.parametrize(
    ("sentences", "message"),
    [([], "has 0"), ([[1, 0, 1]], "has 1"), ([[1, 0], [2], [3]], "not a word list")],
)
def test_a_corpus_with_nothing_to_learn_is_refused(trainer, sentences, message):
    with pytest.raises(InputError, match=message):
        train(stream_of(sentences), trainer)


@given(st.lists(st.lists(st.integers(0, 4), max_size=12)))
def test_chunks_hold_every_word_and_split_only_long_sentences(sentences):
    stream = stream_of(sentences)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_stream, "CHUNK_TOKENS", 5)
        chunks = [stream.read(*chunk) for chunk in stream.chunks()]
    found = [words[a:b].tolist() for words, offsets in chunks for a, b in pairwise(offsets)]
    pieces = [sentence[i : i + 5] for sentence in sentences for i in range(0, len(sentence), 5)]
    expected = [[stream.word_of_type[token] for token in piece if token] for piece in pieces]
    assert [*filter(None, found)] == [*filter(None, expected)]


@given(st.lists(st.integers(1, 1000), min_size=2, max_size=60))
def test_the_tree_is_an_optimal_prefix_code(counts):
    counts.sort(reverse=True)
    steps, offsets, node_counts = huffman_tree(np.array(counts))
    node_after = {}
    for word, (start, stop) in enumerate(pairwise(offsets)):
        path = steps[start:stop].tolist()
        assert path[-1] // 2 == 0
        for step, below in zip(path, [f"word {word}", *(step // 2 for step in path)], strict=False):
            assert node_after.setdefault(step, below) == below

    heap, merged = sorted(counts), []
    while len(heap) > 1:
        merged.append(heapq.heappop(heap) + heapq.heappop(heap))
        heapq.heappush(heap, merged[-1])
    assert np.diff(offsets) @ counts == sum(merged)
    assert node_counts.tolist() == merged[::-1]


def test_subsampling_matches_gensim():
    counts = 100_000 // np.arange(1, 500)
    model = untrained_model(Training("gensim", dimensions=4, epochs=1, seed=0, threads=1))
    model.build_vocab_from_freq(dict(enumerate(counts.tolist())))
    assert keep_chances(counts) == pytest.approx(model.wv.expandos["sample_int"] / 2**32)


def test_without_gensim_only_its_own_users_stop_and_say_what_they_need():
    code = (
        "import sys; sys.modules['gensim'] = None\n"
        "import hubless.papers.sparsification.nouns, hubless.papers.baseline, "
        "hubless.papers.page, hubless.vectors.skipgram_native\n"
        "import hubless.vectors.skipgram_gensim"
    )
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "line 3" in error and "InputError" in error and "Python 3.11 to 3.13" in error
