"""Term bases in TBX, and the tables of a page, as rows under a header."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hubless.formats.documents.pages import parse_html
from hubless.formats.documents.prose import one_line
from hubless.formats.source import Source
from hubless.formats.wordlists.delimited import Row
from hubless.formats.xml_records import Element, language_of, read_records, text_of

_DEPRECATED = re.compile("(?i)deprecated|superseded|forbidden|obsolete|not ?recommended")
_STATUS = re.compile("(?i)status|normativeAuthorization")
_LINE_BREAK = "\ue000"  # a private character, which outlasts the folding of white space


def tbx_rows(source: Source) -> list[Row]:
    """A row a concept. Each language has a column of its terms, and one of the deprecated ones."""
    concepts = [*map(_terms, read_records(source, ["termEntry", "conceptEntry"]))]  # TBX 2 and 3
    if not concepts:
        raise source.error("XML without TBX entries; export it as TBX, or as a table")
    header = list(dict.fromkeys(column for concept in concepts for column in concept))
    return [header, *(["\n".join(concept[column]) for column in header] for concept in concepts)]


def _terms(concept: Element) -> dict[str, list[str]]:
    terms = defaultdict(list)
    for section in concept.iterchildren("{*}langSet", "{*}langSec"):
        for term in section.iter("{*}term"):
            notes = (n for n in term.itersiblings("{*}*") if _STATUS.search(n.get("type", n.tag)))
            deprecated = any(_DEPRECATED.search(text_of(note)) for note in notes)
            terms[language_of(section) + " forbidden" * deprecated].append(text_of(term))
    return terms


def page_tables(source: Source, html: str) -> Iterator[tuple[str, list[Row]]]:
    """Each table's rows, with the heading above it."""
    heading, page = "", parse_html(source, html)
    for line_break in page.iter("br"):
        line_break.text = _LINE_BREAK
    for element in page.iter("table", "h1", "h2", "h3", "h4", "h5", "h6"):
        if element.tag == "table":
            yield heading, [[*map(_cell, row)] for row in element.xpath("tr | */tr")]
        else:
            heading = text_of(element)


def _cell(element: Element) -> str:
    return one_line("".join(element.itertext())).replace(_LINE_BREAK, "\n")
