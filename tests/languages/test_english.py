"""Raw English: words, sentences, classes and base forms."""

import lzma

import pytest
from corpus.stores import sentences_of, store_of
from hypothesis import given
from hypothesis import strategies as st

from hubless.languages import language_for
from hubless.languages.tokens import CONTENT, NOUNS


def bases(store, classes):
    return [store.bases[t] for t in store.tokens if store.pos[t] in classes]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Cells divide.", "Do they?", "They do!", "3 did not."],
        ["Dr. Smith et al. saw 3.5 mm in Fig. 2, e.g. DNA.", "J. Smith left the U.S. Army."],
        ['He said "Stop."', "(It stopped.)", "Then it went."],
    ],
)
@pytest.mark.parametrize("gap", [" ", "  ", "\t", "\xa0", "\n"])
def test_sentences(tmp_path, sentences, gap):
    found = sentences_of(store_of(tmp_path, gap.join(sentences), "en"))
    assert [*map("".join, found)] == [sentence.replace(" ", "") for sentence in sentences]


@pytest.mark.parametrize(("hyphen", "apostrophe"), ["-'", "‐’"])
def test_words(tmp_path, hyphen, apostrophe):
    words = "O'Neill 's IL-2 does n't bind 1,000 T-cells ( 3.5 % ) ."
    text = "O'Neill's IL-2 doesn't bind 1,000 T-cells (3.5%)."
    words, text = (t.replace("-", hyphen).replace("'", apostrophe) for t in (words, text))
    store = store_of(tmp_path, text, "en")
    assert sentences_of(store) == [words.split()]
    assert store.text(0, len(store.tokens)) == text
    assert bases(store, NOUNS) == ["O'Neill", "IL-2", "T-cell"]


def test_content_words_take_their_base_form(tmp_path):
    store = store_of(tmp_path, "Mice have eaten the green leaves and cDNAs of Kyoto quickly.", "en")
    assert bases(store, CONTENT) == ["mouse", "eat", "green", "leaf", "cDNA", "Kyoto", "quickly"]


def test_neighbours_tell_a_noun_from_a_verb(tmp_path):
    assert bases(store_of(tmp_path, "They study the walk.", "en"), NOUNS) == ["walk"]
    assert bases(store_of(tmp_path, "The study will walk.", "en"), NOUNS) == ["study"]


@given(st.lists(st.sampled_from([*"aAsé1_猫 .,-‐'’\"?\n\t", "n't", "Dr", "the", "cells"])))
def test_any_text_keeps_all_but_its_white_space(tmp_path_factory, pieces):
    text = "".join(["A", *pieces])
    store = store_of(tmp_path_factory.getbasetemp(), text, "en")
    assert "".join(map("".join, sentences_of(store))) == "".join(text.split())
    assert all(store.keys[1:])


@pytest.mark.parametrize(("name", "least"), [("ewt-test", 0.93), ("craft", 0.95)])
def test_noun_f1(shared_data, name, least):
    """A gold word counts as the class of our token at its last letter.

    The rules were adjusted while looking at these files, so this is no held-out figure.
    """
    analyser = language_for("en").analyser()
    text = lzma.decompress((shared_data / "tagging" / f"{name}.conllu.xz").read_bytes()).decode()
    blocks = [[line.split("\t") for line in block.split("\n")] for block in text.split("\n\n")]
    gold = [[row for row in block if row[0].isdigit()] for block in blocks]
    numbers = analyser("\n".join(" ".join(row[1] for row in sentence) for sentence in gold))
    types = list(analyser.ids.types)
    noun_at = [types[n].pos in NOUNS for n in numbers for _ in types[n].surface]
    end, both, either = 0, 0, 0
    for _, word, _, tag, *_ in (row for sentence in gold for row in sentence):
        word = "".join(word.split())
        found = noun_at[end + max((i for i, c in enumerate(word) if c.isalnum()), default=0)]
        end += len(word)
        both += found and tag in ("NOUN", "PROPN")
        either += found + (tag in ("NOUN", "PROPN"))
    assert end == len(noun_at)
    assert 2 * both / either >= least


def test_base_forms_are_spelt_as_today(tmp_path):
    store = store_of(tmp_path, "They fixed nodes, developed mixes and hoped.", "en")
    assert bases(store, CONTENT) == ["fix", "node", "develop", "mix", "hope"]
