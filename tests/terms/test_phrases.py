"""Which terms are mined from a sentence, how they are spelt, and that typing them finds them."""

import csv

import pytest
from corpus.stores import store_of

from hubless.formats.stored import load, save
from hubless.terms.catalogue import build_catalogue
from hubless.terms.side import Side


def side_of(folder, text, language, format="text", typed=(), **settings):
    store = store_of(folder, text, language, format)
    settings = {"compounds": "cleaned", "min_count": 1, "nouns_only": True} | settings
    return Side(store, build_catalogue(store, map(store.key, typed), **settings))


def whole_names(side):
    return {name for name, whole in zip(side.terms.names, side.terms.whole, strict=True) if whole}


def conllu(*words, misc="_"):
    rows = (word.split("/") for word in words)
    return "".join(f"1\t{a}\t{b}\t{tag}\t_\t_\t_\t_\t_\t{misc}\n" for a, b, tag in rows) + "\n"


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("en", "We saw red stem cells.", "red stem cells"),
        ("en", "They won the Battle of Sekigahara.", "Battle of Sekigahara"),
        (
            "en",
            "It is stenosis of the ear canal.",
            "stenosis of the ear canal; stenosis; ear canal",
        ),
        ("en", "She has Crohn's disease and type 2 diabetes.", "Crohn's disease; type 2 diabetes"),
        ("en", "He drops the floating selection.", "floating selection"),
        ("en", "She came with delayed eruption and polydactyly.", "delayed eruption; polydactyly"),
        ("en", "They sell Acme® mipmaps and lenses³.", "Acme mipmaps; lens"),
        ("en", "We like F# and ASP.NET, and .NET too.", "F#; ASP.NET; .NET"),
        ("en", "They meet the Daughters of Liberty in the US.", "Daughters of Liberty; US"),
        ("en", "It is about the goods, or the hindquarters.", "goods; hindquarters"),
        ("ja", "応仁の乱が起きた。", "応仁の乱; 応仁; 乱"),
        ("ja", "長い睫毛がある。", "長い睫毛; 睫毛"),
        ("ja", "それは Fallot 四徴症である。", "Fallot 四徴症"),
        ("ja", "企図振戦と誤嚥性肺炎と安静時振戦がある。", "企図振戦; 誤嚥性肺炎; 安静時振戦"),
        ("ja", "それは2型糖尿病か、くる病だ。", "2型糖尿病; くる病"),
        ("ja", "そのしきい値で明るさが表示される。", "しきい値; 明るさ; 表示"),
        ("ja", "これは.NETとC++とActive Recordで動く。", ".NET; C++; Active Record"),
        ("ja", "⻄洋の｜山車《だし》とカ゛ラスがある。", "西洋の山車; 西洋; 山車; ガラス"),
    ],
)
def test_phrase_shapes(tmp_path, language, text, names):
    side = side_of(tmp_path, text, language)
    assert whole_names(side) == set(names.split("; "))
    assert all(side.terms.row[side.store.key(name)] == side.row(name) for name in whole_names(side))


def test_the_outside_cases_are_mined(tmp_path, shared_data):
    with (shared_data.parent / "cases" / "words.tsv").open(encoding="utf-8") as file:
        cases = list(csv.reader(file, delimiter="\t"))[1:]
    for language, text, terms, _ in cases:
        side = side_of(tmp_path, text, language)
        if terms.startswith("the same term as"):
            assert side.row(terms.split()[-1]) is not None
        else:
            assert set(terms.split("; ")) <= whole_names(side)


def test_a_part_counts_everywhere_once_it_stands_whole_somewhere(tmp_path):
    text = "It is a stem cell line. We saw a stem cell. They use the cell line."
    terms = side_of(tmp_path, text, "en", min_count=2).terms
    counts = dict(zip(terms.names, zip(terms.counts, terms.whole, strict=True), strict=True))
    assert counts == {"cell": (3, 0), "stem": (2, 0), "line": (2, 0)} | dict.fromkeys(
        ["stem cell", "cell line"], (2, 1)
    )


def test_a_common_noun_takes_no_capital_from_names_or_headings(tmp_path):
    text = "We saw Daian Temple.\nTemples\n" * 20 + "It is a temple.\nStone Garden\n"
    names = side_of(tmp_path, text + "A stone is in the garden.", "en").terms.names
    assert sorted(names) == ["Daian", "Daian Temple", "garden", "stone", "stone garden", "temple"]


def test_spacings_are_one_entry_in_a_term_base_but_not_for_search(tmp_path):
    text = "It is in the menu bar. " * 2 + "It is in the menubar and the tool box."
    side = side_of(tmp_path, text, "en", typed=["toolbox"])
    save(side.terms, tmp_path / "terms")
    side = Side(side.store, load(tmp_path / "terms"))
    row = side.row("Menubars")
    assert (side.terms.names[row], side.terms.counts[row]) == ("menu bar", 3)
    assert side.terms.names[side.row("toolbox")] == "tool box"
    assert {"menu bar", "menubar"} <= whole_names(side_of(tmp_path, text, "en", nouns_only=False))


def test_an_acronym_is_not_the_word_that_it_spells(tmp_path):
    side = side_of(tmp_path, "The WHO asks who is ill, and who is not. " * 9, "en")
    assert side.terms.counts[side.row("WHO")] == 9


def test_a_listed_phrase_is_found_once_however_it_is_typed(tmp_path):
    text = """We saw Fushimi-jo Castle and Todai-ji, with nausea and vomiting.
    The Paths dialog has diabetes, type 2 (adult). The Taira clan has a database."""
    typed = ["Fushimi jō castle", "Tōdai-ji", "Nausea and Vomiting", "path dialog", "data\xadbase"]
    typed += ["Diabetes, type 2 (adult)", "the Taira clans"]
    side = side_of(tmp_path, text, "en", typed=typed, min_count=5, listed_min_count=1)
    assert sorted(map(side.row, typed)) == [*range(len(side.terms))]
    assert not side.terms.mined.any()


def test_a_japanese_noun_is_spelt_as_the_text_has_it_and_not_as_its_lemma(tmp_path):
    text = conllu("株式/株式/NOUN", "取引/取り引き/NOUN", "と/と/ADP", misc="SpaceAfter=No")
    side = side_of(tmp_path, text, "ja", "conllu")
    assert [side.terms.names[side.row(t)] for t in ("取引", "株式取引")] == ["取引", "株式取引"]


def test_any_language_has_adjectives_on_either_side_and_linked_nouns(tmp_path):
    text = conllu("les/le/DET", "droits/droit/NOUN", "du/du/ADP", "travail/travail/NOUN")
    text += conllu("un/un/DET", "petit/petit/ADJ", "vin/vin/NOUN", "rouge/rouge/ADJ")
    side = side_of(tmp_path, text, "fr", "conllu")
    assert whole_names(side) == {"droits du travail", "droit", "travail", "petit vin rouge"}
    assert side.terms.names[side.row("Droit du travail")] == "droits du travail"


@pytest.mark.parametrize(("text", "min_count"), [("It is so.", 1), ("It is a cell.", 2)])
def test_a_catalogue_may_be_empty(tmp_path, text, min_count):
    assert side_of(tmp_path, text, "en", min_count=min_count).terms.names == []


def test_a_verb_that_often_serves_as_a_noun_is_named_so(tmp_path):
    text = "塗りつぶしの色を選びます。範囲を塗りつぶす。窓を開き、箱を開きます。"
    side = side_of(tmp_path, text, "ja", typed=["塗りつぶす", "開く"])
    row = side.row("塗りつぶし")
    assert (side.terms.names[row], side.terms.counts[row]) == ("塗りつぶし", 2)
    assert side.row("塗りつぶす") == row
    assert side.terms.names[side.row("開く")] == "開く"


def test_all_spacings_of_a_term_have_one_key_and_one_count(tmp_path):
    side = side_of(tmp_path, "We saw a menu bar. They hid the menu bar. It is a menubar.", "en")
    assert side.key("Menubar") == side.key("menu bar")
    assert side.find(["menubar", "they hid", "absent"])[1].tolist() == [3, 1, 0]
