"""The kinds of evidence, against plain loops and counts made by hand."""

from itertools import takewhile

import numpy as np
from corpus.stores import store_of
from hypothesis import given, settings
from hypothesis import strategies as st

from hubless.evidence import shortlist
from hubless.evidence.pairs import Pairs, Sequences
from hubless.evidence.patterns import count_links
from hubless.evidence.variants import Variants
from hubless.synonyms.terms import catalogue_words
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans


def common_start(a, b):
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(a, b, strict=False))])


@settings(deadline=None)
@given(st.lists(st.text("ab細", min_size=1, max_size=5), min_size=1, max_size=6))
def test_differences_equal_a_plain_comparison(texts):
    sequences, rows = Sequences(texts), np.arange(len(texts))
    difference = np.array(Pairs(rows, np.tile(rows, (len(rows), 1))).difference(sequences))
    for i, j in np.ndindex(difference.shape[1:]):
        a, b = texts[i], texts[j]
        start = common_start(a, b)
        end = common_start(a[start:][::-1], b[start:][::-1])
        rests = a[start : len(a) - end], b[start : len(b) - end]
        short, long = sorted((a, b), key=len)
        letters = iter(long)
        within = all(letter in letters for letter in short)
        is_swap = start + end > 0 and [*map(len, rests)] == [1, 1]
        swap = sorted(map(sequences.items.index, rests)) if is_swap else [-1, -1]
        assert difference[:, i, j].tolist() == [start, end, *sorted(map(len, rests)), within, *swap]


def links_in(folder, text, language, keys):
    store = store_of(folder, text, language)
    terms = find_terms(Spans(store), keys)
    return {
        (kind, terms.keys[a], terms.keys[b]): counts[a, b]
        for kind, counts in count_links(store, terms.occurrences).items()
        for a, b in zip(*counts.nonzero(), strict=True)
        if a < b
    }


def test_english_links(tmp_path):
    text = (
        "We saw the car (automobile) there.\n"
        "We saw the automobile (car) there.\n"
        "We saw the car (truck is the word) there.\n"
        "We saw a truck, also called a lorry.\n"
        "We saw a car and a truck.\n"
        "We saw a car and a truck driver.\n"
        "We saw a lorry or a truck.\n"
    )
    assert links_in(tmp_path, text, "en", ["car", "automobile", "truck", "lorry"]) == {
        ("glossed", "automobile", "car"): 2,
        ("renamed", "lorry", "truck"): 1,
        ("joined", "car", "truck"): 1,
        ("either", "lorry", "truck"): 1,
    }


def test_japanese_links(tmp_path):
    text = "台所（厨房）に入る。\n台所は「キッチン」とも呼ぶ。\n上流と下流を見る。\n"
    assert links_in(tmp_path, text, "ja", ["台所", "厨房", "キッチン", "上流", "下流"]) == {
        ("glossed", "厨房", "台所"): 1,
        ("renamed", "キッチン", "台所"): 1,
        ("joined", "上流", "下流"): 1,
    }


def test_variants_are_found_and_named(tmp_path):
    words = ["林檎", "りんご", "蜜柑", "サーバー", "サーバ", "server", "引っ越し", "引越し"]
    words += ["DB", "データベース", "公園", "講演"]
    store = store_of(tmp_path, "".join(f"{word}がある。\n" for word in words), "ja")
    terms = catalogue_words(store, [], compounds="cleaned", min_count=1)
    variants = Variants(terms)

    def proposed(word):
        return {terms.names[row] for row in variants.proposed[terms.row[word]] if row >= 0}

    def reasons(a, b):
        features = variants.features(np.array([terms.row[a]]), np.array([[terms.row[b]]]))
        return {reason for reason, holds in variants.reasons(features).items() if holds.all()}

    assert proposed("林檎") == {"りんご"}
    assert proposed("サーバー") == {"サーバ", "server"}
    assert "引越し" in proposed("引っ越し")
    assert not proposed("蜜柑") and not proposed("公園")
    assert reasons("林檎", "りんご") == {"read the same"}
    assert reasons("サーバー", "server") == {"sound alike"}
    assert "the initials fit" in reasons("db", "データベース")
    assert not reasons("林檎", "蜜柑")


def test_initials_of_a_compound_that_is_written_as_one_word(tmp_path):
    words = ["DB", "データベース", "データ", "ベース", "database", "data", "base", "ダブル"]
    words += ["CLI", "コマンドラインインターフェース", "コマンド", "ライン", "インターフェース"]
    words += ["FTP", "hot tea pot"]
    store = store_of(tmp_path, "".join(f"{word}がある。\n" for word in words), "ja")
    terms = catalogue_words(store, words, compounds="cleaned", min_count=1)
    acronyms = np.array([terms.row[key] for key in ("db", "cli", "ftp")])
    candidates, features = shortlist([Variants(terms)], acronyms)
    fit = np.where(features["initials of parts"], candidates, -1)
    found = [{terms.names[row] for row in own if row >= 0} for own in fit]
    assert found == [{"データベース", "database"}, {"コマンドラインインターフェース"}, set()]


def rare_terms(folder, language, sentence, frequent, rare):
    text = "".join(sentence.format(word) for word in [*frequent * 5, *rare])
    terms = catalogue_words(store_of(folder, text, language), [], compounds="cleaned", min_count=5)
    return {name for name, mined in zip(terms.names, terms.mined, strict=True) if not mined}


def test_rare_japanese_forms_of_frequent_terms_are_kept(tmp_path):
    frequent = ["キャッシュ", "アプリケーション", "ミドルウェア", "問い合わせ", "主キー"]
    forms = ["cache", "アプリ", "ミドルウエア", "問合せ", "DB"]
    rare = [*forms, "主キー（primary key）", "蜜柑", "banana"]
    assert rare_terms(tmp_path, "ja", "{}がある。\n", frequent, rare) == {*forms, "primary key"}


def test_rare_english_forms_of_frequent_terms_are_kept(tmp_path):
    frequent = ["colour", "configuration", "menu bar", "database"]
    forms = ["color", "config", "menubar", "databse"]
    assert rare_terms(tmp_path, "en", "We saw the {}.\n", frequent, [*forms, "walrus"]) == {*forms}
