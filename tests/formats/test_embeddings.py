import bz2
import gzip
import io
import lzma
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

from hubless.errors import InputError
from hubless.formats.embeddings import is_vector_file, read_embeddings, write_word2vec

WORDS = ["the", "2010", "nan", "#", "細胞", "幹\u3000細胞", "New\xa0York", "\x85"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 3)).astype(np.float32)
HEADER = f"{len(WORDS)} 3\n"
GLOVE = "".join(f"{w} {' '.join(map(str, v))}\n" for w, v in zip(WORDS, VECTORS, strict=True))


def binary(after_each):
    pairs = zip(WORDS, VECTORS, strict=True)
    return HEADER.encode() + b"".join(f"{w} ".encode() + v.tobytes() + after_each for w, v in pairs)


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "vectors"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_embeddings(path)

    return read


FORMS = {
    "GloVe": GLOVE,
    "word2vec text": HEADER + GLOVE,
    "trailing spaces": (HEADER + GLOVE).replace("\n", " \n"),
    "tabs": (HEADER + GLOVE).replace(" ", "\t"),
    "Windows": "\ufeff" + (HEADER + GLOVE).replace("\n", "\r\n"),
    "old Mac": (HEADER + GLOVE).replace("\n", "\r"),
    "empty rows": "\n" + (HEADER + GLOVE).replace("\n", "\n\n"),
    "no last newline": GLOVE.rstrip("\n"),
    "UTF-16": (HEADER + GLOVE).encode("utf-16"),
    "binary": binary(b"\n"),
    "binary without newlines": binary(b""),
    "gzip": gzip.compress(binary(b"\n")),
    "bzip2": bz2.compress(GLOVE.encode()),
    "xz": lzma.compress(GLOVE.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(read, form, tmp_path):
    words, vectors = read(FORMS[form])
    assert words == WORDS
    assert vectors.dtype == np.float32
    assert np.array_equal(vectors, VECTORS)
    assert is_vector_file(tmp_path / "vectors")


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_older_japanese_encodings(read, encoding):
    words = ["細胞", "たんぱく質", "ウイルス", "遺伝子", "研究する"]
    assert read("".join(f"{word} 1 2\n" for word in words).encode(encoding))[0] == words


def test_a_word_cut_inside_a_character_spoils_no_other(read):
    assert read("細胞 1 2\n".encode() + "遺伝".encode()[:-1] + b" 3 4\n")[0] == [
        "細胞",
        r"遺\xe4\xbc",
    ]


def test_a_text_word_may_hold_spaces(read):
    assert read(". . . 1 2\nat a@b.org 3 4\n")[0] == [". . .", "at a@b.org"]


def test_repeats_and_a_low_header_are_reported(read, caplog):
    words, vectors = read("2 2\na 1 2\nb 3 4\na 5 6\n")
    assert (words, vectors.tolist()) == (["a", "b"], [[1, 2], [3, 4]])
    assert "such as 'a'" in caplog.text
    assert "header says 2" in caplog.text


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_array_keeps_its_precision(read, pack):
    array = np.asfortranarray([[0.1, 0.2], [0.3, 0.4]])
    words, vectors = read(pack(npy(array)))
    assert words == ["0", "1"]
    assert np.array_equal(vectors, array)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        ("0 5\n", "holds no vectors"),
        ("3 2\na 1 2\n", "after 1 of the 3"),
        ("999999999999 2\na 1 2\n", "after 1 of the 999,999,999,999"),
        ("1 99999999999\na 1 2\n", "at most 100,000"),
        (binary(b"\n")[:-5], "vector 8: cut short"),
        (gzip.compress(binary(b"\n"))[:-20], "truncated"),
        ("2 2\na 1 2\n\nb 3\n", "line 4: expected 2 numbers"),
        ("2 2\na 1 2 3\nb 4 5 6\n", "line 2: expected 2 numbers after the word, but found 3"),
        ("a 1 2\nb 3 x\n", "line 2"),
        ("a 1 2\nb nan 1\n", "'b' holds NaN"),
        ("a 1 2\nb 1e99 1\n", "'b' holds NaN or infinity"),
        ("a,1,2\n", "parted by spaces or tabs"),
        ("0.5 1 2\n0.7 3 4\n", "no words"),
        (pickle.dumps({}), "save_word2vec_format"),
        (gzip.compress(pickle.dumps({})), "save_word2vec_format"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", "fastText"),
        (npy(np.array([[{}]])), "pickled objects"),
        (npy(VECTORS)[:-1], "cut short"),
        (npy(VECTORS[0]), r"shape \(3,\)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_bad_files_get_one_line_that_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=rf"^\S+vectors[:,] .*{message}.*\Z"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.bin"):
        read_embeddings(tmp_path / "absent.bin")


@pytest.mark.parametrize("text", ["cell\nstem cell\n", "2010\nwindows 7\n", "cell\t12\ngene\t7\n"])
def test_a_word_list_is_no_vector_file(tmp_path, text):
    (tmp_path / "words").write_text(text)
    assert not is_vector_file(tmp_path / "words")


@pytest.mark.parametrize("as_binary", [False, True])
def test_reads_what_gensim_writes(tmp_path, as_binary):
    keyed = KeyedVectors(50)
    keyed.add_vectors([f"語{n}" for n in range(1500)], np.random.default_rng(0).random((1500, 50)))
    keyed.save_word2vec_format(str(tmp_path / "vectors"), binary=as_binary)
    words, vectors = read_embeddings(tmp_path / "vectors")
    assert words == keyed.index_to_key
    assert np.array_equal(vectors, keyed.vectors)


def test_gensim_reads_what_is_written_and_keys_stay_distinct(tmp_path):
    write_word2vec(tmp_path / "out.bin", ["stem cell", "a b", "a_b", "幹\u3000細胞"], VECTORS[:4])
    keyed = KeyedVectors.load_word2vec_format(str(tmp_path / "out.bin"), binary=True)
    assert keyed.index_to_key == ["stem_cell", "a_b_", "a_b", "幹\u3000細胞"]
    assert np.array_equal(keyed.vectors, VECTORS[:4])
