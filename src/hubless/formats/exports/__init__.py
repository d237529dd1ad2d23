"""Suggestions in the formats of other tools. Each writer returns what it had to leave out."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

import xlsxwriter
from lxml import etree

from hubless.formats.exports.analyser_settings import ANALYSER_FILES, write_analyser_settings
from hubless.formats.exports.entry import Entry, Use
from hubless.formats.exports.omissions import LeftOut, sift
from hubless.formats.exports.sudachi import write_sudachi
from hubless.formats.suggestions import Suggestion, by_term
from hubless.formats.tables import StrPath

__all__ = ["ANALYSER_FILES", "Entry", "LeftOut", "Use", "write_analyser_settings", "write_export"]

_EXCEL_ROWS = 1_048_576
_EXCEL_CELL_LENGTH = 32_767
_DEEPL_TERM_BYTES = 1024
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def write_export(
    format: str,
    path: StrPath,
    entries: Sequence[Entry],
    *,
    languages: Sequence[str],
    headers: Sequence[str],
) -> LeftOut:
    """`languages` are two codes. `headers` name the term, rank, candidate and confidence."""
    pairs = [Suggestion(*entry[:5]) for entry in entries]
    if format == "xlsx":
        return write_xlsx(path, pairs, headers)
    if format == "tbx":
        return write_tbx(path, pairs, (languages[0], languages[1]))
    writers = {"two_columns": write_two_columns, "solr": write_solr, "sudachi": write_sudachi}
    return writers[format](path, pairs)


def write_xlsx(path: StrPath, suggestions: Sequence[Suggestion], headers: Sequence[str]) -> LeftOut:
    """One sheet. `headers` names its four columns: the term, rank, candidate and confidence."""

    def objection(*pair: str) -> str:
        return "is too long for a cell" if max(map(len, pair)) > _EXCEL_CELL_LENGTH else ""

    kept, left_out = sift(suggestions, objection)
    left_out += [(s.term, s.candidate, "the sheet is full") for s in kept[_EXCEL_ROWS - 1 :]]
    del kept[_EXCEL_ROWS - 1 :]

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same bytes on every run
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})  # stays text when the cell is edited
        decimals = book.add_format({"num_format": "0.000"})
        for column, (header, width) in enumerate(zip(headers, (34, 9, 34, 14), strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, header, bold)
        for row, (term, rank, candidate, confidence, *_) in enumerate(kept, 1):
            for column, word in ((0, term), (2, candidate)):
                if word.startswith("<r>"):  # XlsxWriter would take it for its own markup
                    sheet.write_rich_string(row, column, "<", "r", word[2:], text)
                else:
                    sheet.write_string(row, column, word, text)
            sheet.write_number(row, 1, rank)
            sheet.write_number(row, 3, confidence, decimals)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(kept), 3)
    Path(path).write_bytes(packed.getvalue())
    return left_out


def write_tbx(
    path: StrPath, suggestions: Sequence[Suggestion], languages: tuple[str, str]
) -> LeftOut:
    """TBX version 2, which OmegaT reads, with an entry for each pair."""

    def add(parent: etree._Element, *nested_tags: str) -> etree._Element:
        for tag in nested_tags:
            parent = etree.SubElement(parent, tag)
        return parent

    kept, left_out = sift(suggestions)
    root = etree.Element("martif", {"type": "TBX", _XML_LANG: languages[0]})
    add(root, "martifHeader", "fileDesc", "sourceDesc", "p").text = "Suggested by Hubless"
    body = add(root, "text", "body")
    for number, (term, rank, candidate, confidence, *_) in enumerate(kept, 1):
        entry = etree.SubElement(body, "termEntry", id=f"e{number}")
        add(entry, "note").text = f"rank {rank}, confidence {confidence:.3f}"
        for language, word in zip(languages, (term, candidate), strict=True):
            add(
                etree.SubElement(entry, "langSet", {_XML_LANG: language}), "tig", "term"
            ).text = word
    Path(path).write_bytes(
        etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    )
    return left_out


def write_two_columns(path: StrPath, suggestions: Sequence[Suggestion]) -> LeftOut:
    """Each term and its best candidate, within the rules of both OmegaT and DeepL."""

    def objection(term: str, candidate: str) -> str:
        if term.startswith("#"):
            return "starts with #, which OmegaT reads as a comment"
        too_long = max(len(term.encode()), len(candidate.encode())) > _DEEPL_TERM_BYTES
        return f"is over DeepL's {_DEEPL_TERM_BYTES:,} bytes" if too_long else ""

    kept, left_out = sift((group[0] for group in by_term(suggestions).values()), objection)
    _write_lines(path, (f"{best.term}\t{best.candidate}" for best in kept))
    return left_out


def write_solr(path: StrPath, suggestions: Sequence[Suggestion]) -> LeftOut:
    """A one-way rule for each term, `a => a, b, c`, so that b and c do not become synonyms."""

    def rule(term: str, group: list[Suggestion]) -> str:
        words = dict.fromkeys([term, *(suggestion.candidate for suggestion in group)])
        escaped = [re.sub(r"\\|,|=>|^#", r"\\\g<0>", word) for word in words]
        return f"{escaped[0]} => {', '.join(escaped)}"

    kept, left_out = sift(suggestions)
    _write_lines(path, (rule(term, group) for term, group in by_term(kept).items()))
    return left_out


def _write_lines(path: StrPath, lines: Iterable[str]) -> None:
    Path(path).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")
