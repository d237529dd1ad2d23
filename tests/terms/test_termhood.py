"""The field's terms come first, and general words and fragments are marked."""

import math

import pytest
import wordfreq
from corpus.stores import store_of

from hubless.formats.tables import read_table
from hubless.terms.catalogue import build_catalogue
from hubless.terms.keyness import WordProfiles
from hubless.terms.listing import write_term_list

# Enough other words that an everyday one is no commoner than it might be in a manual.
ENGLISH = "It is so and it was not, as they are to be.\n" * 800 + 10 * (
    "For example, this command is for the gradient in Figure 3.\n"
    "A new gradient is in the alpha channel, and an edge of the gradient is not.\n"
    "An edge is new, and so is a change in an edge. The new and the new are new.\n"
)
JAPANESE = "それはそうではないが、これもあれもある。\n" * 800 + 10 * (
    "その場合は誤嚥性肺炎になる。図には本疾患がある。\n"
)


def catalogue(folder, text, language, format="text"):
    store = store_of(folder, text, language, format)
    return build_catalogue(store, [], compounds="cleaned", min_count=2, nouns_only=True)


def test_keyness_is_the_log_ratio_to_general_language(tmp_path):
    store = store_of(tmp_path, "The brush and the brushes.", "en")
    general = sum(wordfreq.word_frequency(word, "en") for word in ("brush", "brushes"))
    keyness = WordProfiles(store).keyness[store.surfaces.index("brush")]
    assert keyness == pytest.approx(math.log(2 / 5 / general), abs=0.01)


@pytest.mark.parametrize(
    ("language", "text", "field", "general"),
    [
        ("en", ENGLISH, "gradient; alpha channel", "example; command; change; Figure 3; channel"),
        ("ja", JAPANESE, "誤嚥性肺炎", "場合; 図; 本疾患; 肺炎"),
    ],
    ids=["en", "ja"],
)
def test_general_words_and_fragments_are_not_of_the_field(tmp_path, language, text, field, general):
    terms = catalogue(tmp_path, text, language)
    field, general = ([terms.row_of_name[n] for n in s.split("; ")] for s in (field, general))
    assert terms.of_field[field].all() and not terms.of_field[general].any()
    assert terms.termhood[field].min() > terms.termhood[general].max()


def test_a_language_without_a_frequency_list_takes_short_words_as_general(tmp_path):
    assert "sw" not in wordfreq.available_languages()
    text = " ".join(f"k{n} " * 20 for n in range(10, 100)) + "kwa " * 20 + "chembechembe " * 10
    terms = catalogue(tmp_path, text, "sw", "tokens")
    assert terms.names[terms.termhood.argmax()] == "chembechembe"
    assert terms.termhood[terms.row["kwa"]] == terms.termhood[terms.row["k10"]]


def test_the_list_is_best_first_and_keeps_to_min_count(tmp_path):
    store = store_of(tmp_path, JAPANESE + "企図振戦もある。", "ja")
    for min_count, rare in [(None, True), (2, False)]:
        write_term_list(store, tmp_path / "terms.tsv", compounds="cleaned", min_count=min_count)
        rows = read_table(tmp_path / "terms.tsv")
        names, scores = [row["term"] for row in rows], [float(row["termhood"]) for row in rows]
        assert (names[0], rows[0]["count"]) == ("誤嚥性肺炎", "10")
        assert scores == sorted(scores, reverse=True)
        assert ("企図振戦" in names) == rare and "嚥" not in names
