"""What the name of a column or a sheet says that it holds. The words are in `names.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

TERM_ROLES = ("source", "target", "term")

_WORDS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
_ROLE_OF = {word: role for role, words in _WORDS["roles"].items() for word in words.split()}
_CODE_OF = {w: code for code, words in _WORDS["languages"].items() for w in (code, *words.split())}
_LONGEST_NAME = 100
_SHORT_BYTES = 3  # words such as "it" and 日 count only in a name whose other words are known
_SERIAL_CODE = re.compile(r"(?i)[a-z]{2}\d+|[a-z]+_?(0|\d\d+)")  # EN1, word007: entries, not names


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Finds the longest of the words. Latin ones must stand whole; others may be compounded."""
    patterns = [
        rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word
        for word in sorted(words, key=len, reverse=True)
    ]
    return re.compile("|".join(patterns))


_KNOWN = _any_of([*_ROLE_OF, *_CODE_OF, *_WORDS["fillers"].split()])
FORBIDDING = _any_of(_WORDS["roles"]["forbidden"].split())  # to match against `plain` text


class Name(NamedTuple):
    title: str = ""  # the same for "Japanese 1" and "Japanese 2"
    role: str = ""  # one of the roles in `names.toml`, or unknown
    language: str = ""
    exact: bool = False  # whether all its words are known


def plain(text: str) -> str:
    """`Do not use` and `DoNotUse` both give `do_not_use`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:_LONGEST_NAME]))
    return "_".join(re.findall(r"(?:[^\W\d_]|['×])+", text.casefold()))


def read_name(text: str) -> Name:
    if text == "#":
        return Name(text, "extra", exact=True)
    if _SERIAL_CODE.fullmatch(text):
        return Name(text)
    title = re.sub(r"^([a-z]{2})_([a-z]{2}|han[st])$", _without_region, plain(text))
    exact = not _KNOWN.sub("", title).strip("_")
    words = [w for w in _KNOWN.findall(title) if exact or len(w.encode()) > _SHORT_BYTES]
    language = next((_CODE_OF[word] for word in words if word in _CODE_OF), "")
    role = next((role for role in _WORDS["roles"] if role in map(_ROLE_OF.get, words)), "")
    if language and role in ("", *TERM_ROLES):
        return Name(language if exact else title, "term", language, exact)
    return Name(title, role, language, exact and bool(role))


def _without_region(tag: re.Match[str]) -> str:
    return tag[1] if tag[1] in _CODE_OF else tag[0]
