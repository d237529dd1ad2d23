"""The synonym lists and their evaluation, on generated Japanese and on tiny corpora."""

from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from corpus.stores import store_of

from hubless.datasets.demo import write_demo
from hubless.errors import InputError
from hubless.formats.embeddings import write_word2vec
from hubless.formats.tables import read_table, write_table
from hubless.formats.wordlists import read_synonym_pairs
from hubless.synonyms import evaluation
from hubless.synonyms.evidence import gather_evidence
from hubless.synonyms.features import Pairs
from hubless.synonyms.lists import write_synonyms
from hubless.synonyms.ranker import BUILT_IN
from hubless.synonyms.terms import catalogue_words
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.side import Side
from hubless.vectors.words import train_words

FOREIGN_VECTORS = ["unrelated"], np.ones((1, 3), np.float32)


def prepare(store, vectors=FOREIGN_VECTORS, min_count=None):
    terms = catalogue_words(store, None, compounds="cleaned", min_count=min_count, seed=0)
    side = Side(store, terms)
    return side, Vocabulary(terms, gather_evidence(side, *vectors))


def lists(folder, prepared, pairs=None, queries=None, decisions=()):
    """Each word's synonyms with their confidences, best first."""
    table, found = folder / "synonyms.tsv", defaultdict(dict)
    outputs = {"table": table, "unanswered": folder / "unanswered.tsv"}
    write_synonyms(*prepared, pairs, queries, decisions, **outputs, seed=0)
    for row in read_table(table):
        found[row["word"]][row["synonym"]] = float(row["confidence"])
    return found


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    _, text, _, pairs = files = [folder / name for name in ("en", "ja", "terms", "pairs.tsv")]
    write_demo(*files, documents=400, seed=0)
    store = store_of(folder, text.read_text("utf-8"), "ja")
    settings = {"min_count": None, "max_count": None, "epochs": 5, "trainer": "native"}
    vectors = train_words(store, **settings, seed=0, threads=1)
    write_word2vec(folder / "vectors.bin", *vectors)
    prepared = prepare(store, vectors)
    return SimpleNamespace(
        prepared=prepared,
        pairs=pairs,
        vectors=vectors,
        evaluation=evaluation.Evaluation(*prepared, folder / "vectors.bin"),
    )


def test_every_feature_has_a_built_in_weight(demo):
    assert {*Pairs(demo.prepared[1], np.arange(2)).features(), "listed"} == {*BUILT_IN}


def test_every_term_gets_ten_others_in_order(demo, tmp_path):
    found = lists(tmp_path, demo.prepared, demo.pairs)
    assert [*found] == demo.prepared[0].terms.names
    for word, synonyms in found.items():
        assert len(synonyms) == 10 and word not in synonyms
        assert [*synonyms.values()] == sorted(synonyms.values(), reverse=True)
        assert all(0 <= confidence < 1 for confidence in synonyms.values())


def test_evaluation_equals_plain_scoring_and_trains_on_other_words(demo, tmp_path, monkeypatch):
    side, trained, train = demo.prepared[0], [], evaluation.train_ranker

    def spy(vocabulary, pairs, seed):
        trained.append({side.terms.names[row] for row in pairs.ravel()})
        return train(vocabulary, pairs, seed)

    monkeypatch.setattr(evaluation, "train_ranker", spy)
    evaluation.write_evaluation(demo.evaluation, demo.pairs, tmp_path / "evaluation.tsv", 0)
    rows = {(r["method"], int(r["split"])): r for r in read_table(tmp_path / "evaluation.tsv")}

    words, vectors = demo.vectors
    cosines = vectors @ vectors.T - 9 * np.eye(len(words))
    nearest = {w: [words[n] for n in np.argsort(-cosines[i])[:10]] for i, w in enumerate(words)}
    rankings = {"cosine": nearest, "without_pairs": lists(tmp_path, demo.prepared)}
    answers, usable = defaultdict(set), {*words} & {*side.terms.names}
    for a, b in filter(usable.issuperset, read_synonym_pairs(demo.pairs)):
        answers[a].add(b)
        answers[b].add(a)
    for split, seen in enumerate(trained):
        queries = [word for word in answers if evaluation.part_of([word]) == split]
        assert seen and seen.isdisjoint(queries)
        for method, ranked in rankings.items():
            reciprocals = [
                next((1 / n for n, word in enumerate(ranked[q], 1) if word in answers[q]), 0)
                for q in queries
            ]
            row = rows[method, split]
            assert int(row["queries"]) == len(queries)
            assert float(row["mrr"]) == pytest.approx(100 * np.mean(reciprocals), abs=0.01)
            assert float(row["p1"]) == pytest.approx(
                100 * reciprocals.count(1) / len(queries), abs=0.01
            )
    total = {method: sum(float(rows[method, s]["mrr"]) for s in range(3)) for method, _ in rows}
    assert total["synonyms"] > total["without_pairs"] > total["cosine"]


def test_decisions_are_obeyed_and_lists_stay_full(demo, tmp_path):
    before = lists(tmp_path, demo.prepared)
    word = next(word for word, found in before.items() if word in before[next(iter(found))])
    *rejected, accepted = before[word]
    rows = [*((word, other, "rejected") for other in rejected), (word, accepted, "accepted")]
    write_table(tmp_path / "decisions.tsv", ["term", "candidate", "decision"], rows)
    after = lists(tmp_path, demo.prepared, decisions=[tmp_path / "decisions.tsv"])
    assert next(iter(after[word].items())) == (accepted, 1)
    assert len(after[word]) == len(after[rejected[0]]) == 10
    assert not after[word].keys() & rejected and word not in after[rejected[0]]


def test_too_few_pairs_are_counted(demo, tmp_path):
    a, b = demo.prepared[0].terms.names[:2]
    (tmp_path / "few.tsv").write_text(f"{a}\t{b}\n{b}\t{a}\n{a}\t未確認飛行物体\n", "utf-8")
    with pytest.raises(InputError, match=r"1 of the 3 pairs.*1 have a word.*1 repeat.*needs 10"):
        lists(tmp_path, demo.prepared, tmp_path / "few.tsv")


def test_splits_without_queries_are_blank(demo, tmp_path):
    write_word2vec(tmp_path / "foreign.bin", *FOREIGN_VECTORS)
    foreign = evaluation.Evaluation(*demo.prepared, tmp_path / "foreign.bin")
    evaluation.write_evaluation(foreign, demo.pairs, tmp_path / "evaluation.tsv", 0)
    for row in read_table(tmp_path / "evaluation.tsv"):
        assert (row["queries"] != "0") == bool(row["mrr"]) == (row["method"].endswith("all_terms"))


@pytest.mark.parametrize(
    ("text", "language", "format", "expected"),
    [
        ("kissa koira\n", "fi", "tokens", {"kissa", "koira"}),
        ("猫が犬を見る。\n", "ja", "text", {"猫", "犬", "見る"}),
        ("The cat saw a dog.\n", "en", "text", {"cat", "see", "dog"}),
    ],
)
def test_one_sentence_is_enough(tmp_path, text, language, format, expected):
    found = lists(tmp_path, prepare(store_of(tmp_path, text, language, format), min_count=1))
    assert {word: {*others} for word, others in found.items()} == {
        word: expected - {word} for word in expected
    }


@pytest.mark.parametrize("text", ["a b c\n", "a a a a a b\n"])
def test_too_few_terms_are_an_error(tmp_path, text):
    with pytest.raises(InputError, match=r"5 times or more.*lower synonyms\.min_count"):
        prepare(store_of(tmp_path, text, "fi", "tokens"))
