"""Word vectors in word2vec's text and binary formats, GloVe's, or a NumPy array."""

import codecs
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from charset_normalizer import from_bytes

from hubless.errors import InputError
from hubless.formats.source import Source
from hubless.formats.tables import StrPath

HEAD_BYTES = 1 << 18
MAX_DIMENSIONS = 100_000
MAX_LINE_BYTES = 32 * MAX_DIMENSIONS
OLDER_ENCODINGS = ["cp932", "euc_jp"]

_NPY = b"\x93NUMPY"
_REFUSED = {
    re.compile(rb"\x80[\x02-\x05]"): "a pickle (such as gensim's .model or .kv), which could run "
    "code if opened; export it with gensim's `save_word2vec_format`",
    re.compile(rb"\xba\x16\x4f\x2f"): "a fastText model; name its .vec file instead",
}
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(?:\r*\n|\r|\Z)")
_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:nan|inf)", re.IGNORECASE)
_LAYOUT = "each line must be a word and its numbers, parted by spaces or tabs"

Entry = tuple[bytes, bytes]  # a word, and its vector as little-endian float32

logger = logging.getLogger(__name__)


def read_embeddings(path: StrPath) -> tuple[list[str], np.ndarray]:
    """The words and their vectors. An array's rows are named by their numbers, from 0."""
    path = Path(path)
    head, file = _open(path)
    for signature, what in _REFUSED.items():
        if signature.match(head):
            raise InputError(f"{path}: this is {what}")
    words, vectors = _read_array(file, path) if head.startswith(_NPY) else _read(head, file, path)
    if not vectors.size:
        raise InputError(f"{path}: holds no vectors; name a word2vec, GloVe or .npy file")
    finite = np.isfinite(vectors.min(axis=1)) & np.isfinite(vectors.max(axis=1))
    if not finite.all():
        word = words[finite.argmin()]
        raise InputError(f"{path}: the vector of {word!r} holds NaN or infinity; remove it")
    return _without_repeats(words, vectors, path)


def holds_vectors(path: StrPath) -> bool:
    """Whether the file starts like a vector file of any kind, rather than like a list of words."""
    head, _ = _open(Path(path))
    if head.startswith(_NPY) or any(start.match(head) for start in [_HEADER, *_REFUSED]):
        return True
    lines = _first_lines(head)
    return 2 * sum(_trailing_numbers(line) >= 2 for line in lines) > len(lines)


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


class _ChunkStream(io.RawIOBase):
    """A file object over pieces of bytes."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self.chunks, self.rest = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.rest = self.rest or memoryview(next(self.chunks, b""))
        size = min(len(buffer), len(self.rest))
        buffer[:size], self.rest = self.rest[:size], self.rest[size:]
        return size


def _open(path: Path) -> tuple[bytes, io.BufferedReader]:
    """The start of the file and all of it: decompressed, and in UTF-8 if it has a BOM."""
    file = io.BufferedReader(_ChunkStream(Source(path).read_bytes()))
    head = file.read(HEAD_BYTES)
    chunks: Iterator[bytes] = chain([head.removeprefix(codecs.BOM_UTF8)], iter(file.read1, b""))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        chunks = map(str.encode, codecs.iterdecode(chunks, "utf-16", "replace"))
    head = next(chunks, b"")
    return head, io.BufferedReader(_ChunkStream(chain([head], chunks)), HEAD_BYTES)


def _read_array(file: io.BufferedReader, path: Path) -> tuple[list[str], np.ndarray]:
    remedy = "save a 2-D array of floats, a vector a row, with numpy.save"
    try:
        vectors = np.lib.format.read_array(_ChunkStream(iter(file.read1, b"")), allow_pickle=False)
    except (ValueError, MemoryError) as error:
        cause = "holds pickled objects" if "pickle" in str(error) else "is cut short or damaged"
        raise InputError(f"{path}: the array {cause}; {remedy}") from None
    if vectors.ndim != 2 or vectors.dtype.kind not in "biuf" or not vectors.size:
        raise InputError(
            f"{path}: the array has shape {vectors.shape} of {vectors.dtype}; {remedy}"
        )
    dtype = np.promote_types(vectors.dtype, np.float32)
    return list(map(str, range(len(vectors)))), vectors.astype(dtype, copy=False)


def _read(head: bytes, file: io.BufferedReader, path: Path) -> tuple[list[str], np.ndarray]:
    header = _HEADER.match(head)
    skipped = file.read(header.end() if header else 0)
    lines = _first_lines(head[len(skipped) :])
    widths = [_trailing_numbers(line) for line in lines]
    count, width = map(int, header.groups()) if header else (0, widths[0] if widths else 1)
    if not 0 < width <= MAX_DIMENSIONS:
        raise InputError(
            f"{path}: the first line is neither a header (the numbers of words and of dimensions, "
            f"at most {MAX_DIMENSIONS:,}) nor a vector; {_LAYOUT}"
        )
    if header and max(widths, default=0) < min(width, 2):
        entries = _binary_entries(file, width, path)
    else:
        entries = _text_entries(file, width, path, first_line=len(skipped.splitlines()) + 1)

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
    if keys and all(map(_NUMBER.fullmatch, keys)) and any(b"." in key for key in keys):
        raise InputError(f"{path}: holds numbers but no words; save such a matrix with numpy.save")
    return _decode(keys), np.frombuffer(data, "<f4").reshape(-1, width)


def _first_lines(head: bytes) -> list[bytes]:
    return [line for line in head.splitlines() if line.strip()][:5]


def _trailing_numbers(line: bytes) -> int:
    """How many numbers end the line, after at least one field for the word."""
    fields = line.split()[:0:-1]
    return next((n for n, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _text_entries(
    file: io.BufferedReader, width: int, path: Path, first_line: int
) -> Iterator[Entry]:
    text = io.TextIOWrapper(file, "latin-1")  # only to find line ends of any kind
    lines = iter(lambda: text.readline(MAX_LINE_BYTES).encode("latin-1"), b"")
    for number, line in enumerate(lines, first_line):
        if line.isspace():
            continue
        word, *numbers = line.strip().rsplit(None, width)  # GloVe has words that hold spaces
        try:
            if len(numbers) < width or _trailing_numbers(word):
                raise ValueError
            with np.errstate(over="ignore"):
                vector = np.array(list(map(float, numbers)), dtype="<f4")
        except ValueError:
            raise InputError(
                f"{path}, line {number}: expected {width} numbers after the word, but found "
                f"{_trailing_numbers(line)} at the line's end; {_LAYOUT}"
            ) from None
        yield word, vector.tobytes()


def _binary_entries(file: io.BufferedReader, width: int, path: Path) -> Iterator[Entry]:
    entry = re.compile(rb"\n?([^ \n\0]{1,4096}) (.{%d})" % (4 * width), re.DOTALL)
    data, done = b"", 0
    while len(data) < MAX_LINE_BYTES and (chunk := file.read(HEAD_BYTES)):
        data, position = data + chunk, 0
        while match := entry.match(data, position):
            position, done = match.end(), done + 1
            yield match[1], match[2]
        data = data[position:]
    if data.strip():
        raise InputError(
            f"{path}, vector {done + 1:,}: cut short, or not word2vec's binary format with {width} "
            f"dimensions; download it again (if it is text, {_LAYOUT})"
        )


def _decode(keys: list[bytes]) -> list[str]:
    """word2vec cuts long words inside a character, so stray bytes are shown, not refused."""
    try:
        return [key.decode() for key in keys]
    except UnicodeDecodeError:
        match = from_bytes(b"\n".join(keys), cp_isolation=OLDER_ENCODINGS, threshold=1).best()
        return [
            key.decode(match.encoding if match else "utf-8", "backslashreplace") for key in keys
        ]


def _without_repeats(
    words: list[str], vectors: np.ndarray, path: Path
) -> tuple[list[str], np.ndarray]:
    first_rows: dict[str, int] = {}
    repeats = [word for row, word in enumerate(words) if first_rows.setdefault(word, row) != row]
    if not repeats:
        return words, vectors
    logger.warning(
        f"{path}: left out {len(repeats):,} later vectors of repeated words, such as {repeats[0]!r}"
    )
    return list(first_rows), vectors[list(first_rows.values())]
