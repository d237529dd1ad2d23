"""Encodings, compression and files in the wrong format."""

import bz2
import gzip
import io
import lzma
import random
import tarfile

import pytest
from formats.corpus_files import documents, read, refusal, write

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


@pytest.mark.parametrize("saved", ["utf-8", "cp932", "euc-jp", "iso-2022-jp", "utf-16-le"])
@pytest.mark.parametrize(
    "stated", ["utf-8", "cp932", "euc-jp", "iso-2022-jp", "utf-16-le", "latin-1"]
)
def test_text_is_read_rightly_or_refused(tmp_path, saved, stated):
    path = write(tmp_path, PLAIN.encode(saved))
    if saved == stated:
        assert documents(path, language="ja", encoding=stated)[1] == CLEAN[1]
    else:
        assert "`encoding`" in refusal(path, language="ja", encoding=stated)


@pytest.mark.parametrize(
    ("data", "stated"),
    [
        ("Plain English words.\n".encode("utf-16-le"), "utf-8"),
        ("Plain English words.\n".encode("utf-16-le"), "utf-16"),
        ("A café in town.".encode(), "latin-1"),
        ("A café in town.".encode("cp1252"), "utf-8"),
        (PLAIN.encode().decode("cp932", "replace").encode(), "utf-8"),
        (PLAIN.encode()[:-2], "utf-8"),
    ],
)
def test_other_garbled_text_is_refused(tmp_path, data, stated):
    assert "`encoding`" in refusal(write(tmp_path, data), encoding=stated)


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
    text = "A ce\0ll\x1b[0m di\xadvides.\fIt grows \ufffdfast." + "\0" * 5000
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
        ('<?xml version="1.0"?><tmx/>', "XML of a kind"),
        ("<!doctype html><title>404</title>", "HTML page"),
        ('{"id": 1, "text": "A cell."}\n', "format: jsonl"),
        ('[{"text": "A cell."}]', "one JSON value"),
        ("PMID- 1\nOWN - NLM\n", "format: pubmed"),
        ("猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nEOS\n", "format: mecab"),
        ("猫\tネコ\tネコ\t猫\t名詞-普通名詞-一般\t\t\t1\nEOS\n", "format: mecab"),
        ("Cells\tCell\tNNS\tB-NP\tO\n\n", "format: genia"),
        ("# text = Hi\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n\n", "format: conllu"),
        (b"%PDF-1.7\n\xe2\xe3", "pdftotext"),
        (b"PK\x03\x04\x14\0", "Office"),
        (b"{\\rtf1\\ansi", "RTF"),
        (b"\x28\xb5\x2f\xfd\0", "zstd"),
        (b"\x89PNG\r\n", "image"),
        pytest.param(tar_archive(), "unpack", id="tar"),
    ],
)
def test_other_formats_are_refused_with_the_remedy(tmp_path, content, advice, format):
    assert advice in refusal(write(tmp_path, content), format)


def test_xml_without_a_declaration_is_no_text(tmp_path):
    assert "XML" in refusal(write(tmp_path, "<article>\nA cell.\n</article>"))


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
