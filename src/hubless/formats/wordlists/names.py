"""The names of columns and sheets: what they say, by `names.toml`, and which row holds them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hubless.formats.wordlists.delimited import Row

TERM_ROLES = ("source", "target", "term")
_LONE_ROLES = ("term", "forbidden")  # alone in its row, "translation" is more likely a term
_MAX_TITLE_ROWS, _MAX_ROWS_ABOVE_ONE_NAME = 10, 3

_WORDS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
_ROLE_OF = {word: role for role, words in _WORDS["roles"].items() for word in words.split()}
_CODE_OF = {w: code for code, words in _WORDS["languages"].items() for w in (code, *words.split())}
_LONGEST_NAME = 100
_SHORT_BYTES = 3  # words such as "it" and 日 count only in a name whose other words are known
_SERIAL_CODE = re.compile(r"(?i)[a-z]{2}\d+|[a-z]+_?(0|\d\d+)")  # EN1, word007: entries, not names
_REGIONAL_CODE = re.compile(rf"^({'|'.join(_WORDS['languages'])})_([a-z]{{2}}|han[st])$")  # en-US


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Finds the longest of the words. Latin ones must stand whole; others may be compounded."""
    patterns = [
        rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word
        for word in sorted(words, key=len, reverse=True)
    ]
    return re.compile("|".join(patterns))


_KNOWN = _any_of([*_ROLE_OF, *_CODE_OF, *_WORDS["fillers"].split()])
_FORBIDDING = _any_of(_WORDS["roles"]["forbidden"].split())


class Name(NamedTuple):
    title: str = ""  # the same for "Japanese 1" and "Japanese 2"
    role: str = ""  # one of the roles in `names.toml`, or unknown
    language: str = ""
    exact: bool = False  # whether all its words are known


def _plain(text: str) -> str:
    """`Do not use` and `DoNotUse` both give `do_not_use`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:_LONGEST_NAME]))
    return "_".join(re.findall(r"(?:[^\W\d_]|['×])+", text.casefold()))


def read_name(text: str) -> Name:
    if text == "#":
        return Name(text, "extra", exact=True)
    if _SERIAL_CODE.fullmatch(text):
        return Name(text)
    title = _REGIONAL_CODE.sub(r"\1", _plain(text))
    exact = not _KNOWN.sub("", title).strip("_")
    words = [w for w in _KNOWN.findall(title) if exact or len(w.encode()) > _SHORT_BYTES]
    language = next((_CODE_OF[word] for word in words if word in _CODE_OF), "")
    role = next((role for role in _WORDS["roles"] if role in map(_ROLE_OF.get, words)), "")
    if language and role in ("", *TERM_ROLES):
        return Name(language if exact else title, "term", language, exact)
    return Name(title, role, language, exact and bool(role))


def forbids(text: str, *, wholly: bool = False) -> bool:
    """Whether the text says "do not use" or the like; with `wholly`, that and nothing else."""
    find = _FORBIDDING.fullmatch if wholly else _FORBIDDING.search
    return not text.isdigit() and bool(find(_plain(text)))


def find_header(rows: list[Row], width: int = 2, wanted: Sequence[str] = ()) -> int | None:
    """The index of the row with the `wanted` names, else of the first with `width` known ones."""
    numbers = list(islice((n for n, row in enumerate(rows) if row), _MAX_TITLE_ROWS + 1))
    top = [[*filter(None, rows[number])] for number in numbers]
    for number, row in zip(numbers, top, strict=True):
        if wanted and {*map(str.casefold, wanted)} <= {*map(str.casefold, row)}:
            return number
    # What every row repeats is no name, as the codes in DeepL's "cell,細胞,EN,JA".
    repeated = set.intersection(*map(set, top)) if len(top) > 1 else set()
    for above, (number, row) in enumerate(zip(numbers, top, strict=True)):
        own = [text for text in row if text not in repeated]
        if len(row) == width == 1:
            name = read_name(row[0])
            set_apart = not above or (above <= _MAX_ROWS_ABOVE_ONE_NAME and not rows[number - 1])
            if set_apart and name.exact and name.role in _LONE_ROLES:
                return number
        elif _is_header(own, width) and (above <= 1 or max(map(len, top[:above])) < len(own)):
            return number
    return None


def _is_header(row: Row, width: int) -> bool:
    """Entries such as "English, 英語" and "source, 出典" are made of names too."""
    names = [name for name in map(read_name, row) if name.role]
    bare = [read_name(re.sub(r"[(（].*", "", text)) for text in row]  # English (US)
    exact = [name for name in bare if name.exact]
    kinds = {name.language or name.role for name in names}
    if len(exact) < 2:
        return any(name.language for name in exact) and len(kinds - {"extra"}) > 1
    numbered = all(re.search(r"(?i)(\d|[ _][ab])$", text) for text in row[:2])  # word1, word2
    extras = sum(name.role in ("extra", "status") for name in names)
    return len(row) - extras >= width and (len(kinds) > 1 or numbered)
