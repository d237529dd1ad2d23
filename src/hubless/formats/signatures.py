"""Tell a file's format by how it starts, where its name does not."""

import re

from hubless.formats.source import Source

_HEAD_BYTES = 8192

_BINARY = {
    "pdf": rb"%PDF-",
    "office": rb"PK\x03\x04.*(?:\[Content_Types\]\.xml|_rels/\.rels|docProps/)",
    "other office": rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}mimetype|\{\\rtf",
    "archive": rb"PK\x03\x04|.{257}ustar[\0 ]|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x1f\x8b\x08",
    "binary": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\x7fELF|PAR1\x15|ARROW1\0|SQLite format",
}
_XML_PROLOG = r"(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*)*+(?:<!DOCTYPE\s+|<)"
_TEXT = {
    "mediawiki": _XML_PROLOG + r"(?:mediawiki\b|doc id=)",
    "pubmed": _XML_PROLOG + r"(?:Pubmed(?:Book)?Article|MedlineCitation)",
    "tmx": _XML_PROLOG + r"tmx\b",
    "xliff": _XML_PROLOG + r"xliff\b",
    "tbx": _XML_PROLOG + r"(?:martif|tbx)\b",
    "html": rf"(?i:{_XML_PROLOG}(?:html|head|body)\b)",
    "xml": r"<\?xml|<!DOCTYPE",
    "markup": r"(?si:<([a-z][\w:-]*+)[^<>]*+>(?:\s*<\w.*</|.*</\1>))",
    "json": r'\[\s*(?:\{\s*"|"[^"\n]*",)|\{ *\n\s*"',
    "jsonl": r'\{ *"[^"\n]*" *:',
    "medline": r"PMID- \d",
}
_TAGGED_LINES = {
    "conllu": r"^\d[\d.-]*(?:\t[^\t\n]*){9}$",
    "mecab": r"^(?:[^\t\n]*\t){1,4}(?:\w{1,3}詞|\w{0,2}記号|接.辞)(?:[-,\t]|$)",
    "genia": r"^(?:[^\t\n]+\t){3}(?:O|[BI]-\w+)(?:\t|$)",
}
LEAST_TAGGED = 0.25  # share of the lines; the rest may be comments and sentence ends

# What to do with a file that no reader takes.
_ADVICE = {
    "archive": "an archive; unpack it and name the folder",
    "other office": "an older or other kind of Office file, or RTF; save it as docx, pptx or xlsx",
    "binary": "an image or other binary data; give tables as CSV or JSON lines",
    "xml": "XML of a kind that is not read; give its text as a plain file",
    "tbx": "a term base; name it as the `dictionary`",
    "json": "one JSON value; write an object a line",
    "medline": "PubMed's tagged text; fetch the citations as XML and set `format: pubmed`",
    "html": "an HTML page (an error page, if it was downloaded); else remove `format`",
    "text": "not such XML; for plain text remove `format`",
}


def recognise(source: Source) -> str:
    start = source.start[:_HEAD_BYTES]
    for format, magic in _BINARY.items():
        if re.match(magic, start, re.DOTALL):
            return format
    if not source.codec and b"\0" in start:
        return "binary"
    head = start.decode(source.codec or "ascii", "ignore").lstrip().replace("\r\n", "\n")
    for format, pattern in _TEXT.items():
        if re.match(pattern, head):
            return format
    for format, pattern in _TAGGED_LINES.items() if "\t" in head else ():
        if len(re.findall(pattern, head, re.MULTILINE)) > LEAST_TAGGED * head.count("\n"):
            return format
    return "text"


def check_format(source: Source, format: str) -> None:
    """Refuse a file that plainly is not in the format that the config states."""
    found, is_xml = recognise(source), format in ("mediawiki", "pubmed")
    if is_xml and not source.start.strip():
        raise source.error("the file is empty; download or export it again")
    if format == "tokens" and found == "markup":  # such as <s> and <unk>
        return
    if found != format and (is_xml or found != "text"):
        raise source.error(f"the format is `{format}`, but this is {advice(found)}")


def advice(format: str) -> str:
    can_be_stated = format in ("mediawiki", "pubmed", "jsonl", *_TAGGED_LINES)
    remedy = f"set `format: {format}`" if can_be_stated else "remove `format`"
    return _ADVICE.get(format, f"{format.upper()}; {remedy}")
