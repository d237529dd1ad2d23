"""Which pairs a format cannot hold, and why."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from hubless.formats.exports.entry import CONTROL, Entry

EXCEL_ROWS, EXCEL_CELL_LENGTH = 1_048_576, 32_767
DEEPL_TERM_BYTES, DEEPL_FILE_BYTES = 1024, 10 * 2**20
_SEARCHED = {"Lu", "Ll", "Lo", "Nd"}  # Unicode's categories of letters and digits
_SIGN = re.compile("（.）|〆")  # letters that tokenizers can take for punctuation, as in （株）


def objections(format: str, entries: Sequence[Entry]) -> Iterator[str]:
    """For each entry, the reason to leave it out, or ""."""
    size, translated = 0, set()
    for row, (term, _, candidate, *_) in enumerate(entries, 2):  # the header is row 1
        if flaw := _flaw(format, term) or _flaw(format, candidate):
            yield flaw
        elif format != "two_columns":
            yield "the sheet is full" if format == "xlsx" and row > EXCEL_ROWS else ""
        elif term.startswith("#"):
            yield "starts with #, a comment to OmegaT"
        elif term in translated:
            yield "the file takes one translation a term"
        else:
            translated.add(term)
            size += len(f"{term}\t{candidate}\n".encode())
            yield "the file is as large as DeepL takes" if size > DEEPL_FILE_BYTES else ""


def _flaw(format: str, word: str) -> str:
    if CONTROL.search(word):
        return "holds a control character"
    if not word or word != word.strip():
        return "is empty, or has white space at an end"
    if format == "xlsx" and len(word) > EXCEL_CELL_LENGTH:
        return "is too long"
    if format == "two_columns" and len(word.encode()) > DEEPL_TERM_BYTES:
        return f"is over DeepL's {DEEPL_TERM_BYTES:,} bytes"
    if format == "solr" and _SEARCHED.isdisjoint(map(unicodedata.category, _SIGN.sub("", word))):
        return "is only symbols, which search engines refuse"  # and the whole file with it
    if format == "sudachi" and ("," in word or '"' in word):
        return 'holds , or "'  # its dictionary builder splits at every comma, quoted or not
    return ""
