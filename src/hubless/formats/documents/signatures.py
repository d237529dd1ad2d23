"""Recognise a file given in the wrong format, to name the right one."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from hubless.errors import InputError

_HEAD_CHARACTERS = 8192

_BINARY = {
    rb"%PDF-": "a PDF file; extract its text first (for example with pdftotext)",
    rb"PK\x03\x04": "a zip archive or an Office file; unpack it, or save it as plain text",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "an Office or RTF file; save it as plain text",
    rb".{257}ustar[\0 ]|7z\xbc\xaf|Rar!\x1a": "an archive; unpack it and name the folder",
    rb"\x28\xb5\x2f\xfd|\x1f\x8b\x08": "compressed with zstd, or twice; decompress it first",
    rb"PAR1\x15|ARROW1\0": "a Parquet or Arrow file; export it as JSON lines (`format: jsonl`)",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image; move it, or narrow `paths` (such as *.txt)",
}
_BINARY_PATTERNS = {re.compile(pattern, re.DOTALL): what for pattern, what in _BINARY.items()}

_XML_PROLOG = r"(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*)*+(?:<!DOCTYPE\s+|<)"
_STARTS = {
    "mediawiki": re.compile(_XML_PROLOG + r"(?:mediawiki\b|doc id=)"),
    "pubmed": re.compile(_XML_PROLOG + r"(?:Pubmed(?:Book)?Article|MedlineCitation)"),
    "html": re.compile(_XML_PROLOG + r"(?:html|head|body)\b", re.IGNORECASE),
    "xml": re.compile(r"<\?xml|<!DOCTYPE"),
    "tags": re.compile(
        r"<([a-z][\w:-]*+)[^<>]*+>(?:\s*<\w.*</|.*</\1>)", re.DOTALL | re.IGNORECASE
    ),
    "json": re.compile(r'(?:\[\s*\{\s*"|\{ *\n\s*")'),
    "jsonl": re.compile(r'\{ *"[^"\n]*" *:'),
    "medline": re.compile(r"PMID- \d"),
}
_LINES = {
    "conllu": re.compile(r"\d[\d.-]*(?:\t[^\t]*){9}$"),
    "mecab": re.compile(r"[^\t]*\t(?:[^\t]*\t){0,3}(?:\w{1,3}詞|\w{0,2}記号|接.辞)(?:[-,\t]|$)"),
    "genia": re.compile(r"(?:[^\t]+\t){3}(?:O|[BI]-\w+)(?:\t|$)"),
}
_ADVICE = {
    "mediawiki": "a MediaWiki dump or wikiextractor's output; set `format: mediawiki`",
    "pubmed": "PubMed XML; set `format: pubmed`",
    "html": "an HTML page (an error page, if it was downloaded); give its text as a plain file",
    "xml": "XML of a kind other than `mediawiki` or `pubmed`; give its text as a plain file",
    "json": "one JSON value; write an object a line and set `format: jsonl`",
    "jsonl": "JSON lines; set `format: jsonl`",
    "medline": "PubMed's tagged text; fetch the citations as XML and set `format: pubmed`",
    "conllu": "CoNLL-U; set `format: conllu`",
    "mecab": "MeCab's output; set `format: mecab`",
    "genia": "the GENIA tagger's output; set `format: genia`",
    "other": "not such XML; for plain text set `format: text`",
}


def refuse_binary(path: Path, head: bytes) -> None:
    for pattern, what in _BINARY_PATTERNS.items():
        if pattern.match(head):
            raise InputError(f"{path}: this is {what}")


def check_format(path: Path, chunks: Iterator[str], format: str) -> tuple[str, Iterator[str]]:
    """The file's first characters and all its text, unless they plainly are in another format."""
    first = next(chunks)
    head = first.lstrip()[:_HEAD_CHARACTERS]
    found = _recognise(head)
    if found == "tags":  # among tokens, <s> and <unk> are ordinary
        found = None if format == "tokens" else "xml"
    if not found and head and format in ("mediawiki", "pubmed"):
        found = "other"
    if found and found != format:
        raise InputError(f"{path}: the format is `{format}`, but this is {_ADVICE[found]}")
    return head, chain([first], chunks)


def _recognise(head: str) -> str | None:
    for format, pattern in _STARTS.items():
        if pattern.match(head):
            return format
    lines = [line for line in head.split("\n") if "\t" in line]
    for format, pattern in _LINES.items():
        if 4 * sum(1 for line in lines if pattern.match(line)) > max(
            head.count("\n"), 2 * len(lines)
        ):
            return format
    return None
