"""HTML and Markdown: the text of each block element, without code and navigation."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from lxml import etree

from hubless.formats.documents.blocks import Passage, cut_document
from hubless.formats.documents.prose import GAP, one_line
from hubless.formats.source import Source
from hubless.formats.xml_records import Element

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
_NO_PROSE = (
    *("head", "script", "style", "template", "noscript", "iframe", "object", "svg", "rt", "rp"),
    *("nav", "footer", "select", "textarea", "del"),
)
_CODE = ("pre", "code", "samp", "tt", "var", "math")
_INLINE = (
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "data", "dfn", "em", "font", "i"),
    *("img", "ins", "kbd", "mark", "nobr", "q", "rb", "ruby", "s", "small", "span", "strike"),
    *("strong", "sub", "sup", "time", "u", "wbr", *_CODE[1:]),
)
_CONTAINERS = ("div", "ul", "ol", "table", "header", "aside", "form")
# A class, role or id that marks what surrounds the text on every page of a site.
_FURNITURE = re.compile(
    r"(?:^| )(?:(?:site|page|main|global|top|side|g)[-_]?)?(?:nav(?:bar|igation|header|footer)?"
    r"|menu|breadcrumbs?|toc|indexdiv|sidebar|footer|pagination|banner|contentinfo)(?: |$)",
    re.IGNORECASE,
)
_CACHED_MARKS = 1024
_IN_MENUS = ("a", "ul", "ol", "br", "img")
_LETTER = re.compile(r"\w")
# For site generators: shortcodes, template tags, attributes, and the openers of notes.
_DIRECTIVE = re.compile(
    r"\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|\{[#:.].{0,200}?\}|^(?::::+|!!!) ?\w*|\[!\w+\]"
    r"|^(?:NOTE|TIP|INFO|WARNING|CAUTION|IMPORTANT)[:.]",
    re.MULTILINE,
)
# Their blocks of code: TOML front matter, Jekyll's listings, formulas and MDX's imports.
_CODE_BLOCK = re.compile(
    r"\n(?:(?<!..)\+\+\+\n.*?\n\+\+\+|\{% highlight .{,9999}?endhighlight %\}|\$\$\n[^$]*\$\$"
    r"|(?:import [^\n]* from ['\"]|export const )[^\n]*)",
    re.DOTALL,
)
_SWALLOWING_TAG = re.compile(r"<(?:title|script|style|textarea|iframe|select|template)\b", re.I)


def read_html(source: Source) -> Iterator[Passage]:
    return cut_document(html_prose(source, source.whole_text()))


def read_markdown(source: Source) -> Iterator[Passage]:
    html = markdown_as_html(source.whole_text())
    return cut_document(_DIRECTIVE.sub(GAP, html_prose(source, html)))


def markdown_as_html(text: str) -> str:
    return _markdown().render(_CODE_BLOCK.sub("\n", "\n" + text).removeprefix("\n"))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt().enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(footnote_plugin)
    parser.add_render_rule("footnote_anchor", lambda *_: "")  # the link back to the text
    parser.add_render_rule("html_inline", _inline_tag)
    return parser


def _inline_tag(_: object, tokens: Any, at: int, *__: object) -> str:
    """A sentence may name a tag such as <title>, which would take in the rest of the page."""
    return GAP if _SWALLOWING_TAG.match(tokens[at].content) else tokens[at].content


def parse_html(source: Source, html: str) -> Element:
    page = etree.fromstring(html.encode(), _PARSER)
    for entry in _PARSER.error_log.filter_from_fatals():  # the rest of the page would be lost
        raise source.error(f"the page is past a limit ({entry.message.strip()})", entry.line)
    return etree.Element("html") if page is None else page


def html_prose(source: Source, html: str) -> str:
    """A line for each block element."""
    page = parse_html(source, html)
    page = next(page.iter("main"), page)
    for element in [*filter(_is_furniture, page.iter(_CONTAINERS)), *_menu_links(page)]:
        element.clear(keep_tail=True)
    for element in [*page.iter(_CODE)]:
        element.clear(keep_tail=True)
        element.text = GAP
    etree.strip_elements(page, *_NO_PROSE, with_tail=False)
    etree.strip_tags(page, *_INLINE)
    blocks = filter(_LETTER.search, map(str.strip, page.itertext()))
    return "\n".join(map(one_line, blocks))


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":  # the site's, and not an article's
        return element.getparent().tag == "body" and element.find(".//a") is not None
    return _marks_furniture(*element.items()) and element.find(".//h1") is None  # or it wraps all


@lru_cache(_CACHED_MARKS)
def _marks_furniture(*attributes: tuple[str, str]) -> bool:
    marks = dict(attributes)
    names = " ".join(marks.get(key, "") for key in ("class", "id", "role"))
    return "hidden" in marks or (bool(_FURNITURE.search(names)) and marks.get("class") != "section")


def _menu_links(page: Element) -> Iterator[Element]:
    """The links of blocks that hold no words but theirs: menus and tables of contents."""
    for block in {link.getparent() for link in page.iter("a") if link.get("href")}:
        if block.tag in ("li", "div", "p") and all(part.tag in _IN_MENUS for part in block):
            between = [block.text, *(part.tail for part in block)]
            if not _LETTER.search("".join(filter(None, between))):
                yield from block.iterchildren("a")
