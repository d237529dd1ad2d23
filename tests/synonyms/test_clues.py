"""Spelling and patterns, against plain loops and counts made by hand."""

from itertools import product, takewhile

import numpy as np
from corpus.stores import store_of
from hypothesis import given
from hypothesis import strategies as st

from hubless.synonyms.patterns import count_links
from hubless.synonyms.spelling import Sequences, variant_keys
from hubless.synonyms.terms import catalogue_words
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans


def common_start(a, b):
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(a, b, strict=False))])


@given(st.lists(st.text("ab細", min_size=1, max_size=5), min_size=1, max_size=6))
def test_differences_equal_a_plain_comparison(texts):
    sequences, pairs = Sequences(texts), np.array([*product(range(len(texts)), repeat=2)])
    for (i, j), *found, ours, theirs in zip(pairs, *sequences.compare(*pairs.T), strict=True):
        a, b = texts[i], texts[j]
        start = common_start(a, b)
        end = common_start(a[start:][::-1], b[start:][::-1])
        rests = a[start : len(a) - end], b[start : len(b) - end]
        short, long = sorted((a, b), key=len)
        letters = iter(long)
        within = all(letter in letters for letter in short)
        assert found == [start, end, *sorted(map(len, rests)), within]
        swapped = start + end > 0 and [*map(len, rests)] == [1, 1]
        assert (sequences.items[ours], sequences.items[theirs]) == (rests if swapped else ("", ""))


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


def test_variants_share_a_key(tmp_path):
    words = ["林檎", "りんご", "蜜柑", "サーバー", "server", "引っ越し", "引越し"]
    store = store_of(tmp_path, "".join(f"{word}がある。\n" for word in words), "ja")
    terms = catalogue_words(store, None, compounds="cleaned", min_count=1, seed=0)
    keys = variant_keys(terms)

    def shared(a, b):
        return {kind for kind, key in keys.items() if key[terms.row[a]] == key[terms.row[b]] >= 0}

    assert shared("林檎", "りんご") == {"sound"}
    assert shared("サーバー", "server") == {"loan"}
    assert shared("引っ越し", "引越し") == {"sound", "kanji"}
    assert shared("林檎", "蜜柑") == set()
