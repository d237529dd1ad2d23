"""Word and PowerPoint files: zip archives of XML."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from lxml import etree

from hubless.formats.capped import check_unpacked
from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.documents.records import read_excel
from hubless.formats.source import CHUNK_BYTES, Source
from hubless.formats.xml_records import Element, read_records

# Page headers and footers, comments and slide masters are no part of the text.
_TEXT_PART = re.compile(
    r"word/(?:document|footnotes|endnotes)\d*\.xml|ppt/(?:slides|notesSlides)/[^/]+\.xml"
    r"|(?:word|ppt)/diagrams/data\d*\.xml"
)
# Ruby, tracked deletions, text that was moved away, and slide numbers.
_UNSEEN = ("{*}rt", "{*}del", "{*}moveFrom", "{*}fld")
_SPACES = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PIECES = [f"{{*}}{tag}" for tag in ("t", *_SPACES)]
_NO_PROSE_STYLE = re.compile(r"TOC\d|.*Code|HTMLPreformatted")


def read_office(source: Source) -> Iterator[Passage]:
    try:
        with zipfile.ZipFile(source.path) as archive:
            parts = [part for part in archive.infolist() if _TEXT_PART.fullmatch(part.filename)]
            if not parts:
                return read_excel(source)
            check_unpacked(source.path, sum(part.file_size for part in parts))
            lines = [
                text
                for part in sorted(parts, key=_place)
                for text in _paragraphs(source, archive.open(part))
            ]
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        raise source.error("damaged, or locked with a password; save an open copy") from None
    return cut_document("\n".join(filter(str.strip, lines)))


def _place(part: zipfile.ZipInfo) -> tuple[bool, int, str]:
    """The text first, then its notes; slide 9 before slide 10."""
    return "notes" in part.filename, len(part.filename), part.filename


def _paragraphs(source: Source, part: IO[bytes]) -> Iterator[str]:
    """Those of tables and text boxes too. A box's come before the paragraph that holds it."""
    chunks = iter(partial(io.TextIOWrapper(part, "utf-8-sig").read, CHUNK_BYTES), "")
    for paragraph in read_records(source, ["p"], chunks):
        if _is_prose(paragraph):
            etree.strip_elements(paragraph, *_UNSEEN)
            yield "".join(
                piece.text or _SPACES.get(piece.tag.rpartition("}")[2], "")
                for piece in paragraph.iter(_PIECES)
            )


def _is_prose(paragraph: Element) -> bool:
    """A text box is written a second time, as a fallback for older programs."""
    styles = (name for style in paragraph.iter("{*}pStyle") for name in style.values())
    repeated = [*paragraph.iterancestors("{*}Fallback", "{*}del")]
    return not repeated and not any(map(_NO_PROSE_STYLE.match, styles))
