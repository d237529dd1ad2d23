"""What users type finds the corpus's words."""

import unicodedata

import pytest
from corpus.stores import store_of
from hypothesis import given
from hypothesis import strategies as st

from hubless.languages import language_for
from hubless.languages.keys import RAISED, UNWRITTEN, normalise
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans

ENGLISH = """Stem cells hold DNA and IL-2. A stem cell is no T-cell, and a cell has no leaves.
The stem-cell theory needs vitamin A. Crohn's disease kills mice. They walk.
J. Smith counts CD4+ lymphocytes."""
JAPANESE = """幹細胞と細胞のガンにはＤＮＡとIL-2がある。タンパク質はheat shock proteinだ。
かもが泳ぐ。雨かもしれない。雪かも。"""


def count(store, typed):
    return find_terms(Spans(store), [store.key(typed)]).noun_counts.item()


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    return {"en": store_of(folder, ENGLISH, "en"), "ja": store_of(folder, JAPANESE, "ja")}


@pytest.mark.parametrize(
    ("language", "spellings", "times"),
    [
        ("en", ["DNA", "dna", "ＤＮＡ"], 1),
        ("en", ["cell", "Cells", "CELLS", " cell "], 3),
        ("en", ["stem cell", "Stem Cells", "stem-cell", "stem  cell", "stem_cell"], 3),
        ("en", ["IL-2", "il 2", "IL‐2", "ＩＬ－２"], 1),
        ("en", ["T cell", "T-cells"], 1),
        ("en", ["leaf", "leaves"], 1),
        ("en", ["mouse", "Mice"], 1),
        ("en", ["vitamin A"], 1),
        ("en", ["Crohn's disease", "Crohn’s Disease"], 1),
        ("en", ["J. Smith", "j.smith"], 1),
        ("en", ["CD4+ lymphocyte", "CD4 + lymphocytes"], 1),
        ("en", ["walk"], 0),
        ("en", ["temple", "Temples"], 0),
        ("ja", ["DNA", "dna", "ＤＮＡ"], 1),
        ("ja", ["ガン", "ｶﾞﾝ", "カ\u3099ン"], 1),
        ("ja", ["幹細胞", "幹 細胞", "幹　細胞"], 1),
        ("ja", ["細胞"], 2),
        ("ja", ["IL-2", "IL2", "ＩＬ－２"], 1),
        ("ja", ["タンパク質", "ﾀﾝﾊﾟｸ質"], 1),
        ("ja", ["heat shock protein", "Heat-shock Protein"], 1),
        ("ja", ["には"], 0),
    ],
)
def test_spellings_share_a_key_and_a_count(stores, language, spellings, times):
    store = stores[language]
    assert len({store.key(spelling) for spelling in spellings}) == 1
    assert count(store, spellings[0]) == times


def test_tokens_are_taken_exactly_as_they_are(tmp_path):
    store = store_of(tmp_path, "cell cells Cell Cell ＤＮＡ the , stem_cell", "en", "tokens")
    typed = ["cell", "cells", "Cell", "ＤＮＡ", "the", ",", "stem_cell"]
    assert [store.key(word) for word in typed] == typed
    assert [count(store, word) for word in typed] == [1, 1, 2, 1, 1, 1, 1]
    assert [store.key(word) for word in ("dna", "Stem Cell")] == ["ＤＮＡ", "stem_cell"]


def test_a_token_is_not_found_in_pieces_but_a_phrase_is(tmp_path):
    store = store_of(tmp_path, "幹細胞 幹 細胞 免疫 細胞", "ja", "tokens")
    assert (count(store, "幹細胞"), count(store, "免疫細胞")) == (1, 1)


@given(st.text("aeＡ（カかｶﾞﾟ\u3099\u0301\u0323゛ヽ㍿… 猫\u1100\u1161\u11a8") | st.text())
def test_normalising_is_nfkc(text):
    text = UNWRITTEN.sub("", text.translate(dict.fromkeys(map(ord, RAISED))))
    assert normalise(text) == unicodedata.normalize("NFKC", text)


def test_each_language_knows_its_script_and_its_tags_in_file_names():
    scripts = [language_for(code).script for code in ["en", "de", "ja", "zh-TW", "ru", "ko"]]
    assert scripts == ["LATIN", "LATIN", "CJK", "CJK", "CYRILLIC", "HANGUL"]
    assert {"en", "english"} < {*language_for("en-GB").file_tags.split("|")}
    assert language_for("ru").file_tags == "ru"
