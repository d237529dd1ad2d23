"""Raw Japanese: MeCab's traps, sentences and compounds."""

import unicodedata

import ipadic
import MeCab
import pytest
from corpus.stores import sentences_of, store_of
from hypothesis import given
from hypothesis import strategies as st

from hubless.languages.japanese.analyser import split_sentences
from hubless.languages.tokens import Pos
from hubless.terms.units import content_units


def units(folder, text, compounds="cleaned", format="text"):
    store = store_of(folder, text, "ja", format)
    ((starts, ends, _),) = content_units(store, compounds)
    return [store.text(*span).strip() for span in zip(starts, ends, strict=True)]


def letters(text):
    return "".join(filter(str.isalnum, text))


def test_words_have_base_forms_classes_and_readings(tmp_path):
    store = store_of(tmp_path, "猫が京都で速く走った。", "ja")
    assert sentences_of(store, "bases") == [["猫", "が", "京都", "で", "速い", "走る", "た", "。"]]
    assert sentences_of(store, "readings")[0][:3] == ["ネコ", "ガ", "キョウト"]
    noun, particle = Pos.NOUN, Pos.FUNCTION
    assert sentences_of(store, "pos") == [
        [noun, particle, Pos.NAME, particle, Pos.ADJECTIVE, Pos.VERB, particle, Pos.SYMBOL]
    ]


def test_raw_text_and_mecabs_own_output_give_the_same_words(tmp_path):
    lines = ["抗がん剤はアポトーシスを起こした", "EOSという語と*と,を書く"]
    tagged = "".join(map(MeCab.Tagger(ipadic.MECAB_ARGS).parse, lines))
    raw, read = (
        store_of(tmp_path, "\n".join(lines), "ja"),
        store_of(tmp_path, tagged, "ja", "mecab"),
    )
    for field in ("surfaces", "bases", "pos", "readings"):
        assert sentences_of(raw, field) == sentences_of(read, field)


def test_unknown_words_stay(tmp_path):
    assert units(tmp_path, "ユビキチンとzyxinを調べた。") == ["ユビキチン", "zyxin", "調べ"]


@pytest.mark.parametrize("gap", ["\0", " " * 70_000, "\t" * 70_000], ids=["NUL", "spaces", "tabs"])
def test_text_after_a_trap_is_kept(tmp_path, gap):
    assert units(tmp_path, f"猫と{gap}犬が走る。") == ["猫", "犬", "走る"]


@pytest.mark.parametrize("run", ["ア", "a", "1", "猫と", "。", "」", "。」"])
def test_a_long_run_reaches_mecab_in_bounded_pieces_and_loses_no_word(tmp_path, run):
    text = "猫。" + run * 5_000 + "犬が走る。"
    assert max(map(len, split_sentences(text))) < 4_100
    store = store_of(tmp_path, text, "ja")
    assert letters(store.text(0, len(store.tokens))) == letters(text)


@given(st.text('猫がアa1 。、「」().!?\n\t,*"\\%ｶﾞ\u3099'))
def test_any_text_keeps_its_letters(tmp_path_factory, text):
    store = store_of(tmp_path_factory.getbasetemp(), "猫" + text, "ja")
    assert letters(store.text(0, len(store.tokens))) == letters(
        unicodedata.normalize("NFKC", "猫" + text)
    )
    assert all(sentences_of(store))


@pytest.mark.parametrize(
    "sentences",
    [
        ["猫が走る。", "犬も走る。"],
        ["猫が走る．", "1990年には犬も走った（図1）．", "鳥は飛ぶ．"],
        ["猫は走るか？", "走る！", "犬も走る。"],
        ["「猫が走る。」と言った。", "「本当か？」と聞いた。"],
        ["約3.5倍をJ.スミスがYahoo!で見た。"],
    ],
)
def test_sentences(tmp_path, sentences):
    found = sentences_of(store_of(tmp_path, "".join(sentences), "ja"))
    assert [*map("".join, found)] == [unicodedata.normalize("NFKC", s) for s in sentences]


@pytest.mark.parametrize(
    "term",
    [
        *["抗がん剤", "β酸化", "IL-2", "蛋白質", "幹細胞", "T細胞", "p53遺伝子", "NF-κB"],
        *["IL-2受容体", "非ステロイド性抗炎症薬", "三重結合", "京都大学", "α-アミラーゼ"],
    ],
)
def test_a_compound_stays_whole(tmp_path, term):
    assert units(tmp_path, f"それは{term}を含む。") == [term, "含む"]


@pytest.mark.parametrize(
    ("text", "cleaned", "literal"),
    [
        ("これら細胞", ["細胞"], ["これら細胞"]),
        ("抗がん剤", ["抗がん剤"], ["がん剤"]),
        ("β酸化", ["β酸化"], ["β酸化"]),
        ("IL-2", ["IL-2"], ["IL"]),
        ("1990年京都", ["年", "京都"], ["1990年京都"]),
        ("現在京都", ["現在", "京都"], ["現在京都"]),
        ("学生たち", ["学生"], ["学生たち"]),
        ("heat shock protein", ["heat", "shock", "protein"], ["heat", "shock", "protein"]),
        (
            "細胞(組織)と酵素+基質",
            ["細胞", "組織", "酵素", "基質"],
            ["細胞", "組織", "酵素", "基質"],
        ),
    ],
)
def test_the_cleaned_rule_and_the_literal_one(tmp_path, text, cleaned, literal):
    assert units(tmp_path, f"それは{text}を") == cleaned
    assert units(tmp_path, f"それは{text}を", "literal") == literal


def test_symbols_that_a_dictionary_calls_nouns_are_not(tmp_path):
    noun, symbol = "名詞,一般,*,*,*,*,*", "名詞,サ変接続,*,*,*,*,*"
    tagged = f"細胞\t{noun}\n(\t{symbol}\n組織\t{noun}\nEOS\n"
    assert units(tmp_path, tagged, "literal", "mecab") == ["細胞", "組織"]


def test_unidic_words_take_their_written_base_form(tmp_path):
    features = (
        "名詞,普通名詞,一般,*,*,*,サーバー,サーバー-server,サーバ,サーバ,サーバ,サーバ,外,*,*,*,*"
    )
    assert store_of(tmp_path, f"サーバ\t{features}\nEOS\n", "ja", "mecab").keys == ["", "サーバ"]
