import re

import numpy as np
import pytest
from scipy.stats import skew
from sklearn.neighbors import NearestNeighbors

from hubless.errors import InputError
from hubless.formats.embeddings import write_word2vec
from hubless.neighbors import REDUCERS
from hubless.report.audit import audit

WORDS = ["hub", "stem cell", *(f"w{n}" for n in range(198))]
VECTORS = np.random.default_rng(0).normal(1, 1, (200, 40)).astype(np.float32)
VECTORS[0] = 1  # the centre of the cloud


@pytest.fixture
def file(tmp_path):
    write_word2vec(tmp_path / "vectors.bin", WORDS, VECTORS)
    return tmp_path / "vectors.bin"


def figures(text, reducer):
    return re.search(rf"^{reducer} +(.*)", text, re.MULTILINE)[1].split()


def expected_figures(indices):
    counts = np.bincount(indices.ravel(), minlength=len(WORDS))
    robin_hood = np.abs(counts - counts.mean()).sum() / 2 / counts.sum()
    return [
        f"{skew(counts):.2f}",
        f"{robin_hood:.3f}",
        f"{(counts == 0).mean():.1%}",
        f"{counts.max()}",
    ]


def reference(k=10):
    return NearestNeighbors(n_neighbors=k, metric="cosine").fit(VECTORS)


def test_names_the_hub_and_shows_every_reducer_shrinking_it(file):
    text = audit(file)
    assert figures(text, "none") == expected_figures(reference().kneighbors()[1])
    assert re.search(r"^none +hub \(\d+\), ", text, re.MULTILINE)
    for reducer in REDUCERS:
        assert float(figures(text, reducer)[0]) < float(figures(text, "none")[0])
    best = min(REDUCERS, key=lambda reducer: float(figures(text, reducer)[1]))
    assert f"There are hubs. Try {best}" in text
    assert "random 1" not in text and "uplicate" not in text


def test_even_vectors_need_no_reducer(tmp_path):
    np.save(tmp_path / "even.npy", np.random.default_rng(0).normal(size=(200, 5)))
    assert "There are no hubs" in audit(tmp_path / "even.npy")


def test_duplicates_are_named_and_not_blamed_on_the_space(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(200, 5))
    vectors[100:180] = vectors[7]
    write_word2vec(tmp_path / "vectors.bin", WORDS, vectors)
    text = audit(tmp_path / "vectors.bin")
    assert "Duplicate vectors: 81, such as w5 = w98 = w99." in text
    assert " w5 [one of 81 duplicates] (" in text and "Remove the duplicates" in text


def test_two_spaces(file, tmp_path):
    np.save(tmp_path / "queries.npy", queries := VECTORS[:30, ::-1])
    text = audit(file, tmp_path / "queries.npy", k=5)
    assert figures(text, "none") == expected_figures(reference(5).kneighbors(queries)[1])


def test_listed_words_do_not_find_themselves(file, tmp_path):
    (tmp_path / "words.txt").write_text("Stem Cell\nw0\nabsent\nw1\n")
    text = audit(file, tmp_path / "words.txt")
    assert figures(text, "none") == expected_figures(reference().kneighbors()[1][1:4])
    assert "without a vector: 1, such as absent" in text


@pytest.mark.parametrize("queries", [None, "words.txt", "vectors.bin"])
def test_a_large_file_is_measured_whole_and_only_the_reducers_on_a_sample(
    file, monkeypatch, queries
):
    file.with_name("words.txt").write_text("\n".join(WORDS[:150]))
    queries = queries and file.with_name(queries)
    exact = audit(file, queries)
    monkeypatch.setattr("hubless.report.audit.MOST_PAIRS", 20_000)
    monkeypatch.setattr("hubless.report.audit.SAMPLED_PAIRS", 10_000)
    whole, sample = (text := audit(file, queries)).split("The reducers, on a random")
    assert figures(whole, "none") == figures(exact, "none") != figures(sample, "none")
    assert float(figures(sample, "csls")[0]) < float(figures(sample, "none")[0])
    assert text == audit(file, queries)


def test_a_tiny_file_with_a_zero_vector_and_a_terminal_escape(tmp_path):
    (tmp_path / "tiny.txt").write_text("\x1b[2J 1 0\nb 1 1\n<pad> 0 0\n")
    text = audit(tmp_path / "tiny.txt")
    assert "Cosine, 2 nearest" in text
    assert "left out as zero vectors: 1" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("queries", "k", "message"),
    [
        ("a 1 2\n", 10, "has 2 dimensions"),
        ("absent\n", 10, "none of its words"),
        ("w1\n", 0, "k is 0"),
    ],
)
def test_unusable_queries_are_explained(file, tmp_path, queries, k, message):
    (tmp_path / "queries.txt").write_text(queries)
    with pytest.raises(InputError, match=message):
        audit(file, tmp_path / "queries.txt", k)
