"""Text without the differences that no reader sees."""

import re
import unicodedata
from functools import cache

UNUSUAL = re.compile(r"[^\0-~ぁ-ゖァ-ー一-鿿、。「」]")
# Soft hyphens, spaces of no width, marks of direction and of ownership, and selectors of glyphs.
UNWRITTEN = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff™℠®\ufe00-\ufe0f\U000e0100-\U000e01ef]")
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Raised digits after a word or a stop, as against the power of a unit such as cm².
FOOTNOTE = re.compile(rf"(?:(?<=[a-zA-Z]{{3}})|(?<=[.,、。ぁ-鿿]))[{RAISED}]+")


def normalise(text: str) -> str:
    """NFKC, without the marks that belong to no word."""
    if text.isascii():
        return text
    unusual = set(UNUSUAL.findall(text))
    if not unusual.isdisjoint(RAISED):
        text = FOOTNOTE.sub("", text)
    # These go one by one, so that Python's quick check can pass the rest.
    for character in unusual:
        if (plain := _plain(character)) != character:
            text = text.replace(character, plain)
    return unicodedata.normalize("NFKC", text)


@cache
def _plain(character: str) -> str:
    return "" if UNWRITTEN.match(character) else unicodedata.normalize("NFKC", character)
