"""Encodings, compression and files in the wrong format."""

import bz2
import gzip
import io
import lzma
import random
import tarfile

import pytest
from formats.corpus_files import documents, read, refusal, write

from hubless.corpus.spool import reading_for
from hubless.errors import InputError
from hubless.formats import source

JAPANESE = "細胞はとても小さい。\n核の中に①遺伝子がある。\n\nこれはアミノ酸である。\n"
CLEAN = [["細胞はとても小さい。", "核の中に①遺伝子がある。"], ["これはアミノ酸である。"]]
PLAIN = JAPANESE.replace("①", "")
COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "saved", "stated"),
    [
        ("", "utf-8", "UTF8"),
        ("", "cp932", "Shift_JIS"),
        ("", "cp932", "windows-31j"),
        ("", "euc_jis_2004", "EUC-JP"),
        ("", "utf-16-le", "utf-16-le"),
        ("\ufeff", "utf-8", "utf-8"),
        ("\ufeff", "utf-8", "shift_jis"),
        ("\ufeff", "utf-16-le", "utf-8"),
        ("\ufeff", "utf-16-be", "euc-jp"),
        ("\ufeff", "utf-32-le", "utf-8"),
    ],
)
def test_encodings_and_line_ends_give_the_clean_text(tmp_path, bom, saved, stated, newline):
    path = write(tmp_path, (bom + JAPANESE.replace("\n", newline)).encode(saved))
    assert documents(path, language="ja", encoding=stated) == CLEAN


@pytest.mark.parametrize(
    "saved", ["utf-8", "cp932", "euc-jp", "iso-2022-jp", "utf-16-le", "utf-16-be"]
)
@pytest.mark.parametrize("repeats", [1, 9000])
def test_the_encoding_is_detected(tmp_path, saved, repeats):
    path = write(tmp_path, ((PLAIN + "\n") * repeats).encode(saved))
    assert documents(path, language="ja")[-1] == CLEAN[1]


@pytest.mark.parametrize(
    ("language", "saved"), [("ja", "cp932"), ("ja", "euc_jp"), ("en", "cp1252")]
)
def test_real_paragraphs_are_detected_among_both_languages_encodings(shared_data, language, saved):
    [path] = (shared_data / "jobs/medicine").glob(f"{language}.*")
    text = source.Source(path).start.decode(errors="ignore").replace("'", "’")
    lines = [line.encode(saved, "ignore") for line in text.split("\n")]
    lines = [line for line in lines if not line.isascii()][:100]
    encodings = reading_for("en", beside=["ja"]).encodings
    for at in range(0, len(lines), 5):
        data = b"\n".join(lines[at : at + 5])
        assert source.detect_encoding(data, encodings)[:5] == saved[:5]


@pytest.mark.parametrize("beside", [[], ["ja"]])
@pytest.mark.parametrize("saved", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize(
    "text", ["A café in town.", "It’s the cell’s “wall”.", "The résumés don’t say."]
)
def test_english_is_detected_also_among_japanese_files(tmp_path, text, saved, beside):
    assert documents(write(tmp_path, f"{text}\n".encode(saved)), beside=beside) == [[text]]


@pytest.mark.parametrize(
    ("data", "language", "stated"),
    [
        ("A café in town.".encode("cp1252"), "en", "utf-8"),
        (PLAIN.encode()[:-2], "ja", None),
        (bytes(range(128, 256)) * 9, "ja", None),
    ],
    ids=range(3),
)
def test_bytes_that_are_no_text_are_refused(tmp_path, data, language, stated):
    assert "`encoding`" in refusal(write(tmp_path, data), language=language, encoding=stated)


def test_a_bad_byte_is_reported_with_its_line(tmp_path):
    assert "line 70001:" in refusal(write(tmp_path, b"Fine text.\r\n" * 70_000 + b"\xff\n"))


@pytest.mark.parametrize("name", ["klingon", "zip"])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="unknown `encoding`"):
        read(write(tmp_path, "text"), encoding=name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_chunks_may_end_inside_a_character_or_a_line_end(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(source, "CHUNK_BYTES", 7)
    path = write(tmp_path, (JAPANESE + "\n").replace("\n", "\r\n").encode(encoding))
    assert documents(path, language="ja", encoding=encoding) == CLEAN


def test_control_characters_go_and_are_counted(tmp_path):
    text = "A ce\0ll\x1b[0m di\xadvides.\fIt grows \ufffdfast.\n " + "\0" * 5000
    passages, skipped = read(write(tmp_path, text))
    assert passages[0].text == "A cell divides. It grows fast."
    assert skipped == {"control characters": 5003, "replacement characters": 1}


@pytest.mark.parametrize("compress", COMPRESSORS)
@pytest.mark.parametrize("padding", [b"", b"\0" * 8])
def test_several_compressed_streams_are_one_file(tmp_path, compress, padding):
    data = JAPANESE.encode()
    path = write(tmp_path, compress(data[:20]) + padding + compress(data[20:]) + padding)
    assert documents(path, language="ja") == CLEAN


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_truncated_and_damaged_archives_are_refused(tmp_path, compress):
    words = random.Random(0).choices(["cell", "gene", "acid", "grows."], k=3000)
    stream = compress(" ".join(words).encode())
    assert "truncated" in refusal(write(tmp_path, stream[:-30]))
    assert "truncated" in refusal(write(tmp_path, stream + stream[:100]))
    assert "damaged" in refusal(write(tmp_path, stream + b"??" + stream[2:]))


def tar_archive():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return buffer.getvalue()


@pytest.mark.parametrize("format", ["text", "tokens"])
@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('<mediawiki xmlns="x">\n<siteinfo>', "format: mediawiki"),
        ('<doc id="1" url="u" title="T">\nT\n</doc>\n', "format: mediawiki"),
        ('<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet PUBLIC "x" "y">', "format: pubmed"),
        ("\ufeff\n<MedlineCitationSet>", "format: pubmed"),
        ('<?xml version="1.0"?><tmx/>', "TMX; remove `format`"),
        ("<!doctype html><title>404</title>", "HTML page"),
        ('{"id": 1, "text": "A cell."}\n', "format: jsonl"),
        ('[{"text": "A cell."}]', "one JSON value"),
        ("PMID- 1\nOWN - NLM\n", "format: pubmed"),
        ("猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nEOS\n", "format: mecab"),
        ("猫\tネコ\tネコ\t猫\t名詞-普通名詞-一般\t\t\t1\nEOS\n", "format: mecab"),
        ("Cells\tCell\tNNS\tB-NP\tO\n\n", "format: genia"),
        ("# text = Hi\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n\n", "format: conllu"),
        (b"%PDF-1.7\n\xe2\xe3", "PDF; remove `format`"),
        (b"PK\x03\x04\x14\0", "unpack"),
        (b"{\\rtf1\\ansi", "RTF"),
        (b"\x28\xb5\x2f\xfd\0", "unpack"),
        (b"\x89PNG\r\n", "image"),
        pytest.param(tar_archive(), "unpack", id="tar"),
    ],
)
def test_other_formats_are_refused_with_the_remedy(tmp_path, content, advice, format):
    assert advice in refusal(write(tmp_path, content), format)


def test_tags_are_no_text(tmp_path):
    path = write(tmp_path, "<article>\nA cell.\n</article>")
    assert "remove `format`" in refusal(path, "text")
    assert documents(path) == [["A cell."]]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\x89PNG\r\n", "images"),
        (random.Random(0).randbytes(5000), "images"),
        (tar_archive(), "archives"),
    ],
    ids=range(3),
)
def test_assets_are_told_by_their_content(tmp_path, content, reason):
    passages, [found] = read(write(tmp_path, content))
    assert not passages and found.startswith(reason)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("<s> <unk> cells grow </s>", "tokens"),
        ("<新版>の序。", "text"),
        ("BZh is no archive.", "text"),
        ("{a, b} is a set.", "text"),
        ("1\tA numbered line.", "text"),
    ],
)
def test_text_that_only_resembles_another_format_is_read(tmp_path, text, format):
    assert documents(write(tmp_path, text), format) == [[text]]
