import re

import pytest
from formats.corpus_files import read
from hypothesis import given
from hypothesis import strategies as st

from hubless.errors import InputError
from hubless.formats.documents.wiki.wikitext import DEEPEST_NESTING, strip_wikitext

MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|<ref|thumb\||Category:|カテゴリ:|ファイル:|File:")


@pytest.mark.parametrize(
    ("wikitext", "prose"),
    [
        ("'''Cells''' are [[Life|living]] ''[[unit]]s''.", "Cells are living units."),
        ('A<ref name="a"/> cell<ref name=b>{{cite|x}}</ref>.<REF>y</REF>', "A cell."),
        ("A<ref name=a /> cell<!-- <ref> {{ --> grows.<ref>x</ref>", "A cell grows."),
        ("[[File:a.png|thumb|A [[b|c]] [http://x.example d]]]Text.", "Text."),
        ("[[ファイル:a.jpg|thumb|[[猫]]]][[画像:b.png]][[image:c.svg]]本文。", "本文。"),
        ("Text.\n[[Category:A|b]]\n[[カテゴリ:猫]]\n[[zh-min-nan:X]]", "Text."),
        ("[[:en:Cat]], [[wikt:dog]], [[:Category:A|Category:Pets]]", "Cat, dog, Pets"),
        ("[[Star Trek: Voyager]] aired.", "Star Trek: Voyager aired."),
        ("See [https://x.example the site][http://y.example].", "See the site."),
        ("One.\n{| a\n|\n{|\n| b\n|}\nc\n|}\nTwo.", "One.\nTwo."),
        ("One.\n<center>{| a\n|\nb\n|}\n<table><tr><td>c</table>Two.", "One.\nTwo."),
        ("One.\n{| a\n| b\n{{end}}\n== H ==\nTwo.", "One.\nTwo."),
        ("{{Infobox\n| a = {{b|{{{1}}}}}\n|}}Text.", "Text."),
        ("{{仮リンク|活動量計|en|Actigraphy}}で測る。", "活動量計で測る。"),
        ("{{仮リンク|A (映画)|label=A|en|B}}を見る。", "Aを見る。"),
        ("{{Lang|en|[[Cell (biology)|cell]]}}と{{lang-de|Zelle}}", "cellとZelle"),
        ("{{読み仮名|'''細胞'''|さいぼう}}は{{formatnum:1200}}個。", "細胞（さいぼう）は1200個。"),
        ("{{要出典範囲|date=2021年|猫は{{nowrap|1=速い}}}}。{{要出典|date=x}}", "猫は速い。"),
        ("It is {{convert|3|to|5|km|mi}} by {{frac|1|2}}.", "It is 3 to 5 km by 1/2."),
        ("''Nature''{{'s}} H<sub>2</sub>O, {{chem|CO|2}}", "Nature's H2O, CO2"),
        ("It is {{val|2|e=3|u=m}} {{as of|2011|lc=y}}.", "It is 2×10^3 m as of 2011."),
        ("<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>だ", "猫だ"),
        ("If a <b and c> d, 「<新版>」.", "If a <b and c> d, 「<新版>」."),
        ("R&amp;D&nbsp;in &#x732B; &copy=1", "R&D in 猫 &copy=1"),
        ("<nowiki>''a'' [b]</nowiki> and <math>{{x}</math>c", "''a'' [b] and c"),
        ("== H ==\n* One\n*# Two<br />Three\n----\n__NOTOC__", "One\nTwo\nThree"),
        ("A cell\ngrows.\n* item\nnext\n猫は、\n速い。", "A cell grows.\nitem\nnext\n猫は、速い。"),
        ("One.\n==See also==\n* X\n===More===\nY\n==Life==\nTwo.\n== 脚注 ==\nZ", "One.\nTwo."),
        (
            "Al ({{IPAc-en|a}}; born 1900, {{x}}) ran ({{y}}) , fast {{z}}.",
            "Al (born 1900) ran, fast.",
        ),
        ("猫（{{x}}、ねこ、{{y}}、cat）は「{{z}}」動物。", "猫（ねこ、cat）は動物。"),
        ("A }[]} cell {(){ grows.", "A cell grows."),
        ("An {{unclosed [[link and <ref>tag.", "An unclosed link and tag."),
        ("[[File:a.png|thumb|never closed\nText.", "Text."),
    ],
)
def test_markup_becomes_prose(wikitext, prose):
    assert strip_wikitext(wikitext) == prose


def test_nesting_is_limited():
    def nested(depth):
        return "{{small|" * depth + "word" + "}}" * depth

    assert strip_wikitext(nested(DEEPEST_NESTING)) == "word"
    assert strip_wikitext("{{" * 1000 + "word") == "word"
    with pytest.raises(InputError, match=r"dump\.xml, line 5: templates nest more than 100"):
        strip_wikitext(nested(DEEPEST_NESTING + 1), "dump.xml, line 5")


WRAPPERS = ["[[a|%s]]", "{{lang|en|%s}}", "''%s''", "<span id=a>%s</span>", "%s<ref>no</ref>"]
WRAPPERS += ["{{no|no}}%s", "<!--no-->%s", "%s[[File:no.png|thumb|[[no]]]]"]


@given(st.lists(st.tuples(st.sampled_from(["cell", "猫"]), st.sampled_from(WRAPPERS))))
def test_visible_words_stay_and_hidden_ones_go(words):
    wikitext = " ".join(wrapper % word for word, wrapper in words)
    assert strip_wikitext(wikitext) == " ".join(word for word, _ in words)


@given(st.lists(st.sampled_from([*"{}[]|\n=a (", "{{", "}}", "[[", "]]", "<ref>", "{{lang|"])))
def test_broken_markup_leaves_no_brackets_or_blank_lines(pieces):
    prose = strip_wikitext("".join(pieces))
    assert not MARKUP.search(prose)
    assert all(line == line.strip() != "" for line in prose.splitlines())


@pytest.mark.parametrize(
    ("name", "articles", "sentence"),
    [
        ("jawiki-2022", 204, "睡眠状態を計測するアクチグラフによって計測し、7日間の"),
        ("jawiki-2006", 48, "パリ"),
        ("enwiki", 106, "Alabama is a state located in the southeastern region"),
    ],
)
def test_real_dumps_come_out_clean(shared_data, name, articles, sentence):
    path = shared_data / f"formats/mediawiki/{name}-head-pages-articles.xml.bz2"
    passages, _ = read(path, "mediawiki")
    prose = "\n".join(strip_wikitext(passage.text) for passage in passages)
    assert len(passages) == articles
    assert sentence in prose
    assert not MARKUP.search(prose)
