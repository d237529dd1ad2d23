"""One corpus file as a stream of bytes or of text, in pieces of bounded size."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BufferedReader, IncrementalNewlineDecoder
from pathlib import Path

from hubless.errors import InputError
from hubless.formats.documents.characters import clean, is_garbled
from hubless.formats.documents.signatures import refuse_binary
from hubless.progress import Progress

CHUNK_BYTES = 1 << 18
LONGEST_RECORD = 20_000_000  # characters of a JSON line or an XML record, which are held whole

_BOMS = {  # UTF-32's little-endian mark starts with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")


@dataclass
class Source:
    path: Path
    encoding: str = "utf-8"
    skipped: Counter[str] = field(default_factory=Counter)
    progress: Progress | None = None

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path}, line {line}: {problem}")

    def read_bytes(self) -> Iterator[bytes]:
        """The file's content, decompressed."""
        try:
            with self.path.open("rb") as file:
                position = 0
                for chunk in filter(None, _decompress(file)):
                    if not position:
                        refuse_binary(self.path, chunk)
                    if self.progress:
                        self.progress.advance(file.tell() - position)
                    position = file.tell()
                    yield chunk
        except EOFError:
            raise InputError(
                f"{self.path}: the compressed file is truncated, as after an interrupted download; "
                "download or copy it again"
            ) from None
        except (OSError, zlib.error, lzma.LZMAError) as error:
            if isinstance(error, OSError) and error.strerror:
                raise InputError(f"{self.path}: cannot be read ({error.strerror})") from None
            raise InputError(
                f"{self.path}: the compressed file is damaged ({error}); download or copy it again"
            ) from None

    def read_text(self) -> Iterator[str]:
        """The file's text, with "\\n" for every line end and without control characters."""
        chunks = self.read_bytes()
        chunk = next(chunks, b"")
        codec = _marked_encoding(chunk) or find_codec(self.encoding or "utf-8")
        decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
        line = 1
        while True:
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object[: error.start].decode(error.encoding, "ignore").count("\n")
                raise self._encoding_error(line, f"not valid {codec}") from None
            if is_garbled(text, chunk, codec):
                raise self._encoding_error(line, f"the text comes out garbled as {codec}")
            yield clean(text, self.skipped)
            if not chunk:
                return
            line += text.count("\n")
            chunk = next(chunks, b"")

    def split_lines(self, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Whole lines with their numbers."""
        number, length = 1, 0
        pieces: list[str] = []
        for chunk in chunks:
            *ends, rest = chunk.split("\n")
            for end in ends:
                yield number, "".join([*pieces, end])
                number, length, pieces = number + 1, 0, []
            pieces.append(rest)
            if (length := length + len(rest)) > LONGEST_RECORD:
                raise self.error(
                    number, f"past the limit of {LONGEST_RECORD:,} characters a line; split it"
                )
        yield number, "".join(pieces)

    def _encoding_error(self, line: int, problem: str) -> InputError:
        return self.error(
            line,
            f"{problem}; set the corpus's `encoding` to the file's own (such as utf-8, shift_jis, "
            "euc-jp, iso-2022-jp, utf-16-le or cp1252), or save the file as UTF-8",
        )


def detect_encoding(start: bytes, encodings: Sequence[str]) -> str | None:
    """The codec of a file that starts so: its byte order mark's, or the best of `encodings`."""
    if marked := _marked_encoding(start):
        return marked
    if _is_utf8(start):
        return "utf_8"
    from charset_normalizer import from_bytes

    if b"\0" not in start:  # in all but UTF-16, a line's end cuts no character in two
        start = start[: start.rfind(b"\n") + 1] if len(start) >= CHUNK_BYTES else start
    names = [*encodings, *(["utf_16_le", "utf_16_be"] if b"\0" in start else [])]
    best = from_bytes(start, cp_isolation=names).best()
    return best.encoding if best else None


def _marked_encoding(start: bytes) -> str | None:
    return next((name for bom, name in _BOMS.items() if start.startswith(bom)), None)


def _is_utf8(start: bytes) -> bool:
    """Other text is hardly ever valid UTF-8, but for UTF-16 and ISO-2022, which hold controls."""
    try:
        codecs.utf_8_decode(start, "strict", False)
    except UnicodeDecodeError:
        return False
    return b"\0" not in start and b"\x1b$" not in start


def find_codec(encoding: str) -> str:
    try:
        name = codecs.lookup({"windows-31j": "cp932"}.get(encoding.lower(), encoding)).name
        "a".encode(name)  # refuses codecs that are not for text, such as zip
    except LookupError:
        raise InputError(
            f"unknown `encoding` {encoding!r}; use a name such as utf-8, shift_jis or euc-jp"
        ) from None
    # Files that go by these names hold their extensions' characters too, such as ① and €.
    return {"shift_jis": "cp932", "euc_jp": "euc_jis_2004", "iso8859-1": "cp1252"}.get(name, name)


def _decompress(file: BufferedReader) -> Iterator[bytes]:
    head = file.peek(10)
    if _BZIP2.match(head):
        return _read_streams(file, bz2.BZ2Decompressor)
    if head.startswith(b"\xfd7zXZ"):
        return _read_streams(file, lzma.LZMADecompressor)
    stream = gzip.GzipFile(fileobj=file) if head.startswith(b"\x1f\x8b") else file
    return iter(partial(stream.read, CHUNK_BYTES), b"")


def _read_streams(
    file: BufferedReader, start: Callable[[], bz2.BZ2Decompressor | lzma.LZMADecompressor]
) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` take a damaged later stream for the end of the file."""
    stream = start()
    while True:
        data = b""
        if stream.eof:
            data = (stream.unused_data + file.read(1)).lstrip(b"\0")
            while not data and file.peek(1):  # streams may be padded with zeros
                data = file.read(CHUNK_BYTES).lstrip(b"\0")
            if not data:
                return
            stream = start()
        elif stream.needs_input and not (data := file.read(CHUNK_BYTES)):
            raise EOFError
        yield stream.decompress(data, CHUNK_BYTES)
