"""Turn wikitext into prose.

Each step is one pass in linear time: a pattern that scans ahead stops at the next place where it
could start again, and its quantifiers are possessive.
"""

import html
import re

from hubless.errors import InputError
from hubless.formats.documents.wiki.templates import render_template

DEEPEST_NESTING = 100

_COMMENT_OR_NOWIKI = re.compile(
    r"<(?:!--(?:[^-]++|-(?!->))*+(?:-->)?|nowiki>((?:[^<]++|<(?!/?nowiki>))*+)</nowiki>)"
)
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "[]{}<>|'*#:;=!_"}
_HIDDEN_ELEMENT = re.compile(
    r"""<(ref|references|math|chem|ce|gallery|imagemap|timeline|graph|score|hiero|mapframe|maplink
          |source|syntaxhighlight|pre|templatedata|inputbox|categorytree|includeonly|rt|rp|style)
    (?:\s[^<>]*+(?<!/))?> (?:[^<]++|<(?!/?\1[\s>]))*+ </\1\s*+>""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = re.compile(r"\n(=++)([^\n]*)=[ \t]*+(?=\n)")
_APPENDIX = re.compile(
    r"references|notes|footnotes|citations|notes and references|references and notes|see also"
    r"|bibliography|further reading|external links?|works cited"
    r"|(?:(?:脚注|注釈|註釈|脚註|出典|参照|注|(?:参考|関連)(?:文献|資料|書籍|図書))・?)+"
    r"|関連項目|関連記事|(?:外部|関連)リンク"
)
_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_TEMPLATE_EDGE = re.compile(r"(\{\{|\}\})")
_TABLE_EDGE = re.compile(
    r"\n[ :]*+(?:(?P<open>\{\|)|\|\}|(?P<heading>==))"
    r"|<(?:(?P<tag>table\b|\w++[^<>]*+>\{\|)|/table>)",
    re.IGNORECASE,
)
_NAMESPACE = "(?i:file|image|category|ファイル|画像|カテゴリ)"
_FILE_OR_CATEGORY = re.compile(
    rf"""\[\[ [ ]*+{_NAMESPACE}[ ]*+:
    (?: [^\[\]]++
      | \[\[ (?:[^\[\]]++|\[[^\[\]]*+\])*+ \]\]  # a link in the caption
      | \[[^\[\]]*+\] | \[(?!\[) | \](?!\])      # single brackets
    )*+
    \]\]""",
    re.VERBOSE,
)
_UNCLOSED_FILE = re.compile(rf"\[\[ *+{_NAMESPACE} *+:[^\n]*+")
_OTHER_LANGUAGE = re.compile(r"\[\[(?:[a-z]{2,3}(?:-[a-z]++)*+|simple):[^\[\]|\n]*+\]\]")
_LINK_TARGET = re.compile(
    r"\[\[(?:[^\[\]|\n]*+\|(?!\]\])|(?::\w++|wikt|wiktionary|w|s):(?:[a-z]{2}:)?|:)"
)
_NAMESPACE_IN_LABEL = re.compile(rf"\[\[{_NAMESPACE}:")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+(?:Category:)?([^\[\]\n]*+)\]")
_BARE_ADDRESS = re.compile(r"https?://[!#-'*-;=?-~]*+")
# Only known tags go, with real attributes: in "a <b and c> d" or 「<新版>」 the brackets are text.
_TAG_END = r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
_BLOCK_TAG = re.compile(
    r"</?(?:br\b[^<>\n]*+>|(?:p|div|li|[uo]l|d[dlt]|h[r1-6]|t[dhr]|blockquote|center|poem)"
    rf"{_TAG_END})",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"</?(?:[biusq]|abbr|bd[io]|big|caption|cite|code|data|del|dfn|em|font|ins|kbd|mark|r[bpt]|ruby"
    r"|samp|small|span|strike|strong|su[bp]|time|tt|var|wbr|nowiki|noinclude|onlyinclude|section"
    rf"|ref|references|math|gallery|pre|templatestyles|indicator|includeonly){_TAG_END}",
    re.IGNORECASE,
)
_BREAK_IN_SENTENCE = re.compile(r"\n(?:(?=[a-z])|(?<=、\n)(?=\w))")
_EMPHASIS = re.compile(r"''+")
_SWITCH = re.compile(r"__(?:[A-Z]++|目次\w{0,4}?)__")
# Headings, rules and the rows of tables that a template opened; else the marks of a list item.
_LINE_MARKUP = re.compile(r"\n[ \t]*+(?:=[^\n]*=[ \t]*+(?=\n)|[|!][^\n]*+|-{4,}+|[*#:;]++)")
_ENTITY = re.compile(r"&(?:\w{1,31}+|#\w{1,8}+);")
_INVISIBLE = dict.fromkeys([*range(32), 0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF, 0xFFFD], "")
_INVISIBLE |= dict.fromkeys([9, 10, 0xA0, 0x2009], " ")

# What removed markup leaves behind: "word (; born 1900, )", 「」 and "word , and".
_SEPARATORS = " ,;:、，；："
_CLOSING_GAP = re.compile(rf"[(（][^()（）\n]*+(?<=[(（{_SEPARATORS}])[)）]")
_OPENING_GAP = re.compile(rf"([(（])[{_SEPARATORS}]++")
_BRACKET_RUN = re.compile(r"[\[\]{}][\[\]{}]++")
_REPEATED_COMMA = re.compile(r"([,;、，])[,;、，]++")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,;、。]|\.(?:\s|$))")
_SPACES = re.compile(r"  +")
_LETTER = re.compile(r"[^\W\d_]")


def strip_wikitext(text: str, place: str = "a wiki article") -> str:
    """An article's prose and list items, a paragraph a line. `place` names it in errors."""
    text = _COMMENT_OR_NOWIKI.sub(lambda match: (match[1] or "").translate(_ESCAPES), text)
    text = _drop_appendices(f"\n{text}\n")
    text = _HIDDEN_ELEMENT.sub("", text)
    text = _render_templates(_PARAMETER.sub("", text), place)
    text = _drop_tables(text)
    text = _render_links(text)
    text = _BREAK_IN_SENTENCE.sub(_rejoin, _INLINE_TAG.sub("", text))
    text = _BLOCK_TAG.sub("\n", text)
    text = _LINE_MARKUP.sub("\n", _EMPHASIS.sub("", _SWITCH.sub("", text)))
    text = _ENTITY.sub(lambda match: html.unescape(match[0]).translate(_INVISIBLE), text)
    return _tidy(text)


def _drop_appendices(text: str) -> str:
    """Drop the sections that list sources and links, with their subsections."""
    kept, start, dropped_level = [], 0, 0
    for heading in _HEADING.finditer(text):
        level = len(heading[1])
        if level <= dropped_level:
            start, dropped_level = heading.start(), 0
        if not dropped_level and _APPENDIX.fullmatch(heading[2].strip("= ").lower()):
            kept.append(text[start : heading.start()])
            dropped_level = level
    return "".join(kept) + ("\n" if dropped_level else text[start:])


def _render_templates(text: str, place: str) -> str:
    """Innermost first. What follows a `{{` that never closes stays as text."""
    parts: list[str] = []
    starts: list[int] = []  # where in `parts` each open template begins
    depths = [0]  # how deep the templates closed so far nest, in the text and in each open one
    for piece in _TEMPLATE_EDGE.split(text):
        if piece == "{{":
            starts.append(len(parts))
            depths.append(0)
        elif piece != "}}":
            parts.append(piece)
        elif starts:
            start, depth = starts.pop(), depths.pop() + 1
            if depth > DEEPEST_NESTING:
                limit = f"templates nest more than {DEEPEST_NESTING} deep, which is past the limit"
                raise InputError(f"{place}: {limit}; remove that page")
            depths[-1] = max(depths[-1], depth)
            parts[start:] = [render_template("".join(parts[start:]))]
    return "".join(parts)


def _drop_tables(text: str) -> str:
    """A table that a template closed, and so seems open, ends at the next heading."""
    if "{|" not in text and "<table" not in text and "<TABLE" not in text:
        return text
    kept, start, depth = [], 0, 0
    for edge in _TABLE_EDGE.finditer(text):
        if edge.lastgroup in ("open", "tag"):
            if not depth:
                kept.append(text[start : edge.start()])
            depth += 1
        elif depth and edge.lastgroup == "heading":
            start, depth = edge.start(), 0
        elif depth:
            start, depth = edge.end(), depth - 1
    return "\n".join([*kept, "" if depth else text[start:]])


def _render_links(text: str) -> str:
    text = _UNCLOSED_FILE.sub("", _FILE_OR_CATEGORY.sub("", text))
    text = _LINK_TARGET.sub("[[", _OTHER_LANGUAGE.sub("", text))
    text = _NAMESPACE_IN_LABEL.sub("", text).replace("[[", "").replace("|]]", "").replace("]]", "")
    return _BARE_ADDRESS.sub("", _WEB_LINK.sub(lambda link: link[1], text))


def _rejoin(line_end: re.Match[str]) -> str:
    """A single line end does not end a paragraph, though it ends a heading or a list item."""
    text, end = line_end.string, line_end.start()
    if text[text.rfind("\n", 0, end) + 1] in "\n=*#:;|!":
        return "\n"
    return "" if text[end - 1] == "、" else " "


def _tidy(text: str) -> str:
    text = _OPENING_GAP.sub(lambda gap: gap[1], text)
    text = _CLOSING_GAP.sub(_close_up, text)
    for leftover in ("「」", "『』", '""', "“”"):
        text = text.replace(leftover, "")
    text = _SPACE_BEFORE_MARK.sub("", _SPACES.sub(" ", _BRACKET_RUN.sub("", text)))
    text = _REPEATED_COMMA.sub(lambda commas: commas[1], text)
    lines = (line.strip().lstrip(_SEPARATORS) for line in text.split("\n") if line)
    return "\n".join(filter(_LETTER.search, lines))


def _close_up(brackets: re.Match[str]) -> str:
    text = brackets[0][:-1].rstrip(_SEPARATORS)
    return text + brackets[0][-1] if len(text) > 1 else ""
