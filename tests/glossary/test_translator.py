"""The glossary on raw English and Japanese, and on the smallest jobs that are let through."""

import random

import pytest

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.datasets.demo import write_demo
from hubless.formats.suggestions import by_term, read_suggestions
from hubless.formats.tables import read_table, write_json
from hubless.glossary.coverage import write_coverage
from hubless.glossary.evaluation import collect_evaluation, evaluate_glossary
from hubless.glossary.glossary import listed_keys, write_glossary
from hubless.glossary.splits import Split
from hubless.terms.catalogue import build_catalogue
from hubless.terms.side import Side

NEW_TERMS = {"stem cell": "幹細胞", "protease": "プロテアーゼ", "kabuki": "歌舞伎", "DNA": "DNA"}


def load_sides(folder, languages, queries=None):
    stores, coverage = [folder / language for language in languages], folder / "coverage.tsv"
    write_coverage(folder / "terms.tsv", stores, coverage, min_count=10)
    for side, store in zip(("source", "target"), map(TokenStore, stores), strict=True):
        listed = listed_keys(store, side, coverage, queries if side == "source" else None)
        settings = {"compounds": "cleaned", "min_count": 10, "nouns_only": True, "seed": 0}
        yield Side(store, build_catalogue(store, listed, **settings))


def translate(folder, languages, asked=()):
    queries = folder / "queries.txt" if asked else None
    (folder / "queries.txt").write_text("\n".join(asked), "utf-8")
    outputs = {"table": folder / "glossary.tsv", "unanswered": folder / "unanswered.tsv"}
    sides = load_sides(folder, languages, queries)
    write_glossary(*sides, folder / "coverage.tsv", queries, [], **outputs, seed=0)
    return by_term(read_suggestions(outputs["table"]))


@pytest.fixture(scope="module")
def prose(tmp_path_factory):
    """The demo's text, with four of its nouns replaced by terms that the dictionary lacks."""
    folder = tmp_path_factory.mktemp("prose")
    files = [folder / name for name in ("en.txt", "ja.txt", "terms.tsv", "synonyms.tsv")]
    write_demo(*files, documents=400, seed=0)
    english, japanese, lines = (file.read_text("utf-8") for file in files[:3])
    pairs = [line.split("\t") for line in lines.splitlines()]
    common = [p for p in pairs if len(p[1]) > 1 and english.count(f" {p[0]} ") > 50][:4]
    for (old_english, old_japanese), new in zip(common, NEW_TERMS.items(), strict=True):
        english = english.replace(f" {old_english} ", f" {new[0]} ")
        japanese = japanese.replace(old_japanese, new[1])
    for language, text in {"en": english, "ja": japanese}.items():
        (folder / "text").write_text(text, "utf-8")
        build_store([folder / "text"], folder / language, language=language)
    return folder


def test_phrases_loans_and_names_are_mined_and_matched(prose):
    found = translate(prose, ["en", "ja"])
    assert {term: found[term][0].candidate for term in NEW_TERMS} == NEW_TERMS


def test_the_other_direction_takes_the_same_dictionary_and_queries_as_typed(prose):
    typed = {"幹 細胞": "stem cell", "ﾌﾟﾛﾃｱｰｾﾞ": "protease", "ｄｎａ": "DNA"}
    found = translate(prose, ["ja", "en"], typed)
    assert {term: answers[0].candidate for term, answers in found.items()} == typed


@pytest.fixture
def tiny(tmp_path):
    """Fifty words a side, all in the dictionary."""
    rng = random.Random(0)
    for language in ("fr", "de"):
        lines = (" ".join(f"{language}{rng.randrange(50)}" for _ in range(8)) for _ in range(300))
        (tmp_path / "text").write_text("\n".join(lines))
        build_store([tmp_path / "text"], tmp_path / language, language=language, format="tokens")
    (tmp_path / "terms.tsv").write_text("".join(f"fr{n}\tde{n}\n" for n in range(50)))
    return tmp_path


def test_a_dictionary_that_lacks_nothing_gives_an_empty_glossary(tiny):
    assert translate(tiny, ["fr", "de"]) == {}


def test_queries_that_are_all_absent_are_all_listed(tiny):
    assert translate(tiny, ["fr", "de"], ["nowhere"]) == {}
    assert [row["query"] for row in read_table(tiny / "unanswered.tsv")] == ["nowhere"]


def test_a_split_without_test_pairs_gives_empty_tables(tiny):
    """As when every pair shares a word with another."""
    source, target = (side.terms for side in load_sides(tiny, ["fr", "de"]))
    split = Split([(f"fr{n}", f"de{n}") for n in range(50)], [], [])
    write_json(tiny / "part", [*evaluate_glossary(source, target, split, [], 0)])
    collect_evaluation([tiny / "part"], tiny / "evaluation.tsv", tiny / "calibration.tsv")
    assert read_table(tiny / "evaluation.tsv") == read_table(tiny / "calibration.tsv") == []
