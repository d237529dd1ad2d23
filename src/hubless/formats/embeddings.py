"""Word vectors in word2vec's text and binary formats, GloVe's, or a NumPy array."""

import codecs
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes

from hubless.errors import InputError
from hubless.formats.source import Source
from hubless.formats.tables import StrPath

MAX_DIMENSIONS = 100_000
MAX_ENTRY_BYTES = 32 * MAX_DIMENSIONS
OLDER_ENCODINGS = ["cp932", "euc_jp"]

_NPY = b"\x93NUMPY"
_MODEL = re.compile(rb"\x80[\x02-\x05]|\xba\x16\x4f\x2f")  # a pickle, or fastText's
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(?:\r*\n|\r|\Z)")
_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:nan|inf)", re.IGNORECASE)
_LINE = re.compile(rb"([^\r\n]*+)(?:\r?\n|\r(?=.))", re.DOTALL)
_LAYOUT = f"give a word and at most {MAX_DIMENSIONS:,} numbers a line, parted by spaces or tabs"

Entries = Iterator[tuple[bytes, bytes]]  # a word, and its vector as little-endian float32

logger = logging.getLogger(__name__)


def read_embeddings(path: StrPath) -> tuple[list[str], np.ndarray]:
    """The words and their vectors. An array's rows are named by their numbers, from 0."""
    head, rest = _read_chunks(path)
    if _MODEL.match(head):
        raise InputError(
            f"{path}: a model's own file, which could run code if opened; export it with gensim's "
            "`save_word2vec_format`, or name fastText's .vec file"
        )
    read = _read_array if head.startswith(_NPY) else _read_words
    words, vectors = read(path, head, rest)
    if not vectors.size:
        raise InputError(f"{path}: holds no vectors; name a word2vec, GloVe or .npy file")
    finite = np.isfinite(vectors.min(axis=1)) & np.isfinite(vectors.max(axis=1))
    if not finite.all():
        word = words[finite.argmin()]
        raise InputError(f"{path}: the vector of {word!r} holds NaN or infinity; remove it")
    first_rows: dict[str, int] = {}
    if repeats := [w for row, w in enumerate(words) if first_rows.setdefault(w, row) != row]:
        logger.warning(f"{path}: left out {len(repeats):,} repeated words, such as {repeats[0]!r}")
        vectors = vectors[list(first_rows.values())]
    return list(first_rows), vectors


def is_vector_file(path: StrPath) -> bool:
    """Whether the file starts like a vector file of any kind, rather than like a list of words."""
    head, _ = _read_chunks(path)
    widths = _first_widths(head)
    marked = head.startswith(_NPY) or _HEADER.match(head) or _MODEL.match(head)
    return bool(marked) or 2 * sum(width > 1 for width in widths) > len(widths)


def write_word2vec(path: StrPath, words: Sequence[str], vectors: np.ndarray) -> None:
    """Write word2vec's binary format. It ends a word at a space, so a space is written as `_`.

    If another word is already spelled that way, more `_` are appended until the key is unique.
    """
    taken = set(words)
    with Path(path).open("wb") as file:
        file.write(f"{len(words)} {vectors.shape[1]}\n".encode())
        for word, vector in zip(words, vectors, strict=True):
            key = re.sub(r"\s", "_", word, flags=re.ASCII)
            while key != word and key in taken:
                key += "_"
            taken.add(key)
            file.write(key.encode() + b" " + vector.astype("<f4").tobytes() + b"\n")


def _read_chunks(path: StrPath) -> tuple[bytes, Iterator[bytes]]:
    """The start of the file and the rest: decompressed, and in UTF-8 if it has a BOM."""
    chunks = Source(Path(path)).read_bytes()
    head = next(chunks, b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        chunks = map(str.encode, codecs.iterdecode(chain([head], chunks), "utf-16", "replace"))
        head = next(chunks, b"")
    return head.removeprefix(codecs.BOM_UTF8), chunks


def _read_array(path: StrPath, head: bytes, rest: Iterator[bytes]) -> tuple[list[str], np.ndarray]:
    remedy = "save a 2-D array of floats, a vector a row, with numpy.save"
    try:
        array = np.load(io.BytesIO(b"".join([head, *rest])), allow_pickle=False)
    except (ValueError, MemoryError):
        raise InputError(f"{path}: cut short, or holds pickled objects; {remedy}") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.size:
        raise InputError(f"{path}: the array has shape {array.shape} of {array.dtype}; {remedy}")
    dtype = np.promote_types(array.dtype, np.float32)
    return list(map(str, range(len(array)))), array.astype(dtype, copy=False)


def _read_words(path: StrPath, head: bytes, rest: Iterator[bytes]) -> tuple[list[str], np.ndarray]:
    header = _HEADER.match(head)
    start = header.end() if header else 0
    widths = _first_widths(head[start:])
    count, width = map(int, header.groups()) if header else (0, next(iter(widths), 1))
    if not 0 < width <= MAX_DIMENSIONS:
        raise InputError(f"{path}: the first line is neither a header nor a vector; {_LAYOUT}")
    chunks = chain([head[start:]], rest)
    if header and max(widths, default=0) < min(width, 2):
        entries = _binary_entries(path, chunks, width)
    else:
        entries = _text_entries(path, chunks, width, len(head[:start].splitlines()) + 1)

    keys, data = [], bytearray()
    for key, vector in entries:
        keys.append(key)
        data += vector
    if len(keys) < count:
        raise InputError(
            f"{path}: ends after {len(keys):,} of the {count:,} vectors that its header promises; "
            "download it again, or correct the header"
        )
    if header and len(keys) > count:
        logger.warning(f"{path}: read all {len(keys):,} vectors, though the header says {count:,}")
    if all(map(_NUMBER.fullmatch, keys)) and any(b"." in key for key in keys):
        raise InputError(f"{path}: holds numbers but no words; save such a matrix with numpy.save")
    return _decode(keys), np.frombuffer(data, "<f4").reshape(-1, width)


def _matches(
    path: StrPath, entry: re.Pattern[bytes], chunks: Iterable[bytes]
) -> Iterator[re.Match[bytes]]:
    """The entries that follow each other to the end of the chunks."""
    data, done = b"", 0
    for chunk in chunks:
        data, position = data + chunk, 0
        while match := entry.match(data, position):
            position, done = match.end(), done + 1
            yield match
        if len(data := data[position:]) > MAX_ENTRY_BYTES:
            break
    if data.strip():
        remedy = f"download it again, or {_LAYOUT}"
        raise InputError(f"{path}, vector {done + 1:,}: cut short or damaged; {remedy}")


def _binary_entries(path: StrPath, chunks: Iterable[bytes], width: int) -> Entries:
    entry = re.compile(rb"\n?([^ \n\0]{1,4096}) (.{%d})" % (4 * width), re.DOTALL)
    return ((match[1], match[2]) for match in _matches(path, entry, chunks))


def _text_entries(path: StrPath, chunks: Iterable[bytes], width: int, first_line: int) -> Entries:
    lines = (match[1].strip() for match in _matches(path, _LINE, chain(chunks, [b"\n"])))
    for number, line in enumerate(lines, first_line):
        if not line:
            continue
        word, *numbers = line.rsplit(None, width)  # GloVe has words that hold spaces
        try:
            if len(numbers) < width or _trailing_numbers(word):
                raise ValueError
            with np.errstate(over="ignore"):
                vector = np.array(list(map(float, numbers)), dtype="<f4")
        except ValueError:
            found = _trailing_numbers(line)
            problem = f"expected {width} numbers after the word, but found {found}"
            raise InputError(f"{path}, line {number}: {problem}; {_LAYOUT}") from None
        yield word, vector.tobytes()


def _first_widths(head: bytes) -> list[int]:
    lines = [line for line in head.splitlines() if line.strip()]
    return list(map(_trailing_numbers, lines[:5]))


def _trailing_numbers(line: bytes) -> int:
    """How many numbers end the line, after at least one field for the word."""
    fields = line.split()[:0:-1]
    return next((n for n, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _decode(keys: list[bytes]) -> list[str]:
    """word2vec cuts long words inside a character, so stray bytes are shown, not refused."""
    try:
        return [key.decode() for key in keys]
    except UnicodeDecodeError:
        match = from_bytes(b"\n".join(keys), cp_isolation=OLDER_ENCODINGS, threshold=1).best()
        encoding = match.encoding if match else "utf-8"
        return [key.decode(encoding, "backslashreplace") for key in keys]
