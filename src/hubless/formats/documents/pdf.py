"""PDF files that hold text: without running heads, contents and code, and with lines rejoined."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.documents.wrapping import TypesetUnwrapper
from hubless.formats.source import LONGEST_RECORD, Source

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
    pages = _without_running_heads(_pages(source))
    lines = [line for page in pages for line in page if not _LEADER.search(line)]
    if not any(character.isalpha() for line in lines for character in line):
        raise source.error("no text, as in a scan; run OCR on it first")
    if empty := pages.count([]):
        source.skipped["pages without text"] += empty
    unwrapper = TypesetUnwrapper(source.reading.spaced)
    unwrapper.study(lines)
    text = "\n".join(unwrapper.paragraphs(lines))
    return cut_document(_SPREAD_LETTERS.sub(lambda run: run[0].replace(" ", ""), text))


def _pages(source: Source) -> list[list[str]]:
    """Each page's lines. Those in a typewriter font are code, unless nearly all are."""
    import pypdfium2

    pages, size = [], 0
    try:
        with pypdfium2.PdfDocument(source.path) as document:
            for page in document:
                pages.append(_lines(page.get_textpage()))
                page.close()
                if (size := size + sum(len(line) for line, _ in pages[-1])) > LONGEST_RECORD:
                    raise source.error(f"past the limit of {LONGEST_RECORD:,} characters; split it")
    except (pypdfium2.PdfiumError, OSError) as error:
        if "password" in str(error):
            raise source.error("locked with a password; save an open copy") from None
        raise source.error(
            "damaged, compressed or no PDF; unpack, download or export it again"
        ) from None
    typed = sum(len(line) for page in pages for line, is_code in page if is_code) > size / 2
    return [[line for line, is_code in page if typed or not is_code] for page in pages]


def _lines(text: Any) -> list[tuple[str, bool]]:
    """Each line, and whether it looks like code."""
    from pypdfium2 import raw

    font = ctypes.create_string_buffer(_FONT_NAME_BYTES)

    def is_typed(place: int) -> bool:
        character = raw.FPDFText_GetCharIndexFromTextIndex(text.raw, place)
        found = raw.FPDFText_GetFontInfo(text.raw, character, font, len(font), None)
        return bool(found and _TYPEWRITER_FONT.search(font.value))

    lines = _LINE.finditer(text.get_text_range())
    return [
        (
            line[0].replace(_LINE_END_HYPHEN, "-"),
            line[0].isascii() and is_typed(line.start()) and is_typed(line.end() - 1),
        )
        for line in lines
    ]


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """A running head stands at the edge of several pages, the same but for its numbers."""
    edges = [
        {line: _PAGE_NUMBER.sub("0", line) for line in page[:EDGE_LINES] + page[-EDGE_LINES:]}
        for page in pages
    ]
    counts = Counter(shape for edge in edges for shape in {*edge.values()})
    numbered, unnumbered = min(LEAST_HEADED_PAGES, len(pages)), LEAST_HEADED_SHARE * len(pages)
    heads = {
        shape
        for shape, count in counts.items()
        if count > 1 and count >= (numbered if "0" in shape else max(numbered, unnumbered))
    }
    return [
        [line for line in page if edge.get(line) not in heads] or page
        for page, edge in zip(pages, edges, strict=True)
    ]
