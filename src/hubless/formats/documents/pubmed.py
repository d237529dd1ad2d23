"""Titles and abstracts from PubMed's and MEDLINE's citation XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.signatures import check_format
from hubless.formats.source import Source
from hubless.formats.xml_records import Element, read_records, text_of

_RECORDS = ("MedlineCitation", "BookDocument", "PubmedArticle", "PubmedBookArticle")
_YEAR = re.compile(r"\d{4}")
_TRUNCATION_NOTE = re.compile(r" ?\(ABSTRACT TRUNCATED(?: AT \d+ WORDS)?\)")
_TRANSLATED_TITLE = re.compile(r"\[(.*)\](\.?)")
_NO_TITLE = ("Not Available", "In Process Citation")


class Citation(NamedTuple):
    year: int | None
    paragraphs: list[str]  # the title, then the abstract's parts; empty ones are left out


def read_citations(path: str | Path) -> Iterator[Citation]:
    source = Source(Path(path))
    check_format(source, "pubmed")
    return _citations(source)


def read_abstracts(source: Source) -> Iterator[Passage]:
    """A document for each citation published in one of `years`, or for all if there are none."""
    for year, paragraphs in _citations(source):
        if source.reading.years and year not in source.reading.years:
            source.skipped["citations of other years" if year else "citations without a year"] += 1
        elif not paragraphs:
            source.skipped["citations without text"] += 1
        else:
            yield from cut_document("\n".join(paragraphs))


def _citations(source: Source) -> Iterator[Citation]:
    for record in read_records(source, _RECORDS):
        if record.tag == "BookDocument":
            article, date = record, record.find("Book/PubDate")
        elif (article := record.find("Article")) is not None:
            date = article.find("Journal/JournalIssue/PubDate")
        else:
            continue  # a wrapper, read only to free its memory
        year = date is not None and _YEAR.search(
            date.findtext("Year") or date.findtext("MedlineDate") or ""
        )
        titles = [_title(_text(title)) for title in article.iterfind("ArticleTitle")]
        parts = [_text(part) for part in article.iterfind("Abstract/AbstractText")]
        paragraphs = [text for text in titles + parts if text]
        yield Citation(int(year[0]) if year else None, paragraphs)


def _text(element: Element) -> str:
    return _TRUNCATION_NOTE.sub("", text_of(element))


def _title(title: str) -> str:
    """Without the brackets that mark a translation; a placeholder is no title."""
    translated = _TRANSLATED_TITLE.fullmatch(title)
    if translated and "]" not in translated[1].partition("[")[0]:
        title = translated[1] + translated[2]
    return "" if title.rstrip(".") in _NO_TITLE else title
