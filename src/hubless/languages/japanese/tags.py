"""From the tags of IPAdic and UniDic to our classes."""

from functools import cache

from hubless.languages.tokens import Pos, is_symbol

# The longest matching start of a tag decides.
JAPANESE = {
    "名詞": Pos.NOUN,
    "名詞,固有名詞": Pos.NAME,
    "名詞,サ変接続": Pos.VERBAL_NOUN,
    "名詞,形容動詞語幹": Pos.ADJECTIVAL_NOUN,
    "名詞,副詞可能": Pos.ADVERBIAL_NOUN,
    "名詞,数": Pos.NUMBER,
    "名詞,代名詞": Pos.FUNCTION_NOUN,
    "名詞,非自立": Pos.FUNCTION_NOUN,
    "名詞,特殊": Pos.FUNCTION_NOUN,
    "名詞,接続詞的": Pos.FUNCTION_NOUN,
    "名詞,動詞非自立的": Pos.FUNCTION_NOUN,
    "名詞,引用文字列": Pos.FUNCTION_NOUN,
    "名詞,接尾": Pos.SUFFIX,
    "名詞,接尾,助数詞": Pos.COUNTER,
    "名詞,接尾,副詞可能": Pos.FUNCTION_NOUN,
    "名詞,接尾,助動詞語幹": Pos.FUNCTION_NOUN,
    "名詞,接尾,特殊": Pos.FUNCTION_NOUN,
    "接頭詞,名詞接続": Pos.PREFIX,
    "動詞,自立": Pos.VERB,
    "形容詞,自立": Pos.ADJECTIVE,
    "副詞": Pos.ADVERB,
    "記号": Pos.SYMBOL,
    "記号,アルファベット": Pos.NOUN,
    # UniDic
    "名詞,普通名詞,サ変可能": Pos.VERBAL_NOUN,
    "名詞,普通名詞,副詞可能": Pos.ADVERBIAL_NOUN,
    "名詞,普通名詞,助数詞可能": Pos.COUNTER,
    "名詞,数詞": Pos.NUMBER,
    "名詞,助動詞語幹": Pos.FUNCTION_NOUN,
    "代名詞": Pos.FUNCTION_NOUN,
    "形状詞": Pos.ADJECTIVAL_NOUN,
    "形状詞,助動詞語幹": Pos.FUNCTION_NOUN,
    "接頭辞": Pos.PREFIX,
    "接尾辞,名詞的": Pos.SUFFIX,
    "接尾辞,名詞的,助数詞": Pos.COUNTER,
    "接尾辞,名詞的,副詞可能": Pos.FUNCTION_NOUN,
    "接尾辞,形状詞的": Pos.SUFFIX,
    "動詞": Pos.FUNCTION,
    "動詞,一般": Pos.VERB,
    "形容詞,一般": Pos.ADJECTIVE,
    "記号,文字": Pos.NOUN,
    "補助記号": Pos.SYMBOL,
}
# Words that the dictionaries call content words or affixes, but that belong to no term.
JAPANESE_FUNCTION_WORDS = {
    **dict.fromkeys(["する", "ある", "いる", "なる", "できる", "ない"], Pos.FUNCTION),
    **dict.fromkeys(["各", "同", "当", "約", "第"], Pos.FUNCTION),
    **dict.fromkeys(["たち", "ら", "さん", "等", "ごと", "こと", "もの"], Pos.FUNCTION_NOUN),
    **dict.fromkeys(["以降", "以前", "以後", "以来", "以上", "以下", "以外"], Pos.FUNCTION_NOUN),
}


def japanese_class(tag: str, surface: str, base: str) -> Pos:
    if is_symbol(surface):
        return Pos.SYMBOL
    return JAPANESE_FUNCTION_WORDS.get(base) or _japanese_class(tag)


@cache
def _japanese_class(tag: str) -> Pos:
    while tag and tag not in JAPANESE:
        tag = tag.rpartition(",")[0]
    return JAPANESE.get(tag, Pos.FUNCTION)
