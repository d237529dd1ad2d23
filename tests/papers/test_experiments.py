import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import stdtr
from sklearn.svm import LinearSVC

from hubless.errors import InputError
from hubless.papers.skipgram import svm
from hubless.papers.skipgram.cosines import compare_cosines, script
from hubless.papers.skipgram.experiments import run_experiments, usable_pairs
from hubless.papers.skipgram.samples import Sampler, in_folds

WORDS = [f"w{number}" for number in range(3000)]


def noise(seed=0):
    return np.random.default_rng(seed).standard_normal((len(WORDS), 12))


def neighbours(count):
    return [(WORDS[2 * i], WORDS[2 * i + 1]) for i in range(count)]


def unordered(pairs):
    return set(map(frozenset, pairs.tolist()))


def test_close_synonyms_show_in_the_cosine_and_not_in_the_svm():
    vectors = noise()
    vectors[1::2] += 3 * vectors[::2]
    result = run_experiments(WORDS, vectors, neighbours(300), seed=0)

    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.array([unit[2 * i] @ unit[2 * i + 1] for i in range(300)])
    assert result["mean_synonym"] == pytest.approx(cosines.mean())
    assert result["mean_random"] == pytest.approx(0, abs=0.06)
    falling = [WORDS[2 * i] for i in np.argsort(-cosines)]
    assert [pair["first"] for pair in result["highest"]] == falling[:10]
    assert [pair["first"] for pair in result["lowest"]] == falling[-10:]
    assert sum(result["histogram"]["synonym"]) == sum(result["histogram"]["random"]) == 300
    assert result["accuracy"] < 60
    assert result["controls"]["cosine"]["accuracy"] > 95
    assert result["controls"]["repaired_cosine"]["accuracy"] > 95


def test_controls_expose_an_svm_that_only_recognises_listed_words():
    vectors = noise()
    vectors[:600:2, 3] += 6
    result = run_experiments(WORDS, vectors, neighbours(300), seed=0)

    accuracy = {name: control["accuracy"] for name, control in result["controls"].items()}
    assert min(result["accuracy"], accuracy["one_word"], accuracy["disjoint_folds"]) > 88
    assert accuracy["shuffled_order"] < result["accuracy"]
    assert max(accuracy["cosine"], accuracy["repaired"], accuracy["repaired_disjoint_folds"]) < 58
    assert np.argmax(result["weights"]) == 3
    assert [row["kept"] for row in result["components"]] == [1, 2, 5, 10, 20, 24]
    assert result["components"][0]["accuracy"] > 88

    (found, missed), (mistaken, rejected) = result["confusion"]
    assert found + missed == mistaken + rejected == 300
    assert mistaken > missed  # a tenth of all words look listed
    precision, recall = found / (found + mistaken), found / 300
    assert [result[key] for key in ("accuracy", "precision", "recall", "f1")] == pytest.approx(
        [(found + rejected) / 6, precision, recall, 2 / (1 / precision + 1 / recall)]
    )


def test_choosing_components_does_not_see_the_test_fold():
    vectors = np.random.default_rng(0).standard_normal((len(WORDS), 200))
    result = run_experiments(WORDS, vectors, neighbours(100), seed=0)
    assert max(row["accuracy"] for row in result["components"]) < 62


@pytest.mark.parametrize(
    "known",
    [neighbours(20), [(WORDS[0], word) for word in WORDS[1:40]], [*combinations(WORDS[:9], 2)]],
    ids=["fewest", "star", "clique"],
)
def test_awkward_inputs_give_valid_and_repeatable_json(known):
    vectors = noise()
    vectors[1] = 0
    first, second = (run_experiments(WORDS, vectors, known, seed=5) for _ in range(2))
    assert json.loads(json.dumps(first, allow_nan=False)) == second
    assert first["pairs"] == len(known)


def test_every_listed_pair_is_accounted_for():
    known = [("b", "a"), ("a", "b"), ("a", "a"), ("a", "x"), ("a", "c"), ("b", "a")]
    pairs, coverage = usable_pairs(["a", "b", "c"], known)
    assert pairs.tolist() == [[1, 0], [0, 2]]
    assert coverage == {
        "listed": 6,
        "usable": 2,
        "without_vector": 1,
        "same_word": 1,
        "repeated": 2,
    }


def test_inputs_that_cannot_be_tested_are_refused():
    with pytest.raises(InputError, match=r"need 20 usable .* 3 among its 4: 1 have a word"):
        run_experiments(WORDS, noise(), [*neighbours(3), ("w1", "absent")], seed=0)
    with pytest.raises(InputError, match="not synonyms"):
        run_experiments(WORDS[:8], noise()[:8], [*combinations(WORDS[:7], 2)], seed=0)
    with pytest.raises(InputError, match="do not vary"):
        run_experiments(WORDS, np.zeros((len(WORDS), 4)), neighbours(30), seed=0)


def test_mean_cosine_by_script():
    words = ["サイン", "兆し", "考え方", *WORDS[3:]]
    vectors = noise()
    vectors[:3] = np.eye(12)[[0, 0, 1]]
    known = [("サイン", "兆し"), ("考え方", "サイン"), *neighbours(30)[2:]]
    latin, mixed = run_experiments(words, vectors, known, seed=0)["scripts"]
    assert latin["pairs"] == 28
    assert mixed == {
        "scripts": ["katakana", "native"],
        "pairs": 2,
        "mean_cosine": 0.5,
        "in_order": 1,
    }
    assert [*map(script, ["キー", "消しゴム", "café", "мир", "42"])] == [
        *("katakana", "native", "latin", "other", "other")
    ]


def test_the_t_test_is_one_sided_with_equal_variances():
    vectors = noise()
    sampler = Sampler(np.arange(100).reshape(50, 2), len(WORDS), seed=0)
    labelled = in_folds([sampler.random_negatives(sampler.synonyms, np.arange(len(WORDS)))])
    higher, lower = np.split(labelled.cosine(vectors / 10).ravel(), 2)
    t = (higher.mean() - lower.mean()) / np.sqrt((higher.var(ddof=1) + lower.var(ddof=1)) / 50)
    result = compare_cosines(labelled, WORDS, vectors / 10, {})
    assert (result["t"], result["p"]) == pytest.approx((t, stdtr(98, -t)))


def test_each_folds_svm_matches_scikit_learn():
    random = np.random.default_rng(0)
    features = random.standard_normal((300, 8)).astype(np.float32)
    labels = features[:, 0] + features[:, 1] + random.standard_normal(300) > 0.5
    folds = np.arange(300) % 3 * 2
    columns = random.random((3, 8)) < 0.6
    validation = svm.cross_validate(features, labels, folds, columns)
    for row, fold in enumerate([0, 2, 4]):
        masked, test = features * columns[row], folds == fold
        expected = LinearSVC(tol=1e-8).fit(masked[~test], labels[~test])
        assert validation.weights[row] == pytest.approx(expected.coef_[0], abs=1e-3)
        assert (validation.predictions[test] == expected.predict(masked[test])).all()


@given(st.sets(st.frozensets(st.integers(0, 39), min_size=2, max_size=2), min_size=1, max_size=90))
def test_negatives_are_balanced_unknown_and_keep_to_their_fold(known):
    synonyms = np.array(sorted(map(sorted, known)))
    sampler = Sampler(synonyms, 40, seed=0)
    _, negatives = sampler.random_negatives(synonyms, np.arange(40))
    assert len(unordered(negatives) - known) == len(synonyms)

    kept, repaired = sampler.repaired_negatives(synonyms)
    assert np.array_equal(np.sort(kept, axis=0), np.sort(repaired, axis=0))
    assert not unordered(repaired) & known
    assert all(first != second for first, second in [*negatives, *repaired])

    examples = in_folds([sampler.random_negatives(*group) for group in sampler.word_groups()])
    assert [frozenset(pair) in known for pair in examples.pairs.tolist()] == [*examples.labels]
    for fold in np.unique(examples.folds):
        inside = examples.folds == fold
        assert examples.labels[inside].mean() == 0.5
        assert not np.intersect1d(examples.pairs[inside], examples.pairs[~inside]).size


def test_one_long_chain_is_cut_evenly_and_loses_only_the_pairs_at_the_cuts():
    chain = np.random.default_rng(0).permutation(1001)
    sampler = Sampler(np.column_stack([chain[:-1], chain[1:]]), 1001, seed=0)
    sizes = [len(pairs) for pairs, _ in sampler.word_groups()]
    assert sum(sizes) == 1000 - 9
    assert min(sizes) >= 98
