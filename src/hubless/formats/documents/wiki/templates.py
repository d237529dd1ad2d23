"""The text that common templates show inside a sentence. All other templates show nothing."""

import re
from collections.abc import Callable
from functools import lru_cache

# A template's arguments by name; those without one are numbered from "1".
Arguments = dict[str, str]
Renderer = Callable[[Arguments], str]

_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")
_NAME = re.compile(r"[^|:]{0,40}")
_NAMED = re.compile(r"\s*([\w -]{1,30})=")
_RANGE_WORDS = frozenset(["to", "and", "or", "by", "x", "×", "-", "–"])


def render_template(body: str) -> str:
    """What `{{body}}` shows, given that templates inside it are already rendered."""
    name = _NAME.match(body)[0]  # type: ignore[index]
    renderer = _find_renderer(name)
    if not renderer:
        return ""
    arguments, position = {}, 0
    for argument in _ARGUMENT.findall("|" + body[len(name) + 1 :]):
        if named := _NAMED.match(argument):
            arguments[named[1].strip()] = argument[named.end() :].strip()
        else:
            position += 1
            arguments[str(position)] = argument.strip()
    return renderer(arguments)


def _first_of(*names: str) -> Renderer:
    return lambda arguments: next(filter(None, map(arguments.get, names)), "")


def _fixed(text: str) -> Renderer:
    return lambda _: text


def _unnamed(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal() and value]


def _joined(separator: str) -> Renderer:
    return lambda arguments: separator.join(_unnamed(arguments))


def _glossed(opening: str, closing: str) -> Renderer:
    def render(arguments: Arguments) -> str:
        word, gloss = [*_unnamed(arguments), "", ""][:2]
        return word + opening + gloss + closing if gloss else word

    return render


def _quotation(arguments: Arguments) -> str:
    return "\n" + _first_of("text", "quote", "1")(arguments) + "\n"


def _quantity(arguments: Arguments) -> str:
    """A number or a range with its unit, without the conversion."""
    parts = _unnamed(arguments)
    return " ".join(parts[: 4 if parts[1:] and parts[1] in _RANGE_WORDS else 2])


def _value(arguments: Arguments) -> str:
    power = f"×10^{arguments['e']}" if "e" in arguments else ""
    return f"{arguments.get('1', '')}{power} {_first_of('u', 'ul')(arguments)}".rstrip()


def _fraction(arguments: Arguments) -> str:
    parts = _unnamed(arguments)
    return " ".join([*parts[:-2], "/".join(["1", *parts][-2:])])


def _as_of(arguments: Arguments) -> str:
    words = "as of" if "lc" in arguments else "As of"
    return arguments.get("alt") or f"{words} {arguments.get('1', '')}"


def _year(arguments: Arguments) -> str:
    return arguments.get("1", "") + "年"


_FIRST = _first_of("1", "text")
_SECOND = _first_of("2", "text")
_GROUPS: dict[str, Renderer] = {
    "仮リンク,ill,ill2,illm,interlanguage link,link-interwiki": _first_of("label", "lt", "1"),
    "lang,rtl-lang,script,langx,color,colour,font color,fontsize,audio,interlang": _SECOND,
    "transl,transliteration,lang with name,langwithname,resize": _first_of("3", "2", "1"),
    "formatnum,nowrap,nobr,small,smaller,midsize,big,larger,large,sup,sub,sc,smallcaps,em,strong,"
    "b,i,u,var,mvar,math,code,kbd,abbr,vr,angbr,unicode,ipa,ipa2,polytonic,nihongo2,ilq,ruby,ルビ,"
    "jis2004フォント,jis90フォント,cp932フォント,補助漢字フォント,拡張漢字,高線,下げ核,ピン音,flag,"
    "en,de,fr,es,it,pt,nl,la,el,ru,ko,ar,vanchor,visible anchor,railgauge,oldstyledate,"
    "citation needed span,要出典,疑問点,要検証,独自研究": _FIRST,
    "zh": _first_of("1", "c", "t", "s"),
    "読み仮名,読み仮名 ruby不使用,読み": _glossed("（", "）"),
    "nihongo": _glossed(" (", ")"),
    "quote,quotation,blockquote,cquote,bquote,引用": _quotation,
    "convert,cvt,unité": _quantity,
    "val": _value,
    "frac,sfrac,分数": _fraction,
    "chem,chem2,linktext": _joined(""),
    "uss,hms": _FIRST,
    "as of": _as_of,
    "和暦,年": _year,
    "nbsp,spaces,space,sp,thinsp,pad": _fixed(" "),
    "ndash": _fixed("–"),
    "mdash,mdashb": _fixed("—"),
    "snd,spnd,spaced ndash,spaced en dash": _fixed(" – "),
    "'s": _fixed("&#39;s"),
    "'": _fixed("&#39;"),
    "=": _fixed("&#61;"),
}
_RENDERERS = {name: renderer for names, renderer in _GROUPS.items() for name in names.split(",")}


@lru_cache(1 << 14)
def _find_renderer(name: str) -> Renderer | None:
    name = name.strip().lower().replace("_", " ")
    # {{lang-en|…}}, and the tags that question a stretch of text, such as {{要出典範囲|…}}
    if name.startswith("lang-") or name.rstrip("2").endswith("範囲"):
        return _FIRST
    return _RENDERERS.get(name)
