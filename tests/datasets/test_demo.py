import re
from collections import Counter

import ipadic
import MeCab
import pytest

from benchmarks.scale import invented_nouns
from hubless.datasets.demo import real_words, write_demo

NOUNS = [word for word in real_words() if word.kind == "noun"]


def generate(folder, **settings):
    paths = [folder / name for name in ("en", "ja", "dictionary", "synonyms")]
    write_demo(*paths, **settings)
    return [path.read_text(encoding="utf-8") for path in paths]


def rows(text):
    return [tuple(line.split("\t")) for line in text.splitlines()]


def japanese_nouns(text):
    """Counts of the runs of nouns that MeCab finds."""
    tagger = MeCab.Tagger(ipadic.MECAB_ARGS)
    tokens = (row.split("\t") for line in text.split() for row in tagger.parse(line).splitlines())
    kept = (token[0] if token[-1].startswith("名詞") else " " for token in tokens)
    return Counter("".join(kept).split())


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("demo"), documents=1001, seed=0)


def test_documents_are_whole_sentences(demo):
    for text, sentence in zip(demo, [r"[A-Z][a-z ,]+\.", r"[^\s{}]+。"], strict=False):
        documents = [document.split("\n") for document in text.strip().split("\n\n")]
        assert [len(document) for document in documents] == [20] * 1001
        assert all(re.fullmatch(sentence, line) for document in documents for line in document)


def test_pairs_distractors_and_unlisted_words(demo):
    english, japanese = Counter(re.findall("[a-z]+", demo[0])), japanese_nouns(demo[1])
    known = {word for noun in NOUNS for word in noun.japanese.split()}
    assert set(japanese) <= known  # MeCab neither cuts a word nor joins two

    def frequent(entries, in_english):
        return sum(in_english(english[en.split()[-1]]) and japanese[ja] >= 10 for en, ja in entries)

    dictionary = rows(demo[2])
    unlisted = {(noun.english, noun.japanese.split()[0]) for noun in NOUNS} - set(dictionary)
    assert frequent(dictionary, lambda count: count >= 10) >= 300
    assert frequent(dictionary, lambda count: count == 0) >= 100
    assert frequent(unlisted, lambda count: count >= 10) >= 40
    assert sum(min(japanese[a], japanese[b]) >= 10 for a, b in rows(demo[3])) >= 100


def test_no_word_has_two_meanings():
    forms = [form for word in real_words() for form in f"{word.english} {word.japanese}".split()]
    assert len(forms) == len(set(forms))


def test_the_seed_decides_the_text(tmp_path):
    first, again, other = (generate(tmp_path, documents=3, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first[0] != other[0] and first[1] != other[1]


@pytest.mark.parametrize("number", [1, 4, 29, 1000])
def test_invented_words_join_the_dictionary(tmp_path, demo, number):
    dictionary = generate(tmp_path, documents=20, seed=0, more_words=invented_nouns(number))[2]
    assert len(set(rows(dictionary))) - len(rows(demo[2])) == pytest.approx(0.8 * number, abs=1)


def test_invented_words_occur_and_stay_whole(tmp_path):
    invented = invented_nouns(1000)
    english, japanese, _, _ = generate(tmp_path, documents=500, seed=0, more_words=invented)
    assert len({noun.english for noun in invented} & set(re.findall("[a-z]+", english))) > 750
    assert len({noun.japanese for noun in invented} & set(japanese_nouns(japanese))) > 950
