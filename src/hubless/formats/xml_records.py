"""Stream the records of a large XML file, without its DTD and without expanding entities."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from lxml import etree

from hubless.formats.source import LONGEST_RECORD, Source

Element = Any  # lxml's stubs leave out most of what is used here
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# Controls that XML forbids, and tools write all the same.
_FORBIDDEN = bytes({*range(32)} - {*b"\t\n\v\f\r"})
_PAGE_BREAKS_TO_SPACES = bytes.maketrans(b"\v\f", b"  ")


def read_records(
    source: Source, tags: Sequence[str], chunks: Iterable[str] | None = None
) -> Iterator[Element]:
    """Each element with one of `tags`, in any namespace. It is emptied once it has been used."""
    parser: Any = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags],
        encoding="utf-8",
        load_dtd=False,
        no_network=True,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    tail, pending, ended = "", 0, False
    try:
        for chunk in chunks or source.read_text():
            if not tail:
                chunk = chunk.lstrip()
            if "<!ENTITY" in tail + chunk:
                raise source.error(
                    "XML entities are not expanded; remove the <!ENTITY> "
                    "declarations and write their text out"
                )
            tail, pending = (tail + chunk[-8:])[-8:], pending + len(chunk)
            if pending > LONGEST_RECORD:
                raise source.error(
                    f"no <{tags[0]}> ends within {LONGEST_RECORD:,} characters, "
                    "the limit for one record; check the file and its `format`"
                )
            parser.feed(chunk.encode().translate(_PAGE_BREAKS_TO_SPACES, _FORBIDDEN))
            for entry in parser.feed_error_log.filter_from_fatals():  # an undefined entity
                raise SyntaxError(f"{entry.message}, line {entry.line}")
            for _, element in parser.read_events():
                yield element
                pending = 0
                element.clear()
                while element.getparent() is not None and element.getprevious() is not None:
                    del element.getparent()[0]
        ended = True
        parser.close()
    except SyntaxError as error:
        fault = "truncated or damaged" if ended else "damaged or past a size limit"
        raise source.error(
            f"the XML is {fault} ({' '.join(error.msg.split())}); download or export it again"
        ) from None


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def language_of(element: Element) -> str:
    return language_code(element.get(_XML_LANG) or element.get("lang"))


@cache
def language_code(tag: str | None) -> str:
    """Without its region: `en` for EN-us."""
    return re.split("[-_]", (tag or "").lower())[0]
