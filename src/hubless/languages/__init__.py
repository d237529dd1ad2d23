"""One `Language` for each code. No other package asks which language it has."""

import re
from functools import cache

from hubless.languages.language import Analyser, Language


class English(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp1252")
    signs = re.compile(r"(?i)\b(the|of|and|to|is|with|for)\b")

    def analyser(self) -> Analyser:
        from hubless.languages.english import EnglishAnalyser

        return EnglishAnalyser()


class Japanese(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp932", "euc_jis_2004", "iso2022_jp")
    script = "CJK"
    signs = re.compile(r"[ぁ-ヺ]")

    def analyser(self) -> Analyser:
        from hubless.languages.japanese import JapaneseAnalyser

        return JapaneseAnalyser()


LANGUAGES = {"en": English, "ja": Japanese}


@cache
def language_for(code: str) -> Language:
    """The language of a code such as `en`, `ja-JP` or `pt_BR`."""
    code = re.split("[-_]", code.lower())[0]
    return LANGUAGES.get(code, Language)(code)
