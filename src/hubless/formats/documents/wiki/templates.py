"""The text that common templates show inside a sentence. All other templates show nothing."""

import re
from itertools import count

_NAME = re.compile(r"[^|:]{0,40}")
_ARGUMENT = re.compile(r"\|(?:\s*([\w -]{1,30})=)?((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")
_FIELD = re.compile(r"\$(\??)(\w+|\*)", re.ASCII)
_RANGE_WORDS = ("to", "and", "or", "by", "x", "×", "-", "–")

# Names, and their forms: the first whose arguments are all given is shown. $1 is the first
# argument without a name, $* all of those, and $range the second if it makes a range.
# $?name must be given, but does not show.
_FIRST = ["$1", "$text"]
_GROUPS = {
    "仮リンク,ill,ill2,illm,interlanguage link,link-interwiki": ["$label", "$lt", "$1"],
    "lang,rtl-lang,script,langx,color,colour,font color,fontsize,audio,interlang": ["$2", "$text"],
    "transl,transliteration,lang with name,langwithname,resize": ["$3", "$2", "$1"],
    "formatnum,nowrap,nobr,small,smaller,midsize,big,larger,large,sup,sub,sc,smallcaps,em,strong,"
    "b,i,u,var,mvar,math,code,kbd,abbr,vr,angbr,unicode,ipa,ipa2,polytonic,nihongo2,ilq,ruby,ルビ,"
    "jis2004フォント,jis90フォント,cp932フォント,補助漢字フォント,拡張漢字,高線,下げ核,ピン音,flag,"
    "en,de,fr,es,it,pt,nl,la,el,ru,ko,ar,vanchor,visible anchor,railgauge,oldstyledate,uss,hms,"
    "citation needed span,要出典,疑問点,要検証,独自研究": _FIRST,
    "zh": ["$1", "$c", "$t", "$s"],
    "読み仮名,読み仮名 ruby不使用,読み": ["$1（$2）", "$1"],
    "nihongo": ["$1 ($2)", "$1 ($3)", "$2 ($3)", "$*"],
    "quote,quotation,blockquote,cquote,bquote,引用": ["\n$text\n", "\n$quote\n", "\n$1\n", "\n"],
    "convert,cvt,unité": ["$1 $range $3 $4", "$1 $2", "$1"],
    "val": ["$1×10^$e $u", "$1×10^$e $ul", "$1×10^$e", "$1 $u", "$1 $ul", "$1"],
    "frac,sfrac,分数": ["$1 $2/$3", "$1/$2", "1/$1"],
    "chem,chem2,linktext": ["$*"],
    "as of": ["$alt", "as of $1$?lc", "As of $1"],
    "和暦,年": ["$1年"],
    "nbsp,spaces,space,sp,thinsp,pad": [" "],
    "ndash": ["–"],
    "mdash,mdashb": ["—"],
    "snd,spnd,spaced ndash,spaced en dash": [" – "],
    "'s": ["&#39;s"],
    "'": ["&#39;"],
    "=": ["&#61;"],
}
_FORMS = {name: forms for names, forms in _GROUPS.items() for name in names.split(",")}


def render_template(body: str) -> str:
    """What `{{body}}` shows, given that templates inside it are already rendered."""
    written = _NAME.match(body)[0]  # type: ignore[index]
    name = written.strip().lower().replace("_", " ")
    # {{lang-en|…}}, and the tags that question a stretch of text, such as {{要出典範囲|…}}
    wraps_text = name.startswith("lang-") or name.endswith(("範囲", "範囲2"))
    forms = _FIRST if wraps_text else _FORMS.get(name, [])
    arguments = _arguments(body[len(written) + 1 :]) if forms else {}
    for form in forms:
        if all(arguments.get(key) for _, key in _FIELD.findall(form)):
            return _FIELD.sub(lambda field: "" if field[1] else arguments[field[2]], form)
    return ""


def _arguments(text: str) -> dict[str, str]:
    arguments, positions = {}, map(str, count(1))
    for name, value in _ARGUMENT.findall("|" + text):
        arguments[name.strip() or next(positions)] = value.strip()
    arguments["*"] = "".join(value for name, value in arguments.items() if name.isdecimal())
    if arguments.get("2") in _RANGE_WORDS:
        arguments["range"] = arguments["2"]
    return arguments
