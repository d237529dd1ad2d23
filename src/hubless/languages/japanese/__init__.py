"""Japanese. MeCab is imported when it is first needed."""

import re

from hubless.languages.english import English
from hubless.languages.japanese.grammar import GRAMMAR
from hubless.languages.japanese.tags import japanese_class
from hubless.languages.language import KANJI, Analyser, Language, with_cues
from hubless.languages.tokens import Pos

# PDF fonts give radicals in place of the kanji that look like them. NFKC mends the others, but
# leaves these, or gives their Chinese forms. The last two are voicing marks, set apart from a kana.
LOOKALIKES = dict(
    zip(
        "⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⾭⿈⿊゛゜",
        "母民虎西長青食骨鬼麦黄斉歯竜亀戸青黄黒\u3099\u309a",
        strict=True,
    )
)
# Aozora Bunko's way to give a reading: ｜蒸気《じょうき》.
RUBY = re.compile(rf"[｜|](?=[^｜|《\n]{{1,20}}《)|《(?<={KANJI.pattern}《)[ぁ-ー]+》")


class Japanese(Language):
    reads_prose = True
    encodings = (*Language.encodings, "cp932", "euc_jis_2004", "iso2022_jp")
    other_tags = ("jp", "jpn", "japanese", "日本語版?", "和文", "和訳", "邦訳")
    signs = re.compile(r"[ぁ-ヺ]")
    grammar = GRAMMAR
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
        from hubless.languages.japanese.analyser import JapaneseAnalyser

        return JapaneseAnalyser()

    def classify(self, tag: str, surface: str, base: str) -> Pos:
        """Other taggers than MeCab give the tags of Universal Dependencies, in Latin letters."""
        if tag.isascii():
            return super().classify(tag, surface, base)
        return japanese_class(tag, surface, base)

    def normalise(self, text: str) -> str:
        for lookalike in filter(text.__contains__, LOOKALIKES):
            text = text.replace(lookalike, LOOKALIKES[lookalike])
        return super().normalise(RUBY.sub("", text) if "《" in text else text)
