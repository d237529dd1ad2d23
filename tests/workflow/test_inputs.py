"""Files as people have them, into the token store and coverage.tsv."""

import bz2
import codecs
import csv
import gzip
import io
import json
import lzma
import random
import textwrap
import unicodedata
from pathlib import Path
from tempfile import mkdtemp

import openpyxl
import pytest
from corpus.stores import contents_of, read_corpus, sentences_of, store_of
from workflow.running import run

from hubless.corpus.store import TokenStore
from hubless.datasets.demo import real_words
from hubless.errors import InputError
from hubless.formats.tables import read_json, read_table
from hubless.glossary.coverage import write_coverage

PAIRS = [("DNA", "DNA"), ("cell", "細胞"), ("stem cell", "幹細胞"), ("cancer", "ガン")]
PAIRS += [("null", "ヌル"), ("NA", "ナトリウム"), ("nan", "ナン"), ("cancer", "悪性腫瘍")]
NOUNS = [word for word in real_words() if word.kind == "noun" and word.english != "cell"]
PAIRS += [(noun.english, noun.japanese.split()[0]) for noun in NOUNS[:70]]
PAIRS = list(dict.fromkeys(PAIRS))
SENTENCE = {"en": "They saw the {} of the {}. ", "ja": "そこで{}が{}を調べた。"}


def prose(language, paragraphs=40):
    """A paragraph a line, each a document."""
    rng, words = random.Random(0), [pair[language == "ja"] for pair in PAIRS]
    lines = (
        "".join(SENTENCE[language].format(*rng.sample(words, 2)) for _ in range(rng.randint(6, 20)))
        for _ in range(paragraphs)
    )
    return "\n\n".join(line.strip() for line in lines) + "\n"


def read(folder, files, language, **settings):
    """The workflow's three steps on a folder of these files: the store's folder, and its stats."""
    folder = Path(mkdtemp(dir=folder))
    for name, content in files.items():
        (folder / "text" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "text" / name).write_bytes(content)
    return folder / "store", read_corpus(folder / "text", folder, language, **settings)


def text_of(store):
    """The store's files, but for those that say where the text came from."""
    return contents_of(store) | {"names.json": None, "files.npy": None}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    return {name: read(folder, {"a.txt": prose(name).encode()}, name)[0] for name in SENTENCE}


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if c.isascii() and c.isalnum() else c for c in text)


def half_width(text):
    narrow = {unicodedata.normalize("NFKC", chr(c)): chr(c) for c in range(0xFF66, 0xFFA0)}
    return unicodedata.normalize("NFD", text).translate(str.maketrans(narrow))


# Each form: the file's bytes, or a folder's files, from the clean text; then the config's keys.
ANY_LANGUAGE = {
    "BOM": (lambda t: t.encode("utf-8-sig"), {}),
    "CRLF": (lambda t: t.replace("\n", "\r\n").encode(), {}),
    "CR": (lambda t: t.replace("\n", "\r").encode(), {}),
    "UTF-16": (lambda t: t.replace("\n", "\r\n").encode("utf-16"), {}),
    "UTF-16 big-endian": (lambda t: codecs.BOM_UTF16_BE + t.encode("utf-16-be"), {}),
    "UTF-16 without a BOM": (lambda t: t.encode("utf-16-le"), {"encoding": "utf-16-le"}),
    "UTF-32": (lambda t: t.encode("utf-32"), {}),
    "a BOM against the config": (lambda t: t.encode("utf-8-sig"), {"encoding": "shift_jis"}),
    "files joined with their BOMs": (lambda t: t.replace("\n\n", "\n\n\ufeff").encode(), {}),
    "gzip": (lambda t: gzip.compress(t.encode()), {}),
    "bzip2": (lambda t: bz2.compress(t.encode()), {}),
    "xz": (lambda t: lzma.compress(t.encode()), {}),
    "wrapped at 40": (lambda t: wrapped(t, 40).encode(), {}),
    "wrapped at 72, CRLF": (lambda t: wrapped(t, 72).replace("\n", "\r\n").encode(), {}),
    "NUL": (lambda t: ("\0".join(textwrap.wrap(t, 97, **AS_IT_IS)) + "\0" * 99).encode(), {}),
    "no last line end": (lambda t: t.strip().encode(), {}),
    "spaces at line ends": (lambda t: t.replace("\n", " \t\n").encode(), {}),
    "more blank lines": (lambda t: ("\n" + t.replace("\n\n", "\n\n　\n\n")).encode(), {}),
    "full-width letters": (lambda t: full_width(t).encode(), {}),
    "JSON lines": (
        lambda t: "\n".join(json.dumps({"text": f"\0{p}"}) for p in t.split("\n\n")).encode(),
        {"format": "jsonl"},
    ),
    "a file a document": (
        lambda t: {f"{n // 10}/{n}.txt": p.encode() for n, p in enumerate(t.split("\n\n"))},
        {},
    ),
    "stray files": (
        lambda t: (
            {"a.txt": t.encode(), "empty.txt": b""}
            | dict.fromkeys([".DS_Store", "._a.txt", "Thumbs.db", "a.txt~", ".git/HEAD"], b"\xff\0")
        ),
        {},
    ),
}
JAPANESE = {
    "Shift_JIS": (lambda t: t.encode("shift_jis"), {"encoding": "shift_jis"}),
    "Windows-31J": (lambda t: t.encode("cp932"), {"encoding": "Windows-31J"}),
    "EUC-JP": (lambda t: t.encode("euc-jp"), {"encoding": "euc-jp"}),
    "ISO-2022-JP": (lambda t: t.encode("iso-2022-jp"), {"encoding": "iso-2022-jp"}),
    "Shift_JIS, unstated": (lambda t: t.encode("shift_jis"), {}),
    "EUC-JP, unstated": (lambda t: t.encode("euc-jp"), {}),
    "HTML": (
        lambda t: {f"{n:02}.html": f"<p>{p}".encode() for n, p in enumerate(t.split("\n\n"))},
        {},
    ),
    "decomposed kana": (lambda t: unicodedata.normalize("NFD", t).encode(), {}),
    "half-width kana": (lambda t: half_width(t).encode(), {}),
}
AS_IT_IS = {"drop_whitespace": False, "replace_whitespace": False}
FORMS = [*((name, "en") for name in ANY_LANGUAGE), *((n, "ja") for n in ANY_LANGUAGE | JAPANESE)]


@pytest.mark.parametrize(("form", "language"), FORMS)
def test_each_form_of_a_corpus_gives_the_clean_store(tmp_path, clean, form, language):
    save, settings = (ANY_LANGUAGE | JAPANESE)[form]
    saved = save(prose(language))
    files = saved if isinstance(saved, dict) else {"a.txt": saved}
    store, _ = read(tmp_path, files, language, **settings)
    assert sentences_of(TokenStore(store)) == sentences_of(TokenStore(clean[language]))
    assert text_of(store) == text_of(clean[language])


@pytest.mark.parametrize(("language", "gap"), [("en", " "), ("ja", "")])
def test_a_book_on_one_line(tmp_path, language, gap):
    text = prose(language, 800)
    store, stats = read(tmp_path, {"a.txt": text.replace("\n\n", gap).encode()}, language)
    assert len(text) > 2 * 65_536
    assert stats["documents"] == 1
    assert sentences_of(TokenStore(store)) == sentences_of(store_of(tmp_path, text, language))


@pytest.mark.parametrize(
    ("text", "saved", "language", "stated", "message"),
    [
        ("ja", "shift_jis", "ja", "utf-8", r"b\.txt, line 1: not valid utf-8.*`encoding`"),
        ("ja", "utf-8", "ja", "shift_jis", r"b\.txt, line \d+: .*`encoding`"),
        ("ja", "utf-8", "ja", "latin-1", r"`encoding`"),
        ("ja", "iso-2022-jp", "ja", "utf-8", r"not in its language.*`encoding`"),
        ("en", "utf-8", "ja", "utf-8", r"mine is not in its language, ja.*corpora\.mine"),
        ("ja", "utf-8", "en", "utf-8", r"mine is not in its language, en.*corpora\.mine"),
    ],
)
def test_a_wrong_encoding_or_language_is_refused(tmp_path, text, saved, language, stated, message):
    with pytest.raises(InputError, match=message):
        read(
            tmp_path, {"a.txt": b"", "b.txt": prose(text).encode(saved)}, language, encoding=stated
        )


@pytest.mark.parametrize(
    ("text", "language"),
    [("Die Zelle teilt sich in der Nacht. ", "en"), ("细胞在夜间分裂，然后继续生长。", "ja")],
)
def test_a_third_language_is_refused(tmp_path, text, language):
    with pytest.raises(InputError, match="not in its language"):
        read(tmp_path, {"a.txt": text.encode() * 100}, language)


@pytest.mark.parametrize(
    ("title", "language"),
    [("Acme Steel Bottle {} Blue", "en"), ("Acme 純正 充電器 {} 送料無料", "ja")],
)
def test_product_titles_are_in_their_language(tmp_path, title, language):
    titles = "\n".join(map(title.format, range(300)))
    _, stats = read(tmp_path, {"a.txt": titles.encode()}, language)
    assert stats["sentences"] == 300 and not stats["skipped"]


@pytest.mark.parametrize("language", SENTENCE)
@pytest.mark.parametrize("files", [{"a": b""}, {"a": b" \n\0\n"}, {"a": b"..."}, {".a": b"word"}])
def test_a_corpus_without_words_is_refused(tmp_path, files, language):
    with pytest.raises(InputError, match="The corpus mine is empty"):
        read(tmp_path, files, language)


def delimited(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def respelled(english=str, japanese=str):
    return delimited([(english(s), japanese(t)) for s, t in PAIRS], "\t")


HEADED = [("English", "日本語"), *PAIRS]
DICTIONARIES = {
    "commas.csv": delimited(PAIRS),
    "semicolons.csv": delimited(PAIRS, ";"),
    "spaces.txt": "".join(f"{s} {t}\n" for s, t in PAIRS).encode(),
    "quoted.csv": delimited(PAIRS, quoting=csv.QUOTE_ALL),
    "trailing separator.csv": delimited([(*pair, "") for pair in PAIRS]),
    "more columns.csv": delimited([(n, *pair, "2024-01-01") for n, pair in enumerate(PAIRS)]),
    "sheet.xlsx": workbook([("My terms",), (), *HEADED]),
    "bom.csv": delimited(HEADED, encoding="utf-8-sig"),
    "utf-16.txt": delimited(HEADED, "\t", "utf-16"),
    "shift_jis.csv": delimited(HEADED, encoding="shift_jis"),
    "euc-jp.csv": delimited(PAIRS, encoding="euc-jp"),
    "title.csv": delimited([("用語集",), *HEADED]),
    "empty rows.csv": delimited([row for pair in PAIRS for row in (pair, (), ("", ""))]),
    "repeated rows.csv": delimited(PAIRS * 2),
    "shuffled.csv": delimited(random.Random(0).sample(PAIRS, len(PAIRS))),
    "japanese first.csv": delimited([pair[::-1] for pair in PAIRS]),
    "padded.tsv": respelled(" {} ".format, "　{}　".format),
    "titled.tsv": respelled(str.title),
    "upper case.tsv": respelled(str.upper),
    "lower case.tsv": respelled(str.lower, str.lower),
    "plural.tsv": respelled(lambda s: s.replace("cell", "Cells")),
    "hyphenated.tsv": respelled(lambda s: s.replace(" ", "-")),
    "full-width.tsv": respelled(full_width, full_width),
    "half-width.tsv": respelled(japanese=half_width),
    "decomposed.tsv": respelled(japanese=lambda t: unicodedata.normalize("NFD", t)),
    "spaced.tsv": respelled(japanese=lambda t: t.replace("幹細胞", "幹 細胞")),
}


def coverage(folder, stores, name, content, min_count=3):
    (folder / name).write_bytes(content)
    write_coverage(folder / name, stores, folder / "coverage.tsv", min_count=min_count)
    return read_table(folder / "coverage.tsv")


@pytest.mark.parametrize("name", DICTIONARIES)
def test_each_form_of_a_dictionary_gives_the_clean_coverage(tmp_path, clean, name):
    expected = coverage(tmp_path, clean.values(), "clean.tsv", respelled())
    statuses = {(row["source"], row["target"]): row["status"] for row in expected}
    assert statuses == dict.fromkeys(PAIRS, "pair")
    found = coverage(tmp_path, clean.values(), name, DICTIONARIES[name])
    untyped = {"source": "", "target": "", "row": ""}
    assert [row | untyped for row in found] == [row | untyped for row in expected]


def test_the_corpora_put_columns_of_one_script_in_order(tmp_path):
    pairs = [(f"word{n}", f"mot{n}") for n in range(60)]
    for language, words in zip(("en", "fr"), zip(*pairs, strict=True), strict=True):
        (tmp_path / language).mkdir()
        store_of(tmp_path / language, " ".join(words), language, "tokens")
    stores = sorted(tmp_path.glob("*/*/store"))
    rows = coverage(tmp_path, stores, "terms.csv", delimited([p[::-1] for p in pairs]), 1)
    assert {(r["source"], r["target"]) for r in rows if r["status"] == "pair"} == set(pairs)


def test_thousands_of_files_and_a_workbook_through_the_workflow(tmp_path, clean):
    sentences = prose("ja", 200).replace("\n", "").split("。")[:-1]
    files = {
        f"ja/{n // 500}/{n:04}.txt": f"{s}。\r\n".encode("cp932") for n, s in enumerate(sentences)
    }
    files |= {"ja/.DS_Store": b"\0\xff", "ja/empty.txt": b"", "ja/padding.txt": b"\0" * 3}
    files |= {"my text/en (1).txt.gz": gzip.compress(wrapped(prose("en"), 72).encode("utf-16"))}
    files |= {"terms.xlsx": workbook([*HEADED, ("Cells", "細胞"), ("quark", "クォーク")])}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    config = {
        "corpora": {
            "en": {"language": "en", "paths": "my text/*.gz"},
            "ja": {"language": "ja", "paths": "ja", "encoding": "shift_jis", "shards": 2},
        },
        "lexicon": {"source": "en", "target": "ja", "dictionary": "terms.xlsx", "min_count": 3},
    }
    process = run(tmp_path, config, "results/lexicon/coverage.tsv")
    assert process.returncode == 0, process.stderr

    corpora = tmp_path / "results" / "corpora"
    assert text_of(corpora / "en" / "store") == text_of(clean["en"])
    store, stats = TokenStore(corpora / "ja" / "whole"), read_json(corpora / "ja" / "stats.json")
    assert [*map("".join, sentences_of(store))] == [f"{s}。" for s in sentences]
    assert stats["whole"]["documents"] == len(sentences) > 2_000
    assert stats["files"] == stats["sentences"] == len(set(sentences))
    assert stats["whole"]["tokens"] == sum(map(len, sentences_of(store)))
    assert stats["skipped"] == {
        "stray files": 1,
        "files without text": 2,
        "control characters": 3,
        "copies of another file": len(sentences) - len(set(sentences)),
    }
    rows = read_table(tmp_path / "results" / "lexicon" / "coverage.tsv")
    assert {(row["source"], row["target"]): row["status"] for row in rows} == {
        **dict.fromkeys(PAIRS, "pair"),
        ("Cells", "細胞"): "pair",
        ("cell", "細胞"): "another spelling of an entry",
        ("quark", "クォーク"): "both rare or absent",
    }


def test_a_working_folder_is_read_as_it_is_and_only_once(tmp_path):
    files = {
        "report {draft}.txt": prose("en").encode(),
        "報告 [1].md": prose("ja").encode("cp932"),
        "terms.csv": delimited(PAIRS),
        "broken.pdf": b"%PDF-1.4",
        "logo.png": b"",
        ".venv/README.txt": b"No text of ours.",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    config = {
        "corpora": {code: {"language": code, "paths": "."} for code in SENTENCE},
        "lexicon": {"source": "en", "target": "ja", "dictionary": "terms.csv"},
    }
    targets = [f"results/corpora/{code}/stats.json" for code in SENTENCE]
    process = run(tmp_path, config, *targets)
    assert process.returncode == 0, process.stderr
    folder = tmp_path / "results" / "corpora" / "en"
    assert sentences_of(TokenStore(folder / "store")) == sentences_of(
        store_of(tmp_path / "results", prose("en"), "en")
    )
    assert len(TokenStore(folder / "whole").tokens) > len(TokenStore(folder / "store").tokens)
    assert "broken.pdf: damaged" in read_json(folder / "stats.json")["warnings"][0]
    skipped = {row["file"] for row in read_table(folder / "skipped.tsv")}
    assert skipped >= {"報告 [1].md", "terms.csv", "broken.pdf", "logo.png", ".venv", "results"}
    written = (folder / "stats.json").stat().st_mtime_ns
    assert run(tmp_path, config, *targets).returncode == 0
    assert (folder / "stats.json").stat().st_mtime_ns == written
