"""One `Language` for each code. No other package asks which language it has."""

import re
from functools import cache

from hubless.languages.language import Analyser, Language, with_cues
from hubless.languages.tagsets import japanese_class
from hubless.languages.tokens import Pos


class English(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp1252")
    signs = re.compile(r"(?i)\b(the|of|and|to|is|with|for)\b")
    cues = with_cues(
        filler="the a an also as is was",
        joined="and nor but to versus vs",
        either="or",
        renamed="called known alias aka namely i.e. abbreviated",
    )
    negation = re.compile(r"^(?:un|non ?|anti ?|dis|i[nmlr])(?=[a-z]{4})|(?<=...)less$")
    action = re.compile(r".{3}(ion|ment|ing|ance|al)$")
    small_words = frozenset({"of", "the", "and", "for", "no"})

    def analyser(self) -> Analyser:
        from hubless.languages.english import EnglishAnalyser

        return EnglishAnalyser()


class Japanese(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp932", "euc_jis_2004", "iso2022_jp")
    script = "CJK"
    signs = re.compile(r"[ぁ-ヺ]")
    cues = with_cues(
        filler="「 」 『 』 は を",
        joined="、 ・ と や および 及び ならびに 並びに から 対 and vs",
        either="または 又は あるいは 或いは もしくは 若しくは ないし or",
        renamed="別名 別称 通称 略称 俗称 愛称 旧称 すなわち つまり いわゆる",
        quote="」 』",
        closing="、",
        naming="とも",
    )
    negation = re.compile(r"^[不非無未反]")
    numeral = re.compile(r"[\d一二三四五六七八九十百千万]")
    small_words = English.small_words  # of the English names that Japanese text quotes

    def analyser(self) -> Analyser:
        from hubless.languages.japanese import JapaneseAnalyser

        return JapaneseAnalyser()

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        """Other taggers than MeCab give the tags of Universal Dependencies, in Latin letters."""
        if tag.isascii():
            return super().classify(tag, surface, base)
        return japanese_class(tag, surface, base)


LANGUAGES = {"en": English, "ja": Japanese}


@cache
def language_for(code: str) -> Language:
    """The language of a code such as `en`, `ja-JP` or `pt_BR`."""
    code = re.split("[-_]", code.lower())[0]
    return LANGUAGES.get(code, Language)(code)
