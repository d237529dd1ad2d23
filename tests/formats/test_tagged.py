import pytest
from formats.corpus_files import read, write
from hypothesis import given
from hypothesis import strategies as st

from hubless.errors import InputError
from hubless.formats.documents.blocks import Passage
from hubless.formats.documents.tagged import PASSAGE_CHARACTERS, read_tagged

CAT = "猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\n"
UNIDIC = "サーバー\t名詞,普通名詞,一般,*,*,*,サーバー,サーバー-server,サーバー,サーバー,サーバー,"
UNIDIC += 'サーバー,外,*,*,*,*,*,*,*,*,*,*,"0,1",C2,*'


def parse(text, format):
    return list(read_tagged(Passage(text, True, 10), format, "tagged.txt"))


def sentences(path, format):
    return [sentence for p in read(path, format)[0] for sentence in read_tagged(p, format, "")]


def conllu(number, form, lemma="_", misc="_"):
    return f"{number}\t{form}\t{lemma}\tNOUN\t_\t_\t0\troot\t_\t{misc}\n"


@pytest.mark.parametrize(
    ("line", "base", "tag", "reading"),
    [
        (
            "走っ\t動詞,自立,*,*,五段・ラ行,連用タ接続,走る,ハシッ,ハシッ",
            "走る",
            "動詞,自立",
            "ハシッ",
        ),
        ("猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ,,", "猫", "名詞,一般", "ネコ"),
        ("EOS\t名詞,固有名詞,組織,*,*,*,*", "EOS", "名詞,固有名詞,組織", ""),
        ("*\t記号,一般,*,*,*,*,*", "*", "記号,一般", ""),
        (',\t記号,読点,*,*,*,*,",",",",","', ",", "記号,読点", ""),
        ("　\t記号,空白,*,*,*,*,　,　,　", "　", "記号,空白", ""),
        (UNIDIC, "サーバー", "名詞,普通名詞,一般", "サーバー"),
        ("Trebuchet\t名詞,普通名詞,一般,*,*,*", "Trebuchet", "名詞,普通名詞,一般", ""),
        (
            "京都\tキョート\tキョウト\tキョウト\t名詞-固有名詞\t\t\t1",
            "京都",
            "名詞,固有名詞",
            "キョウト",
        ),
        (
            "かい\tカイ\tカウ\t買う\t動詞-一般\t五段-ワア行\t連用形-一般\t0",
            "かう",
            "動詞,一般",
            "カウ",
        ),
        (
            "聞い\tキー\tキク\t聞く\t動詞-一般\t五段-カ行\t連用形-イ音便\t0",
            "聞く",
            "動詞,一般",
            "キク",
        ),
        ("し\tシ\tスル\t為る\t動詞-一般\tサ行変格\t連用形-一般\t0", "する", "動詞,一般", "スル"),
        ("来\tキ\tクル\t来る\t動詞-一般\tカ行変格\t連用形-一般\t1", "来る", "動詞,一般", "クル"),
    ],
)
def test_mecab_layouts(line, base, tag, reading):
    assert parse(line + "\nEOS\n", "mecab") == [[(line.split("\t")[0], base, tag, reading, False)]]


def test_genia():
    text = "Cells\tCell\tNNS\tB-NP\tO\n\n \n\n#\t#\t#\tO\tO"
    assert parse(text, "genia") == [
        [("Cells", "Cell", "NNS", "", True)],
        [("#", "#", "#", "", True)],
    ]


def test_a_preposition_and_its_article_stay_one_word():
    text = conllu(1, "droit") + conllu("2-3", "du") + conllu(2, "de").replace("NOUN", "ADP")
    text += conllu(3, "le").replace("NOUN", "DET") + conllu(4, "travail")
    [words] = parse(text, "conllu")
    assert [word[:3] for word in words[1:]] == [("du", "du", "ADP"), ("travail", "travail", "NOUN")]
    with pytest.raises(InputError, match="line 15"):
        parse(text + "5\tcut short", "conllu")


def test_conllu():
    text = "# text = x\n" + conllu("1-2", "ab") + conllu(1, "Cells", "cell", "A=b|SpaceAfter=No")
    text += conllu("1.1", "gap") + conllu(2, "New York")
    assert parse(text, "conllu") == [
        [("Cells", "cell", "NOUN", "", False), ("New York", "New York", "NOUN", "", True)]
    ]


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("mecab", "猫 が いる"),
        ("mecab", "猫\tネコ\t猫\t名詞-一般\t\t"),
        ("mecab", "猫\t名詞,普通名詞,*,*,猫,ねこ,代表表記:猫/ねこ"),
        ("mecab", "猫\t名詞,一般"),
        pytest.param("mecab", "猫" * 20_000 + CAT, id="overlong"),
        ("genia", "Cells\tNNS\tCell"),
        ("genia", "Cells/NNS grow/VBP"),
        ("conllu", "1\tCells\tcell\tNOUN"),
        ("conllu", conllu("one", "Cells")),
    ],
)
def test_a_bad_line_is_named(format, line):
    with pytest.raises(InputError, match=rf"tagged\.txt, line 11: .* is not `{format}` output"):
        parse("\n" + line, format)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("mecab", f"EOS\n{CAT}EOS\n{CAT}EOS\nEOS\nEOS\n{CAT}EOS\nEOS\n"),
        ("conllu", "# newdoc id = a\n{0}\n{0}\n# newdoc\n# c\n{0}\n".format(conllu(1, "a"))),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "  \r\n"])
def test_documents(tmp_path, format, text, line_end):
    passages, _ = read(write(tmp_path, text.replace("\n", line_end)), format)
    assert [(p.opens_document, len(list(read_tagged(p, format, "")))) for p in passages] == [
        (True, 2),
        (True, 1),
    ]


def test_long_files_keep_whole_sentences_and_line_numbers(tmp_path):
    text = ((CAT * 7 + "EOS\n") * 1500 + "EOS\n") * 3
    assert [len(s) for s in sentences(write(tmp_path, text), "mecab")] == [7] * 4500
    with pytest.raises(InputError, match=f"line {text.count(chr(10)) + 1}:"):
        sentences(write(tmp_path, text + "stray words\n"), "mecab")


def test_an_endless_sentence_is_cut_and_counted(tmp_path):
    count = PASSAGE_CHARACTERS // len(CAT) + 5
    path = write(tmp_path, CAT * count)
    assert sum(map(len, sentences(path, "mecab"))) == count
    assert read(path, "mecab")[1] == {"overlong sentences cut in two": 1}


LINES = {
    "mecab": ("{}\t名詞,一般,*,*,*,*,*\n", "EOS\n"),
    "genia": ("{0}\t{0}\tNN\tB-NP\tO\n", "\n"),
    "conllu": (conllu(1, "{}"), "\n"),
}
SURFACES = st.sampled_from(["EOS", ",", "*", '"', "#", "_", "1-2", "猫", "a b"])


@given(st.sampled_from(list(LINES)), st.lists(st.lists(SURFACES, min_size=1)))
def test_any_word_survives(format, expected):
    line, end = LINES[format]
    text = "".join("".join(map(line.format, words)) + end for words in expected)
    assert [[word.base for word in words] for words in parse(text, format)] == expected


def test_unidic_layouts_agree_on_real_output(shared_data):
    folder = shared_data / "formats/mecab"
    comma, tab = (
        [
            word
            for s in sentences(folder / f"jawiki_sample.unidic-{name}.mecab", "mecab")
            for word in s
        ]
        for name in ("csv", "tab")
    )
    assert len(comma) == len(tab) == 17_107
    assert [word.tag for word in comma] == [word.tag for word in tab]
    assert sum(a.base != b.base for a, b in zip(comma, tab, strict=True)) < 30


@pytest.mark.parametrize(
    ("name", "format", "counts"),
    [
        ("formats/mecab/jawiki_sample.ipadic.mecab", "mecab", (150, 16_401)),
        ("formats/genia/genia-nt.bc2gm-training-3000.out", "genia", (1500, 39_285)),
        ("tagging/ewt-test.conllu.xz", "conllu", (2077, 25_094)),
    ],
)
def test_real_output_loses_nothing(shared_data, name, format, counts):
    found = sentences(shared_data / name, format)
    assert (len(found), sum(map(len, found))) == counts
