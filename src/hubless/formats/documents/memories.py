"""Translation memories and catalogues: TMX, XLIFF, PO and MO. A corpus takes its own side."""

import html
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice

import polib
from lxml import etree

from hubless.formats.documents.blocks import Passage
from hubless.formats.documents.prose import GAP, one_line
from hubless.formats.source import Source
from hubless.formats.xml_records import Element, language_code, language_of, read_records

Unit = dict[str, str]  # the text in each language; empty if the unit is not translated

UNITS_PER_DOCUMENT = 50  # a memory marks no documents, but neighbours tend to share a subject
_NATIVE_CODES = [f"{{*}}{tag}" for tag in ("bpt", "ept", "it", "ut", "ph")]
_UNFINISHED = ("new", "needs-translation")
_MARKUP = re.compile(r"</?[A-Za-z][\w:-]*(?: [^<>\n]*=[^<>\n]*)? ?/?>|[(（][_&]\w[)）]")
_LINE_BREAK_TAG = re.compile(r"<(?:br|/p|/li|/td)\d* ?/?>")
_PLACEHOLDER = re.compile(
    r"%(?<!\d%)(?:\d\$|\(\w+\))?[-+#0]?[\d.]*l{0,2}[sdiufgxc@]|%\d\b|``.+?``|%?\{\{?[\w:.$]*\}\}?",
    re.ASCII,
)
_ENTITY = re.compile(r"&#?\w+;")
# The one mark in a short string: _Open, Sa_ve, &Open, but not R&D.
_ACCESS_KEY = re.compile(
    r"^([^_&\n]{0,60})(?:_|(?<![A-Z])&|&(?=[a-z]))([A-Za-z][^_&\n]{0,60})$", re.M
)


def read_tmx(source: Source) -> Iterator[Passage]:
    units = (
        {language_of(segment.getparent()): _text(segment) for segment in unit.iter("{*}seg")}
        for unit in read_records(source, ["tu"])
    )
    return _own_side(source, units)


def read_xliff(source: Source) -> Iterator[Passage]:
    return _own_side(source, map(_xliff_unit, read_records(source, ["trans-unit", "segment"])))


def _xliff_unit(unit: Element) -> Unit:
    """Version 1 names the languages on each file, and version 2 on the root."""
    original, target = unit.find("{*}source"), unit.find("{*}target")
    if original is None or target is None or target.get("state") in _UNFINISHED:
        return {}
    if "fuzzy" in target.get("state-qualifier", "") or not (translation := _text(target)).strip():
        return {}
    marks = {key: value for above in unit.iterancestors() for key, value in above.items()}
    source_code = language_code(marks.get("source-language") or marks.get("srcLang"))
    target_code = language_code(marks.get("target-language") or marks.get("trgLang"))
    return {target_code or language_of(target): translation, source_code: _text(original)}


def read_gettext(source: Source) -> Iterator[Passage]:
    try:
        if source.path.suffix.lower() in (".mo", ".gmo"):
            catalogue = polib.mofile(str(source.path))
        else:
            catalogue = polib.pofile(source.whole_text() + "\n")
    except Exception as error:  # polib raises many kinds
        raise source.error(f"not a gettext catalogue ({error}); export it again") from None
    original = language_code(catalogue.metadata.get("X-Source-Language") or "en")
    target = language_code(catalogue.metadata.get("Language"))

    def unit(entry: polib.POEntry) -> Unit:
        translation = entry.msgstr or entry.msgstr_plural.get(0)
        if not translation or entry.obsolete or "fuzzy" in getattr(entry, "flags", ()):
            return {}
        return {target: translation, original: entry.msgid}

    return _own_side(source, map(unit, catalogue))


def _text(segment: Element) -> str:
    """Inline elements that hold the original file's markup are left out."""
    if not len(segment):
        return segment.text or ""
    for standalone in segment.iter("{*}ph", "{*}x"):
        standalone.tail = " " + (standalone.tail or "")
    etree.strip_elements(segment, *_NATIVE_CODES, with_tail=False)
    return "".join(segment.itertext())


def _own_side(source: Source, units: Iterable[Unit]) -> Iterator[Passage]:
    own = _own_texts(source, units)
    while run := list(islice(own, UNITS_PER_DOCUMENT)):
        texts, identities = zip(*run, strict=True)
        yield Passage(_without_markup("\n".join(texts)), units=identities)


def _own_texts(source: Source, units: Iterable[Unit]) -> Iterator[tuple[str, int]]:
    """Each text with a digest of its whole unit, at which the other side's corpus arrives too."""
    language = source.reading.language
    for unit in units:
        if text := unit.get(language) or unit.get(""):  # a side of no stated language
            digest = blake2b("\0".join(unit.values()).encode(), digest_size=7).digest()
            yield one_line(text) if "\n" in text else text, int.from_bytes(digest)
        else:
            source.skipped[f"units without `{language}`" if unit else "untranslated units"] += 1


def _without_markup(lines: str) -> str:
    """Tools write tags as text too, and interface strings hold placeholders and access keys."""
    lines = _MARKUP.sub("", _LINE_BREAK_TAG.sub(" ", lines))
    if "%" in lines or "{" in lines or "`" in lines:
        lines = _PLACEHOLDER.sub(GAP, lines)
    if "&" in lines or "_" in lines:
        lines = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), lines)
        lines = _ACCESS_KEY.sub(r"\1\2", lines)
    return lines
