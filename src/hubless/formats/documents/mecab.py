"""One line of MeCab's output: IPAdic, or UniDic in its comma or its tab layout."""

import csv
import re

from hubless.formats.documents.blocks import TaggedWord

_PART_OF_SPEECH = re.compile(r"(?:\w{1,3}詞|\w{0,2}記号|接[頭尾]辞|空白|フィラー|その他|未知語)\b")
_KATAKANA = re.compile(r"[ァ-ヶー]+")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_UNIDIC_FIELDS = 13  # the fewest in any release; IPAdic has 9, and user dictionaries add a few


def parse_mecab(line: str) -> TaggedWord | None:
    """Raises ValueError if the line is in no known layout."""
    surface, *columns = line.split("\t")
    if len(columns) >= 4 and _PART_OF_SPEECH.match(columns[3]):
        sound, reading, lemma, tag, kind, form = [*columns, "", ""][:6]
        base = _written_base(surface, sound, reading, lemma, kind, form) if kind else surface
        tags = tag.split("-")
    elif columns and _PART_OF_SPEECH.match(columns[0]):
        fields = next(csv.reader(columns[:1])) if '"' in columns[0] else columns[0].split(",")
        if len(fields) < 6 or (len(fields) == 7 and fields[6].startswith("代表表記:")):
            raise ValueError  # the second is JUMAN's dictionary
        if len(fields) >= _UNIDIC_FIELDS and surface != ",":
            base, reading = fields[10], fields[6]
        else:
            base, reading = [*fields, "", ""][6:8]
        tags = fields[:4]
    else:
        raise ValueError
    base = surface if base in ("", "*") or surface == "," else base
    tag = ",".join(tag for tag in tags if tag not in ("", "*"))
    reading = reading if _KATAKANA.fullmatch(reading) else ""
    return TaggedWord(surface, base, tag, reading, spaced=False) if surface else None


def _written_base(surface: str, sound: str, reading: str, lemma: str, kind: str, form: str) -> str:
    """An inflected word's dictionary form, in the spelling of the text.

    The tab layout has only the lemma, which respells words (する as 為る, かかる as 掛かる).
    """
    if form in ("終止形-一般", "連体形-一般") and not kind.startswith(("文語", "助動詞")):
        return surface
    if "一段" in kind and form in ("未然形-一般", "連用形-一般"):
        return surface + "る"
    shared = 0
    for spoken, written in zip(sound, reading[:-1], strict=False):
        if spoken not in (written, "ー", {"ヅ": "ズ", "ヂ": "ジ"}.get(written)):
            break
        shared += 1
    stem = surface[: max(0, len(surface) - len(sound) + shared)]
    if not all("ぁ" <= character <= "ん" for character in surface[len(stem) :]):
        return lemma.partition("-")[0]  # the kanji itself changes its sound, as in 来る
    return stem + reading[shared:].translate(_TO_HIRAGANA)
