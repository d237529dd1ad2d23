"""TMX, XLIFF and gettext."""

import re

import polib
import pytest
from formats.corpus_files import lines, read, refusal, write

TMX = """<?xml version="1.0" encoding="{}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>
<tu><note>No text</note><tuv xml:lang="EN-us"><seg>The <bpt i="1">&lt;b></bpt>big<ept
i="1">&lt;/b></ept>
 <hi>cat</hi>. It sleeps.</seg></tuv><tuv lang="ja_JP"><seg>&lt;g0>大きな&lt;/g0>猫。</seg></tuv>
<tuv xml:lang="de"><seg>Die Katze.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
<tu><tuv xml:lang="ja"><seg>犬</seg></tuv>
<tuv xml:lang="en"><seg>A<ph>&lt;br></ph>dog</seg></tuv></tu>
</body></tmx>"""
XLIFF_1 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="ja-JP"><body><group>
<trans-unit><source>A <g id="1">cell</g></source><target><g id="1">細胞</g></target>
<alt-trans><target>セル</target></alt-trans></trans-unit></group>
<trans-unit><source>No target</source></trans-unit>
<trans-unit><source>New</source><target state="needs-translation">New</target></trans-unit>
</body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="ja"><file>
<unit><originalData><data id="d">&lt;b></data></originalData>
<segment><source>A <pc id="1">cell</pc></source><target><sc id="1"/>細胞</target></segment>
<segment><source>No target</source></segment><segment><source>Empty</source><target/></segment>
</unit></file></xliff>"""
PO = r"""msgid ""
msgstr "Language: ja\nContent-Type: text/plain; charset=UTF-8\n"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d 個のファイル"

msgid "R&D is 50% done"
msgstr "研究開発は半ば"

msgid "Sa_ve"
msgstr "保存(_V)"

msgid "Untranslated"
msgstr ""

#, fuzzy
msgid "Fuzzy"
msgstr "曖昧"

#~ msgid "Obsolete"
#~ msgstr "廃止"
"""


def pairs(path):
    english, japanese = (
        {
            u: text
            for p in read(path, language=code)[0]
            for u, text in zip(p.units, p.text.split("\n"), strict=True)
        }
        for code in ("en", "ja")
    )
    return [(text, japanese.get(unit)) for unit, text in english.items()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "shift_jis"])
@pytest.mark.parametrize("name", ["a.tmx", "a.xml"])
def test_each_corpus_takes_its_side_of_a_memory(tmp_path, encoding, name):
    path = write(tmp_path, TMX.format(encoding).encode(encoding), name)
    assert pairs(path) == [
        ("The big cat. It sleeps.", "大きな猫。"),
        ("Alone", None),
        ("A dog", "犬"),
    ]
    assert read(path, language="ja")[1] == {"units without `ja`": 1}


@pytest.mark.parametrize("text", [XLIFF_1, XLIFF_2], ids=["1.2", "2.0"])
def test_xliff(tmp_path, text):
    path = write(tmp_path, text, "a.xlf")
    assert pairs(path) == [("A cell", "細胞")]
    assert read(path)[1] == {"untranslated units": 2}


def test_gettext(tmp_path):
    po, mo = write(tmp_path, PO, "a.po"), tmp_path / "a.mo"
    polib.pofile(PO).save_as_mofile(str(mo))
    expected = [
        ("⋯ file", "⋯ 個のファイル"),
        ("R&D is 50% done", "研究開発は半ば"),
        ("Save", "保存"),
    ]
    assert pairs(po) == pairs(mo) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tmx", TMX.format("utf-8")[:-9], "truncated"),
        ("a.tmx", '<!DOCTYPE tmx [<!ENTITY a SYSTEM "a.txt">]><tmx>&a;</tmx>', "entities"),
        ("a.po", "Plain text.", "gettext"),
        ("a.mo", "Plain text.", "gettext"),
    ],
)
def test_bad_memories_are_refused(tmp_path, name, text, cause):
    assert cause in refusal(write(tmp_path, text, name))


def test_real_memories_give_text_without_inline_markup(shared_data):
    folder = shared_data / "formats/memories"
    for path in folder.iterdir():
        found = lines(path)
        assert found and not re.search(r"</\w+>|<\w+/>|\\[bi]\b", "\n".join(found)), path
    assert lines(folder / "ImportTest2A.tmx")[0] == "The big black cat sleeps."
