"""One file as a stream of bytes or of text, in pieces of bounded size."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BufferedReader, IncrementalNewlineDecoder
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from hubless.errors import InputError
from hubless.progress import Progress

CHUNK_BYTES = 1 << 18
LONGEST_RECORD = 20_000_000  # characters of what is held whole: a page, a line, an XML record
MOST_CHAOS = 1.5  # by charset-normalizer's measure; its default refuses much technical Japanese
CLEAR_LEAD = 0.05  # of the best encoding's score over any other's

_DECLARATION = re.compile(  # in XML, HTML or gettext
    rb"""(?si).{,2048}?(?:<\?xml[^>]*encoding|(?:<meta|"Content-Type:)[^>\n]*charset)"""
    rb""" ?= ?["']?(?!utf)([\w-]+)"""
)
_ISO_2022_SHIFT = re.compile(rb"\x1b\$")
_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")


class Reading(NamedTuple):
    """What a corpus's config and its language tell the readers."""

    format: str = "auto"
    language: str = "en"  # which side of a memory to take
    spaced: bool = True  # whether the language puts spaces between words
    encoding: str | None = None
    encodings: Sequence[str] = ("utf_8", "utf_16")  # to choose from, if `encoding` is unset
    fields: Sequence[str] = ()
    years: Sequence[int] = ()


@dataclass
class Source:
    path: Path
    reading: Reading = field(default_factory=Reading)
    skipped: Counter[str] = field(default_factory=Counter)  # what was left out, by reason

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self.path}{f', line {line}' if line else ''}: {problem}")

    def read_bytes(self) -> Iterator[bytes]:
        """The file's content, decompressed."""
        try:
            with self.path.open("rb") as file:
                progress = Progress(f"Reading {self.path.name}", self.path.stat().st_size, "B")
                for chunk in filter(None, _decompress(file)):
                    progress.advance(file.tell() - progress.done)
                    yield chunk
        except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
            if isinstance(error, OSError) and error.strerror:
                raise self.error(f"cannot be read ({error.strerror})") from None
            fault = "truncated" if isinstance(error, EOFError) else f"damaged ({error})"
            raise self.error(f"the compressed file is {fault}; download or copy it again") from None

    @cached_property
    def _stream(self) -> Iterator[bytes]:
        return self.read_bytes()

    @cached_property
    def start(self) -> bytes:
        """The first bytes, which tell the format and the encoding."""
        return next(self._stream, b"")

    @cached_property
    def codec(self) -> str | None:
        """That of a byte order mark, else the stated one, else the detected one."""
        marked, _ = identify_sig_or_bom(self.start)
        if marked:
            return marked.replace("utf_8", "utf_8_sig")
        name = self.reading.encoding or detect_encoding(self.start, self.reading.encodings)
        return name and find_codec(name)

    def read_text(self) -> Iterator[str]:
        """The file's text, with "\\n" for every line end. It can be read once."""
        remedy = "save it as UTF-8, or for a corpus set `encoding` (such as shift_jis or cp1252)"
        if not self.codec:
            raise self.error(f"the encoding is not clear; {remedy}")
        decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.codec)(), True)
        line = 1
        try:
            for chunk in chain([self.start], self._stream):
                yield (text := decoder.decode(chunk))
                line += text.count("\n")
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(error.encoding, "ignore").count("\n")
            raise self.error(f"not valid {self.codec}; {remedy}", line) from None

    def whole_text(self, longest: int = LONGEST_RECORD) -> str:
        chunks, length = [], 0
        for chunk in self.read_text():
            if (length := length + len(chunk)) > longest:
                raise self.error(f"past the limit of {longest:,} characters; split it")
            chunks.append(chunk)
        return "".join(chunks)

    def read_lines(self) -> Iterator[str]:
        """Whole lines, each with its end."""
        rest, number = "", 1
        for chunk in self.read_text():
            *lines, rest = (rest + chunk).split("\n")
            yield from (line + "\n" for line in lines)
            number += len(lines)
            if len(rest) > LONGEST_RECORD:
                limit = f"past the limit of {LONGEST_RECORD:,} characters a line; split it"
                raise self.error(limit, number)
        yield rest


def detect_encoding(start: bytes, encodings: Sequence[str]) -> str | None:
    """The one that the file declares, or the clear match among `encodings`."""
    if _is_utf8(start):
        return "utf_8"
    if declared := _DECLARATION.match(start):
        with suppress(InputError):  # such as `CHARSET` in a template
            return find_codec(declared[1].decode())
    if b"\0" in start:
        encodings = [*encodings, "utf_16_le", "utf_16_be"]
    else:  # The library samples what it is given, so it gets only whole lines that tell something.
        lines = start.splitlines(keepends=True)[: -1 if len(start) >= CHUNK_BYTES else None]
        start = b"".join(line for line in lines if not line.isascii() or b"\x1b" in line) or start
    # Its own order goes by chaos first, and takes ’s for a kanji and EUC-JP for half-width kana.
    scores = {
        match.encoding: match.coherence + match.multi_byte_usage - match.chaos
        for match in from_bytes(start, cp_isolation=[*encodings], threshold=MOST_CHAOS)
    }
    best = [name for name, score in scores.items() if score + CLEAR_LEAD > max(scores.values())]
    return best[0] if len(best) == 1 else None


def _is_utf8(start: bytes) -> bool:
    """Other text is hardly ever valid UTF-8, but for UTF-16 and ISO-2022, which hold controls."""
    try:
        codecs.utf_8_decode(start, "strict", False)
    except UnicodeDecodeError:
        return False
    if b"\0" in start and start.count(b"\n\0") + start.count(b"\0\n") >= start.count(b"\n"):
        return False
    return not _ISO_2022_SHIFT.search(start)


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
    file: BufferedReader, new_stream: Callable[[], bz2.BZ2Decompressor | lzma.LZMADecompressor]
) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` take a damaged later stream for the end of the file."""
    while first := file.read(1):
        if first == b"\0":  # padding
            continue
        stream = new_stream()
        stream.decompress(first)
        while not stream.eof:
            if stream.needs_input and not file.peek(1):
                raise EOFError
            data = file.read(CHUNK_BYTES) if stream.needs_input else b""
            yield stream.decompress(data, CHUNK_BYTES)
        file.seek(-len(stream.unused_data), os.SEEK_CUR)
