"""The table of formats. A reader takes a file and gives the passages of its documents."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hubless.formats.documents import memories, office, pages, pdf, pubmed, records, tagged, text
from hubless.formats.documents.blocks import PRECUT_FORMATS, Passage
from hubless.formats.documents.prose import without_addresses, without_controls
from hubless.formats.documents.wiki import dumps
from hubless.formats.files import ARCHIVES, ASSETS, suffix_of
from hubless.formats.signatures import advice, check_format, recognise
from hubless.formats.source import Source


class Format(NamedTuple):
    read: Callable[[Source], Iterator[Passage]]
    suffixes: str = ""  # a file with none of these is told by its content


FORMATS = {
    "text": Format(text.read_text),
    "markdown": Format(pages.read_markdown, ".md .markdown .mdown .mkd .mdx .rmd .qmd"),
    "html": Format(pages.read_html, ".html .htm .xhtml .shtml"),
    "markup": Format(pages.read_html),
    "pdf": Format(pdf.read_pdf, ".pdf"),
    "office": Format(office.read_office, ".docx .docm .dotx .pptx .pptm .ppsx .potx"),
    "excel": Format(records.read_excel, ".xlsx .xlsm .xls .ods"),
    "csv": Format(records.read_csv, ".csv .tsv"),
    "jsonl": Format(records.read_jsonl, ".jsonl .ndjson"),
    "tmx": Format(memories.read_tmx, ".tmx"),
    "xliff": Format(memories.read_xliff, ".xlf .xliff .sdlxliff .mqxliff .mxliff"),
    "gettext": Format(memories.read_gettext, ".po .pot .mo .gmo"),
    "mediawiki": Format(dumps.read_articles),
    "pubmed": Format(pubmed.read_abstracts),
    "tokens": Format(text.read_text),
    "mecab": Format(tagged.read_sentence_blocks),
    "genia": Format(tagged.read_sentence_blocks),
    "conllu": Format(tagged.read_sentence_blocks),
}
_BY_SUFFIX = {
    suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()
}
_NO_DOCUMENTS = {"archive": ARCHIVES, "binary": ASSETS, "json": ASSETS}
_NO_DOCUMENTS |= dict.fromkeys(("xml", "tbx"), "XML of other kinds")


def read_passages(source: Source) -> Iterator[Passage]:
    """A file's passages in order. Whatever is left out is counted in `source.skipped`."""
    name = source.reading.format
    detected = name == "auto"
    if not detected:
        check_format(source, name)
    elif (name := _BY_SUFFIX.get(suffix_of(source.path)) or recognise(source)) in _NO_DOCUMENTS:
        source.skipped[_NO_DOCUMENTS[name]] += 1
        return
    elif name not in FORMATS or name in PRECUT_FORMATS:  # which `format` must state
        raise source.error(f"this is {advice(name)}")
    for passage in FORMATS[name].read(source):
        content = without_controls(passage.text, source.skipped)
        if detected and not passage.is_wikitext:
            content = without_addresses(content)
        yield passage if content is passage.text else passage._replace(text=content)
