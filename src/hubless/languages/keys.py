"""When two spellings are the same term."""

import re
import unicodedata

UNSPACED_LANGUAGES = frozenset({"ja", "zh", "th", "lo", "km", "my"})
GAPS = re.compile(r"[\s\-‐‑–_]+")
UNUSUAL = re.compile(r"[^\0-~ぁ-ゖァ-ー一-鿿、。「」]")


def normalise(text: str) -> str:
    """NFKC. The unusual characters go first, so that Python's quick check can pass the rest."""
    if not text.isascii():
        for character in set(UNUSUAL.findall(text)):
            if not unicodedata.is_normalized("NFKC", character):
                text = text.replace(character, unicodedata.normalize("NFKC", character))
    return unicodedata.normalize("NFKC", text)


def separator(language: str) -> str:
    """What stands between the words of a phrase."""
    return "" if language in UNSPACED_LANGUAGES else " "


def fold(text: str, language: str) -> str:
    """The text without differences of width, case, spacing and hyphenation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    if folded.isalnum():
        return folded
    return GAPS.sub(separator(language), folded.replace("’", "'")).strip()
