"""Counting, PPMI and the views, against loops over the words."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from corpus.stores import store_of
from hypothesis import given
from hypothesis import strategies as st
from papers import plain_paper
from scipy import sparse

from hubless.corpus import store as store_module
from hubless.papers.sparsification.nouns import noun_vectors, word_vectors
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans
from hubless.vectors import views
from hubless.vectors.cooccurrence import count_contexts, ppmi

sentences = st.lists(st.lists(st.integers(1, 6), min_size=1, max_size=9), min_size=1, max_size=8)


def stream_of(sentences):
    return np.array([word for sentence in sentences for word in [*sentence, 0]], np.int32)


def dense(vectors, rows, columns):
    return np.array([[vectors[row].get(column, 0) for column in columns] for row in rows])


@given(sentences, st.integers(1, 4), st.integers(1, 3), st.booleans())
def test_contexts_of_spans(sentences, window, length, positional):
    """Each span of `length` tokens is a term, named by its last. Types 2 and 5 are passed over."""
    context_of_type = np.array([-1, 0, -1, 1, 1, -1, 2])
    tokens = stream_of(sentences)
    occurrences = np.zeros((7, len(tokens)), np.uint8)
    expected, offset = np.zeros((7, 2, window, 3)), 0
    for words in sentences:
        for end in range(length, len(words) + 1):
            occurrences[words[end - 1], offset + end - 1] = length
            for side, near in enumerate([words[: end - length][::-1], words[end:]]):
                contexts = [context_of_type[w] for w in near if context_of_type[w] >= 0]
                for distance, context in enumerate(contexts[:window]):
                    expected[words[end - 1], side, distance, context] += 1
        offset += len(words) + 1
    counts = count_contexts(
        tokens, context_of_type, sparse.csr_array(occurrences), window, positional=positional
    )
    expected = expected.reshape(7, -1) if positional else expected.sum(axis=(1, 2))
    assert counts.toarray().tolist() == expected.tolist()


def test_ppmi_by_hand():
    weighed = ppmi(sparse.csr_array(np.array([[3, 1, 0], [0, 0, 0], [1, 3, 0]], np.float32)))
    assert weighed.toarray() == pytest.approx(
        np.log(1.5) * np.array([[1, 0, 0], [0] * 3, [0, 1, 0]])
    )
    assert weighed.nnz == 2


@given(sentences, st.sampled_from([0.75, 1]))
def test_ppmi(sentences, smoothing):
    counts = Counter(pair for sentence in sentences for pair in pairwise(sentence))
    matrix = np.array([[counts[row, column] for column in range(7)] for row in range(7)], "f")
    expected = dense(plain_paper.ppmi(counts, smoothing), range(7), range(7))
    assert ppmi(sparse.csr_array(matrix), smoothing).toarray() == pytest.approx(expected, abs=1e-6)


@given(sentences, st.integers(1, 5), st.randoms())
def test_some_rows_are_those_of_the_whole_matrix(sentences, window, rng):
    stream = stream_of(sentences)
    words = rng.sample(range(1, stream.max() + 1), rng.randint(1, int(stream.max())))
    whole = plain_paper.ppmi(plain_paper.count_neighbours(sentences, window))
    expected = dense(whole, words, range(stream.max() + 1))
    assert word_vectors(stream, np.array(words), window).toarray() == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.parametrize("chunk", [5, 10_000])
def test_noun_vectors_skip_function_words_and_join_compounds(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(store_module, "TOKENS_PER_CHUNK", chunk)
    rng = random.Random(0)
    nouns, verbs = (
        ["猫", "細胞", "幹細胞", "抗がん剤", "京都"],
        {"食べた": "食べる", "食べる": "食べる"},
    )
    drawn = [(rng.choices(nouns, k=rng.randint(1, 5)), rng.choice([*verbs])) for _ in range(40)]
    text = "".join(f"{'と'.join(words)}を{verb}。それだ。" for words, verb in drawn) + "犬と猫。"
    content = [*([*words, verbs[verb]] for words, verb in drawn), ["犬", "猫"]]
    store = store_of(tmp_path, text, "ja")
    keys, vectors = noun_vectors(store, compounds="cleaned", window=2, min_count=2)
    assert keys == sorted(nouns)
    whole = plain_paper.ppmi(plain_paper.count_neighbours(content, 2))
    expected = dense(whole, keys, [*nouns, "犬", "食べる"])
    assert (vectors @ vectors.T).toarray() == pytest.approx(expected @ expected.T, abs=1e-6)


def test_a_corpus_without_content_words_has_no_vectors(tmp_path):
    store = store_of(tmp_path, "それだ。", "ja")
    assert noun_vectors(store, compounds="cleaned", window=4, min_count=1)[0] == []


@pytest.fixture
def documents(tmp_path):
    rng = random.Random(0)
    words = [f"w{n}" for n in range(30)]
    drawn = [
        [rng.choices(words, range(1, 31), k=rng.randint(1, 25)) for _ in range(3)]
        for _ in range(40)
    ]
    text = "\n\n".join("\n".join(map(" ".join, document)) for document in drawn)
    store = store_of(tmp_path, text, "en", "tokens")
    assert store.counts.min() >= views.FEWEST_USES
    return drawn, store, find_terms(Spans(store), words)


@pytest.mark.parametrize("in_blocks", [False, True])
def test_views(documents, monkeypatch, in_blocks):
    drawn, store, terms = documents
    if in_blocks:
        monkeypatch.setattr(views, "OCCURRENCES_PER_BLOCK", 100)
        monkeypatch.setattr(views, "MOST_ENTRIES", 10_000)
    lines = [line for document in drawn for line in document]
    counts = {
        "wide": plain_paper.count_neighbours(lines, 10),
        "narrow": plain_paper.count_neighbours(lines, 2),
        "grammar": Counter(
            (word, (i - j, context))
            for line in lines
            for i, word in enumerate(line)
            for j, context in enumerate(line)
            if 0 < abs(i - j) <= 2
        ),
        "documents": Counter((w, n) for n, lines in enumerate(drawn) for s in lines for w in s),
    }
    for name, view in all_views(store, terms).items():
        contexts = {context for _, context in counts[name]}
        expected = dense(plain_paper.ppmi(counts.pop(name), 0.75), terms.keys, contexts)
        expected /= np.linalg.norm(expected, axis=1, keepdims=True)
        assert (view @ view.T).toarray() == pytest.approx(expected @ expected.T, abs=1e-5)
    assert not counts


def all_views(store, terms):
    names = [*views.WINDOWS, "documents"]
    return {name: views.ppmi_view(store, terms.occurrences, name) for name in names}


def test_a_view_past_its_limit_keeps_the_surest_contexts(documents, monkeypatch):
    _, store, terms = documents
    whole = all_views(store, terms)["documents"].toarray()
    evidence = whole * views.count_documents(store, terms.occurrences).toarray()
    monkeypatch.setattr(views, "OCCURRENCES_PER_BLOCK", 100)
    monkeypatch.setattr(views, "MOST_ENTRIES", 90)
    bounded = all_views(store, terms)
    assert all(60 < view.nnz <= 90 for view in bounded.values())
    kept = bounded["documents"].toarray() > 0
    assert np.sort(evidence * kept)[:, -3:] == pytest.approx(np.sort(evidence)[:, -3:])
    expected = whole * kept / np.linalg.norm(whole * kept, axis=1, keepdims=True)
    assert bounded["documents"].toarray() == pytest.approx(expected, abs=1e-6)


def test_a_long_document_counts_as_several(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "LONGEST_DOCUMENT", 4)
    store = store_of(tmp_path, "a a b b a b\n\nb", "en", "tokens")
    counts = views.count_documents(store, find_terms(Spans(store), "ab").occurrences)
    assert counts.toarray().tolist() == [[2, 1, 0], [2, 1, 1]]
