"""Term bases in TBX, and the tables of a Markdown page, as rows under a header."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lxml import etree

from hubless.errors import InputError
from hubless.formats.wordlists.delimited import Row

XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|martif|tbx)")
MARKDOWN_RULE = re.compile(r"(?m)^\|? *:?-+:? *\| *:?-+:? *(\||$)")

_CONCEPTS = ("{*}termEntry", "{*}conceptEntry")  # of TBX 2 and 3
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DEPRECATED = re.compile("(?i)deprecated|superseded|forbidden|obsolete|not ?recommended")
_STATUS = re.compile("(?i)status|normativeAuthorization")


def tbx_rows(text: str, path: Path) -> list[Row]:
    """A row a concept. Each language has a column of its terms, and one of the deprecated ones."""
    file, concepts = io.BytesIO(text.strip().encode()), []
    try:
        for _, concept in etree.iterparse(file, tag=_CONCEPTS, encoding="utf-8"):
            terms = defaultdict(list)
            for column, term in _terms(concept):
                terms[column].append(term)
            concepts.append({column: "\n".join(lines) for column, lines in terms.items()})
            concept.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: the XML is damaged ({error.msg}); export it again") from None
    if not concepts:
        raise InputError(f"{path}: XML without TBX entries; a memory belongs in a corpus's `paths`")
    header = list(dict.fromkeys(column for concept in concepts for column in concept))
    return [header, *([concept.get(column, "") for column in header] for concept in concepts)]


def _terms(concept: etree._Element) -> Iterator[tuple[str, str]]:
    for section in concept.iterchildren("{*}langSet", "{*}langSec"):
        code = re.split("[-_]", section.get(_XML_LANG) or section.get("lang") or "")[0].lower()
        for term in section.iter("{*}term"):
            notes = (n for n in term.itersiblings("{*}*") if _STATUS.search(n.get("type", n.tag)))
            deprecated = any(_DEPRECATED.search("".join(map(str, n.itertext()))) for n in notes)
            words = "".join(map(str, term.itertext())).split()
            yield f"{code} forbidden" if deprecated else code, " ".join(words)


def markdown_tables(text: str) -> Iterator[tuple[str, list[Row]]]:
    """Each table's rows, with the heading above it."""
    from markdown_it import MarkdownIt

    heading, rows = "", list[Row]()
    for token, following in pairwise(MarkdownIt().enable("table").parse(text)):
        if token.type == "heading_open":
            heading = following.content
        elif token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            parts = (part.content for part in following.children or [])
            rows[-1].append(re.sub(r"<br ?/?>", "\n", "".join(parts)))
        if following.type == "table_close":
            yield heading, rows
            rows = []
