"""Whether a dictionary's cell is one term (TCP/IP) or several (車/自動車). The corpus knows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from hubless.formats.wordlists.table import MAX_ALTERNATIVES, Listed

# Brackets at an end that are set off, as in "cell (n.)" and "細胞(さいぼう)", but not "poly(A)".
_BRACKET = r"[(（\[【][^(（\[【)）\]】]*[)）\]】]"
_NOTES = re.compile(rf"(?:(?<=[^!-~])|(?=[（【]))(?:{_BRACKET} ?){{1,3}}$|^{_BRACKET}(?![!-~])")
_OUTSIDE_BRACKETS = r"(?![^(（]{0,300}[)）])"
_LIST_MARK = re.compile(rf"(?:[;；、|]| / ){_OUTSIDE_BRACKETS}")
_COMMA = r"(?<!\d)[,，](?! [A-Z][a-z])"  # not that of 1,2-diol or "Uji, Kyoto"
_ANY_MARK = re.compile(rf"(?:[;；、|/／]|{_COMMA}){_OUTSIDE_BRACKETS}")
_PHRASE = re.compile(r"[A-Za-z],? [A-Za-z]")
_HABIT = 0.05  # the share of entries with marks or notes from which a list is in the habit of them

Counts = Mapping[str, int]


def readings(cell: str) -> list[str]:
    """The cell as one term, and then each of its parts; all without their notes."""
    parts = list(filter(str.strip, _ANY_MARK.split(cell)))
    texts = [cell, *parts] if 1 < len(parts) <= MAX_ALTERNATIVES else [cell]
    return [_NOTES.sub("", text).strip() or text for text in map(str.strip, texts)]


def single_pairs(listed: Sequence[Listed], counts: tuple[Counts, Counts]) -> Iterator[Listed]:
    """An entry for each pair. `counts` are each corpus's, of its cells and their `readings`."""
    marked = [any(readings(cell) != [cell] for cell in entry[:2]) for entry in listed]
    habit = sum(marked) > _HABIT * len(listed)
    for entry, is_marked in zip(listed, marked, strict=True):
        if not is_marked or (not habit and counts[0][entry.source] and counts[1][entry.target]):
            yield entry
        else:
            yield from (Listed(*pair, entry.forbidden) for pair in _pairs(*entry[:2], counts))


def _pairs(source: str, target: str, counts: tuple[Counts, Counts]) -> list[tuple[str, str]]:
    ours, theirs = readings(source), readings(target)
    lists = bool(_LIST_MARK.search(source)), bool(_LIST_MARK.search(target))
    if len(ours) == len(theirs) > 1 and not all(lists):  # input/output and 入力/出力
        pairs = list(zip(ours, theirs, strict=True))
        found = [(counts[0][a], counts[1][b]) for a, b in pairs]
        return pairs[1:] if not any(found[0]) and all(map(all, found[1:])) else pairs[:1]
    return list(product(_terms(ours, counts[0], lists[0]), _terms(theirs, counts[1], lists[1])))


def _terms(readings: list[str], counts: Counts, is_list: bool) -> list[str]:
    whole, *parts = readings
    found = [counts[part] for part in parts]
    if is_list:  # running text can hold the same list by chance
        several = 2 * counts[whole] <= max(found, default=0)
    else:  # "shock, septic" and "loss/lack of hair" list no two terms
        several = not counts[whole] and (all if _PHRASE.search(whole) else any)(found)
    return parts if parts and several else [whole]
