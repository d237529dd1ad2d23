"""PDF files that hold text: without running heads, contents and code, and with lines rejoined."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from hubless.errors import InputError
from hubless.formats.capped import read_capped
from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.documents.wrapping import TypesetUnwrapper
from hubless.formats.source import Source

EDGE_LINES = 2  # at the top and at the bottom of a page, where running heads stand
LEAST_HEADED_PAGES = 3
LEAST_HEADED_SHARE = 1 / 3  # for a head without a number, which may be a table's header
_PAGE_NUMBER = re.compile(r"\d+|\b[ivxl]+\b")
_LEADER = re.compile(r"[.．·・…](?: ?[.．·・…]){5}")  # from an entry of the contents to its page
_SPREAD_LETTERS = re.compile(r"(?:[ぁ-鿿] ){4,}")  # of a justified line
_TYPEWRITER_FONT = re.compile(rb"Mono(?!type)|Courier|Consolas|Menlo|CMTT")
_LINE_END_HYPHEN = "\ufffe"  # PDFium's sign for a hyphen and the line end after it
_LINE = re.compile(r"\S(?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_FONT_NAME_BYTES = 256


def read_pdf(source: Source) -> Iterator[Passage]:
    pages = _without_running_heads(read_capped(_pages, source.path))
    lines = [line for page in pages for line in page if not _LEADER.search(line)]
    if not any(character.isalpha() for line in lines for character in line):
        raise source.error("no text, as in a scan; run OCR on it first")
    if empty := pages.count([]):
        source.skipped["pages without text"] += empty
    text = "\n".join(TypesetUnwrapper(lines, source.reading.spaced).paragraphs(lines))
    return cut_document(_SPREAD_LETTERS.sub(lambda run: run[0].replace(" ", ""), text))


def _pages(path: Path) -> list[list[str]]:
    """Each page's lines. Those in a typewriter font are code, unless nearly all are."""
    pages = []
    try:
        for page in pypdfium2.PdfDocument(path):
            pages.append(list(_lines(page.get_textpage())))
            page.close()
    except (pypdfium2.PdfiumError, OSError) as error:
        cause = "locked with a password" if "password" in str(error) else "damaged, or no PDF"
        raise InputError(f"{path}: {cause}; save an open copy") from None
    size = sum(len(line) for page in pages for line, _ in page)
    typed = sum(len(line) for page in pages for line, is_code in page if is_code) > size / 2
    return [[line for line, is_code in page if typed or not is_code] for page in pages]


def _lines(text: pypdfium2.PdfTextPage) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it looks like code."""
    font = ctypes.create_string_buffer(_FONT_NAME_BYTES)

    def is_typed(place: int) -> bool:
        character = raw.FPDFText_GetCharIndexFromTextIndex(text.raw, place)
        found = raw.FPDFText_GetFontInfo(text.raw, character, font, len(font), None)
        return bool(found and _TYPEWRITER_FONT.search(font.value))

    for line in _LINE.finditer(text.get_text_range()):
        is_code = line[0].isascii() and is_typed(line.start()) and is_typed(line.end() - 1)
        yield line[0].replace(_LINE_END_HYPHEN, "-"), is_code


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """A running head stands at the edge of several pages, the same but for its numbers."""
    edges = [
        {line: _PAGE_NUMBER.sub("0", line) for line in page[:EDGE_LINES] + page[-EDGE_LINES:]}
        for page in pages
    ]
    counts = Counter(shape for edge in edges for shape in {*edge.values()})
    numbered = max(2, min(LEAST_HEADED_PAGES, len(pages)))
    unnumbered = max(numbered, LEAST_HEADED_SHARE * len(pages))
    heads = {
        shape for shape in counts if counts[shape] >= (numbered if "0" in shape else unnumbered)
    }
    return [
        [line for line in page if edge.get(line) not in heads] or page
        for page, edge in zip(pages, edges, strict=True)
    ]
