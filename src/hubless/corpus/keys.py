"""When two spellings are the same term."""

import re
import unicodedata

UNSPACED_LANGUAGES = frozenset({"ja", "zh", "th", "lo", "km", "my"})
GAPS = re.compile(r"[\s\-‐‑–_]+")


def separator(language: str) -> str:
    """What stands between the words of a phrase."""
    return "" if language in UNSPACED_LANGUAGES else " "


def fold(text: str, language: str) -> str:
    """The text without differences of width, case, spacing and hyphenation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    if folded.isalnum():
        return folded
    return GAPS.sub(separator(language), folded.replace("’", "'")).strip()
