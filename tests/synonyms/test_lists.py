"""The synonym lists and their evaluation, on generated Japanese and on tiny corpora."""

from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from corpus.stores import store_of

from hubless.datasets.demo import write_demo
from hubless.errors import InputError
from hubless.evidence import shortlist
from hubless.formats.embeddings import write_word2vec
from hubless.formats.stored import load, save
from hubless.formats.tables import read_table
from hubless.formats.wordlists import read_synonym_pairs
from hubless.papers.synonym_baselines import by_cosine, by_encoder
from hubless.synonyms import evaluation, ranker
from hubless.synonyms.kinds import MutualMeaning, OwnVectors, gather_kinds
from hubless.synonyms.lists import write_synonyms
from hubless.synonyms.terms import catalogue_words
from hubless.terms.settled import Settled
from hubless.terms.side import Side


def prepare(store, queries=(), min_count=None):
    side = Side(store, catalogue_words(store, queries, compounds="cleaned", min_count=min_count))
    return side, gather_kinds(side, seed=0)


def lists(folder, side, kinds, queries=(), listed=(), rejected=()):
    """Each word's synonyms with their confidences, best first."""
    table, found = folder / "ranked.tsv", defaultdict(dict)
    write_synonyms(table, side, kinds, queries, Settled([*listed], [], [*rejected]), seed=0)
    for row in read_table(table):
        found[row["term"]][row["candidate"]] = float(row["confidence"])
    return found


def noise(rows):
    return np.random.default_rng(0).standard_normal((rows, 64), np.float32)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    _, text, _, pairs = files = [folder / name for name in ("en", "ja", "terms", "pairs.tsv")]
    write_demo(*files, documents=200, seed=0)
    side, kinds = prepare(store_of(folder, text.read_text("utf-8"), "ja"))
    plain = lists(folder, side, kinds)
    return SimpleNamespace(side=side, kinds=kinds, pairs=read_synonym_pairs(pairs), plain=plain)


def test_every_feature_has_a_weight_and_is_the_same_both_ways(demo):
    kinds, rows = [*demo.kinds, MutualMeaning(noise(len(demo.side.terms)))], np.arange(150)
    kinds.append(OwnVectors(noise(len(demo.side.terms))))
    assert {*shortlist(kinds, rows)[1]} == {*ranker.built_in().features}
    others = np.where(np.eye(len(rows), dtype=bool), -1, rows)
    for kind in kinds:
        for name, values in kind.features(rows, others).items():
            square = np.broadcast_to(values, others.shape) * (others >= 0)
            assert np.allclose(square, square.T, atol=1e-5), name


def test_stored_kinds_give_the_same_features_and_hold_no_pickle(demo, tmp_path):
    vectors, rows = noise(len(demo.side.terms)), np.arange(150)
    kinds = [*demo.kinds, MutualMeaning(vectors), OwnVectors(vectors)]
    save(kinds, tmp_path)
    np.testing.assert_equal(shortlist(load(tmp_path), rows), shortlist(kinds, rows))
    for path in {*tmp_path.iterdir()} - {tmp_path / "index.json"}:
        np.load(path, allow_pickle=False)


def test_every_frequent_term_gets_ten_others_in_order(demo):
    terms = demo.side.terms
    assert [*demo.plain] == [terms.names[row] for row in np.flatnonzero(terms.mined)]
    for word, synonyms in demo.plain.items():
        assert len(synonyms) == 10 and word not in synonyms
        assert [*synonyms.values()] == sorted(synonyms.values(), reverse=True)
        assert all(0 <= confidence <= 1 for confidence in synonyms.values())


@pytest.mark.parametrize("count", [1, 30])
def test_a_few_pairs_change_no_confidence(demo, tmp_path, count):
    known = {"listed": demo.pairs[:count], "rejected": demo.pairs[-count:]}
    assert lists(tmp_path, demo.side, demo.kinds, **known) == demo.plain


def test_many_pairs_teach_without_swelling_the_exports(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(ranker, "FEWEST_PAIRS", 10)
    best = [(word, next(iter(found))) for word, found in demo.plain.items()]
    taught, unseen = best[::2], best[1::2]

    def total(found):
        return sum(found[word].get(synonym, 0) for word, synonym in unseen)

    raised = lists(tmp_path, demo.side, demo.kinds, listed=taught)
    lowered = lists(tmp_path, demo.side, demo.kinds, rejected=taught)
    assert total(lowered) < min(total(demo.plain), total(raised))

    def sure(found):
        return sum(chance >= ranker.SURE for own in found.values() for chance in own.values())

    assert sure(raised) <= 1.2 * sure(demo.plain) + 5


def test_a_list_of_loose_synonyms_keeps_the_sure_spellings(tmp_path):
    _, text, _, pairs = files = [tmp_path / name for name in ("en", "ja", "terms", "pairs.tsv")]
    write_demo(*files, documents=1000, seed=0)
    side, kinds = prepare(store_of(tmp_path, text.read_text("utf-8"), "ja"))
    plain = lists(tmp_path, side, kinds)
    taught = lists(tmp_path, side, kinds, listed=read_synonym_pairs(pairs))
    assert taught != plain
    assert taught["サーバ"]["サーバー"] > 0.7
    assert taught["天文学"]["天文学者"] < 0.3  # a mere part, though used exactly alike


def test_own_vectors_count(demo, tmp_path):
    names, vectors = demo.side.terms.names, noise(len(demo.side.terms))
    pairs = [(word, [*demo.plain[word]][2]) for word in [*demo.plain][::20]]
    for word, other in pairs:
        vectors[names.index(word)] = vectors[names.index(other)]
    write_word2vec(tmp_path / "own.bin", names, vectors)
    found = lists(tmp_path, demo.side, gather_kinds(demo.side, 0, tmp_path / "own.bin"))
    risen = [found[word].get(other, 0) > demo.plain[word][other] for word, other in pairs]
    assert np.mean(risen) > 0.9


def test_evaluation_equals_plain_scoring_and_trains_on_other_words(demo, tmp_path, monkeypatch):
    terms, trained = demo.side.terms, []

    def spy(kinds, right, wrong, seed):
        trained.append({terms.names[row] for row in right.ravel()})
        return ranker.built_in()

    monkeypatch.setattr(evaluation, "train", spy)
    vectors, rows = noise(len(terms)), np.where(terms.mined, np.arange(len(terms)), -1)
    np.save(tmp_path / "encoded.npy", vectors)
    baselines = {
        "cosine": by_cosine(vectors, rows),
        "encoder": by_encoder(tmp_path / "encoded.npy", terms.mined),
    }
    figures = evaluation.Evaluation(demo.side, demo.pairs, terms.mined).rows(
        demo.kinds, baselines, seed=0
    )
    table = {(method, split): rest for method, split, *rest in figures}

    def nearest(words, vectors):
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        best = np.argsort(-unit @ unit.T)[:, 1:11]
        return {word: [words[n] for n in own] for word, own in zip(words, best, strict=True)}

    frequent = vectors[terms.mined]
    rankings = {
        "cosine": nearest(terms.names, vectors),
        "encoder": nearest([*demo.plain], frequent - frequent.mean(axis=0)),
        "without_pairs": demo.plain,
    }
    answers = defaultdict(set)
    for a, b in filter({*demo.plain}.issuperset, demo.pairs):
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
            mrr, p1, _, asked, _ = table[method, split]
            assert asked == len(queries)
            assert mrr == pytest.approx(100 * np.mean(reciprocals), abs=0.01)
            assert p1 == pytest.approx(100 * reciprocals.count(1) / asked, abs=0.01)


def test_splits_without_queries_are_blank(demo):
    without_vectors = evaluation.Evaluation(demo.side, demo.pairs, demo.side.terms.counts < 0)
    for method, _, mrr, _, _, queries, _ in without_vectors.rows(demo.kinds, {}, seed=0):
        assert (queries > 0) == (mrr != "") == method.endswith("all_terms")


def test_typed_words_that_the_text_lacks_are_matched_by_form(tmp_path):
    words = ["サーバー", "キャッシュ", "林檎", "マイグレーション", "蜜柑"]
    text = "".join(f"{word}がある。\n" for word in words) * 5
    typed = {
        "サーバ": "サーバー",
        "cache": "キャッシュ",
        "りんご": "林檎",
        "マイグレション": words[3],
    }
    queries = [*typed, "未確認飛行物体", "蜜柑"]
    found = lists(tmp_path, *prepare(store_of(tmp_path, text, "ja"), queries), queries)
    assert {query: [*found[query]] for query in typed} == {a: [b] for a, b in typed.items()}
    assert found["未確認飛行物体"] == {"": 0}
    assert found["蜜柑"] and found["蜜柑"].keys().isdisjoint(queries)


@pytest.mark.parametrize(
    ("text", "language", "format", "expected"),
    [
        ("kissa koira\n", "fi", "tokens", {"kissa", "koira"}),
        ("猫が犬を見る。\n", "ja", "text", {"猫", "犬", "見る"}),
        ("The cat saw a dog.\n", "en", "text", {"cat", "see", "dog"}),
    ],
)
def test_one_sentence_is_enough(tmp_path, text, language, format, expected):
    found = lists(tmp_path, *prepare(store_of(tmp_path, text, language, format), min_count=1))
    assert {word: {*others} for word, others in found.items()} == {
        word: expected - {word} for word in expected
    }


@pytest.mark.parametrize("text", ["a b c\n", "a a a a a b\n"])
def test_too_few_terms_are_an_error(tmp_path, text):
    with pytest.raises(InputError, match=r"5 times or more.*lower synonyms\.min_count"):
        prepare(store_of(tmp_path, text, "fi", "tokens"))
