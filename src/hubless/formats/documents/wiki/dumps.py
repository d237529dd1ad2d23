"""The articles of a MediaWiki dump, as raw wikitext, or of wikiextractor's output."""

import re
from collections.abc import Iterator

from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.source import LONGEST_RECORD, Source
from hubless.formats.xml_records import read_records

_REDIRECT = re.compile(r"\s*[#＃](?:redirect|転送|リダイレクト)", re.IGNORECASE)
# For files that number no namespaces. A dump's own list of names is added to these.
_NAMESPACES = {
    *("Wikipedia", "File", "Image", "Template", "Category", "Help", "Portal", "MediaWiki"),
    *("Module", "User", "Talk", "Draft"),
    *("ファイル", "画像", "プロジェクト", "モジュール", "利用者", "ノート"),
}
_EXTRACT_START = re.compile(r'<doc id=.*? title="(.*)">')


def read_articles(source: Source) -> Iterator[Passage]:
    if source.start.lstrip().startswith(b"<doc "):
        yield from _read_extracts(source)
        return
    namespaces = set(_NAMESPACES)
    page: dict[str, str] = {}
    line = 1
    tags = ("page", "namespace", "title", "ns", "redirect", "text")
    for element in read_records(source, tags):
        tag = element.tag.rpartition("}")[2]
        if tag == "namespace":
            namespaces.add(element.text)
        elif tag != "page":
            page[tag] = element.text or ""  # of several revisions, the last stays
            line = element.sourceline
        else:
            if reason := _why_no_article(page, namespaces):
                source.skipped[reason] += 1
            else:
                yield Passage(page["text"], line=line, is_wikitext=True)
            page = {}


def _read_extracts(source: Source) -> Iterator[Passage]:
    """wikiextractor wraps plain text in <doc> lines, which look like XML but are not."""
    title, start, length = None, 0, 0
    lines: list[str] = []
    for number, line in enumerate(source.read_lines(), 1):
        if title is None:
            if opening := _EXTRACT_START.match(line):
                title, start, length, lines = opening[1], number, 0, []
            elif line.strip():
                raise source.error("text outside <doc>; run wikiextractor again", number)
        elif line.strip() != "</doc>":
            lines.append(line)
            if (length := length + len(line)) > LONGEST_RECORD:
                raise source.error(f"no </doc> within {LONGEST_RECORD:,} characters", start)
        else:
            text = "".join(filter(str.strip, lines[1:]))  # the first line repeats the title
            if reason := _why_no_article({"title": title, "text": text}, _NAMESPACES):
                source.skipped[reason] += 1
            else:
                yield from (part._replace(is_wikitext=True) for part in cut_document(text, start))
            title = None
    if title is not None:
        raise source.error("the file is truncated (<doc> never closes); copy it again", start)


def _why_no_article(page: dict[str, str], namespaces: set[str]) -> str | None:
    prefix, colon, _ = page.get("title", "").partition(":")
    if page["ns"].strip() != "0" if "ns" in page else colon and prefix in namespaces:
        return "pages that are not articles"
    if "redirect" in page or _REDIRECT.match(page.get("text", "")):
        return "redirects"
    return None if page.get("text", "").strip() else "pages without text"
