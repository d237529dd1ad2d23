"""What a store keeps of a folder, and where each segment came from."""

import json
from itertools import pairwise

import pytest
from corpus.stores import read_corpus
from formats.corpus_files import write

from hubless.corpus.layout import Layout
from hubless.corpus.store import TokenStore
from hubless.errors import InputError

ENGLISH = "The membrane of the cell lets water and salt pass through it."
JAPANESE = "細胞の膜は水と塩を通すことが知られている。"
FOOTER = "All rights in this manual are reserved by the company."


def build(folder, files, language, store="store"):
    """Each segment's file, text and unit; and what was skipped."""
    for name, content in files.items():
        write(folder / "text", content, name)
    stats = read_corpus(folder / "text", folder / language, language)
    store, layout = TokenStore(folder / language / store), Layout(folder / language / store)
    assert set(layout.segments) <= set(store.sentences) and layout.segments[-1] == len(store.tokens)
    assert store.counts.all() and store.counts.sum() == len(store.tokens)
    places = zip(pairwise(layout.segments), layout.units, strict=True)
    segments = [(layout.name_at(a), store.text(a, b), unit) for (a, b), unit in places]
    return segments, stats["skipped"]


def texts(built):
    return [text for _, text, _ in built[0]]


def memory(*pairs):
    side = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    return "<tmx>{}</tmx>".format(
        "".join(f"<tu>{side('en', e)}{side('ja', j)}</tu>" for e, j in pairs)
    )


def test_one_folder_serves_both_languages(tmp_path):
    files = {
        "en/a {draft}.txt": f"Membranes\n{ENGLISH}\nGIMP",
        "ja/a.md": f"# 膜\n\nGIMP\n\n{JAPANESE}\n\n# Options\n\n{FOOTER}",
        "ja/labels.txt": "保存\n\nRGB 色",
    }
    assert [row[:2] for row in build(tmp_path, files, "ja")[0]] == [
        *[("ja/a.md", text) for text in ("膜", "GIMP", JAPANESE)],
        *[("ja/labels.txt", text) for text in ("保存", "RGB 色")],
    ]
    english = build(tmp_path, files, "en")
    assert texts(english) == ["Membranes", ENGLISH, "GIMP", "GIMP", "Options", FOOTER]
    assert english[1] == {"paragraphs in another language": 4}
    assert len(texts(build(tmp_path, files, "en", store="whole"))) == 10


def test_copies_and_boilerplate_go_but_headings_stay(tmp_path):
    files = {f"{n:02}.txt": f"Options\n\nText {n}.\n\n{FOOTER}" for n in range(12)}
    files["copy.txt"] = files["00.txt"].encode("utf-16")
    built = build(tmp_path, files, "en")
    assert [texts(built).count(text) for text in ("Options", "Text 0.", FOOTER)] == [12, 1, 1]
    assert built[1] == {"copies of another file": 1, "repeats of boilerplate": 11}


def test_a_signature_under_many_records_is_boilerplate(tmp_path):
    records = "\n".join(json.dumps({"text": f"Ticket {n}.\n{FOOTER}"}) for n in range(12))
    assert texts(build(tmp_path, {"a.jsonl": records}, "en")).count(FOOTER) == 1


def test_both_sides_of_memories_stay_paired(tmp_path):
    first = [
        ("It grows. It dies.", "育つ。死ぬ。"),
        ("&lt;g0/>", "空"),
        *[(FOOTER, JAPANESE)] * 600,
        ("OK", "OK"),
    ]
    second = [(english, "別の訳") for english, _ in first]
    files = {
        "a.tmx": memory(*first),
        "b.tmx": memory(*second),
        "c.tmx": memory(*first).encode("utf-16"),
    }
    english, japanese = (
        build(tmp_path, files | {"d.txt": "Plain 文"}, code)[0] for code in ("en", "ja")
    )
    translation = {unit: text for _, text, unit in japanese}
    assert len(translation) == len(japanese) and japanese[-1][2] == english[-1][2] == 0
    expected = [(e.replace(". ", "."), j) for e, j in first + second if "g0" not in e]
    assert [
        (text.replace(". ", "."), translation[unit]) for _, text, unit in english[:-1]
    ] == expected


def test_an_unreadable_file_leaves_nothing_behind_and_most_stop_the_run(tmp_path):
    cut = memory(*[("Lost", "失")] * 9000)[:-9]
    built = build(tmp_path, {"a.tmx": cut, "b.txt": ENGLISH}, "en")
    assert texts(built) == [ENGLISH] and built[1] == {"unreadable files": 1}
    with pytest.raises(InputError, match=r"a\.tmx: .*truncated.*2 of 3 documents"):
        build(tmp_path, {"c.pdf": "cut"}, "en")


def test_a_store_of_format_1_has_a_layout_of_sentences(tmp_path):
    build(tmp_path, {"a.txt": "One. Two."}, "en")
    for name in ("names.json", "segments.npy", "units.npy", "files.npy"):
        (tmp_path / "en" / "store" / name).unlink()
    layout = Layout(tmp_path / "en" / "store")
    assert layout.segments.tolist() == [0, 3, 6] and not layout.units.any()
    assert layout.name_at(4) == ""
