"""The first paper's task: its features, queries and candidates."""

import numpy as np
import pytest
from papers import plain_paper
from scipy import sparse

from hubless.errors import InputError
from hubless.glossary.splits import Split
from hubless.neighbors import score_blocks
from hubless.neighbors.arrays import unit_rows
from hubless.papers.baseline import compare_reducers, evaluate_baseline
from hubless.papers.sparsification import projection
from hubless.papers.sparsification.projection import Nouns
from hubless.papers.sparsification.sweep import measure

ROWS = np.random.default_rng(0).random((8, 6), np.float32).clip(0.5) - 0.5
ROWS[0] = 0
SIDE = Nouns(list("abcdefgh"), sparse.csr_array(ROWS))


def test_features_are_cosines_with_the_seeds():
    vectors = {key: dict(enumerate(row)) for key, row in zip(SIDE.keys, ROWS.tolist(), strict=True)}
    expected = [plain_paper.features(vectors, word, "cabb") for word in "hgfedcba"]
    features = projection.project(SIDE.vectors[::-1], SIDE.vectors[[2, 0, 1, 1]])
    assert features == pytest.approx(np.array(expected))


def test_seed_and_dev_targets_are_no_candidates_and_phrases_take_no_part():
    seeds, tests = [("b", "b"), ("b c", "c")], [("e", "g"), ("e", "f"), ("f", "g h")]
    task = projection.paper_task(SIDE, SIDE, Split(seeds, [("d", "d")], tests), ["a", "a b"])
    assert task.names.tolist() == ["a", "f", "g"]
    assert task.answers.tolist() == [[0, 1], [0, 2]]
    assert task.queries.shape == (1, 1)


def test_a_split_of_phrases_alone_is_refused():
    with pytest.raises(InputError, match="1 seed and 0 test pairs"):
        projection.paper_task(SIDE, SIDE, Split([("b", "b")], [], [("e f", "g")]), [])


@pytest.mark.parametrize("baseline", [compare_reducers, evaluate_baseline])
def test_a_query_that_a_baseline_cannot_answer_is_a_miss(baseline):
    side = Nouns(SIDE.keys, sparse.csr_array(unit_rows(ROWS + np.eye(8, 6))))
    seeds = [(word, word) for word in "abcdef"]
    first, *_ = baseline(side, side, Split(seeds, [], [("g", "g"), ("rare", "h")]), [])
    assert (first["queries"], first["answered"], first["p1"]) == (2, 1, 50)
    assert not [*baseline(side, side, Split(seeds, [], [("rare", "h")]), [])]


def test_reducers_that_share_their_cosines_score_as_they_do_alone():
    keys = [f"{n:03}" for n in range(200)]
    rows = np.random.default_rng(0).random((200, 30), np.float32) ** 4
    source, target = (
        Nouns(keys, sparse.csr_array(side)) for side in (rows, rows + np.roll(rows, 7, 1))
    )
    pairs = [(key, key) for key in keys]
    split = Split(pairs[:40], [], pairs[40:80])
    for row in compare_reducers(source, target, split, keys[150:]):
        others = keys if row["candidates"] == "all" else keys[150:]
        task = projection.paper_task(source, target, split, others)
        reducer = None if row["method"] == "raw" else row["method"]
        alone, _ = measure(score_blocks(*task[:2], reducer=reducer), task.answers)
        assert {name: row[name] for name in alone} == pytest.approx(alone, abs=0.02), row
