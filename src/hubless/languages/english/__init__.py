"""English. Its analyser is slow to import, so that waits until it is needed."""

import re
import unicodedata

from hubless.languages.english.grammar import FUNCTION_WORDS, GRAMMAR
from hubless.languages.language import Analyser, Language, with_cues
from hubless.languages.tokens import Pos

ARTICLE = re.compile(r"^\s*(?:[Tt]he|an?|An) +(?=\S)")
ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")


class English(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp1252")
    other_tags = ("eng", "english", "英語版?", "英文", "英訳")
    signs = re.compile(r"(?i)\b(the|of|and|to|is|with|for)\b")
    grammar = GRAMMAR
    own_plurals = frozenset({"customs", "savings", "premises", "damages", "arms", "proceeds"})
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
        from hubless.languages.english.analyser import EnglishAnalyser

        return EnglishAnalyser(self.classify)

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        if base.lower() in FUNCTION_WORDS:
            return Pos.FUNCTION
        return super().classify(tag, surface, base)

    def fold(self, text: str) -> str:
        """Accents go too, since English writers often drop them: Tōdai-ji, Ménière."""
        if text.isascii() and text.isalnum():
            return text.lower()
        folded = super().fold(text)
        if folded.isascii():
            return folded
        return unicodedata.normalize("NFC", ACCENT.sub("", unicodedata.normalize("NFD", folded)))

    def cut(self, typed: str) -> list[str]:
        from hubless.languages.english.analyser import WORD

        return self.fold(" ".join(WORD.findall(ARTICLE.sub("", self.normalise(typed))))).split()

    def singular(self, noun: str) -> str:
        from hubless.languages.english.analyser import noun_base

        return noun_base(noun)[0]
