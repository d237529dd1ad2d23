"""What a dictionary's cell says: one term (TCP/IP) or several (車/自動車), with or without a note.

The corpus knows, so each function is given the counts of a cell's `readings`.
"""

import re
from collections.abc import Mapping
from itertools import product

# A bracket at either end that is set off, as in "cell (n.)" and "細胞(さいぼう)" but not "poly(A)".
_NOTE = re.compile(
    r"\s+[(\[][^()\[\]]*[)\]]$|(?<=[^\0-~])\([^()]*\)$|^\([^()]*\)(?=[^!-~])"
    r"|[（【][^（）【】]*[）】]$|^[（【][^（）【】]*[）】]"
)
_OUTSIDE_BRACKETS = r"(?![^(（]*[)）])"
_LIST_MARK = re.compile(rf"[;；、|]{_OUTSIDE_BRACKETS}")
_ANY_MARK = re.compile(rf"(?:[;；、|/／]|(?<!\d)[,，]){_OUTSIDE_BRACKETS}")
_PHRASE = re.compile(r"[A-Za-z],? [A-Za-z]")

Counts = Mapping[str, int]


def readings(cell: str) -> set[str]:
    """Every text that the cell may turn out to list."""
    texts = {cell, *_parts(cell)}
    return texts | set(map(_without_note, texts))


def pairs_in(source: str, target: str, counts: tuple[Counts, Counts]) -> list[tuple[str, str]]:
    """The pairs that two cells list. `counts` are of the source's corpus and the target's."""
    parallel = len(_parts(source)) == len(_parts(target)) and not (
        _LIST_MARK.search(source) and _LIST_MARK.search(target)
    )
    sources, targets = _terms(source, counts[0], parallel), _terms(target, counts[1], parallel)
    if not parallel:
        return list(product(sources, targets))
    if len(sources) == len(targets):  # input/output and 入力/出力 go part for part
        return list(zip(sources, targets, strict=True))
    return [(_term(source, counts[0]), _term(target, counts[1]))]


def _terms(cell: str, counts: Counts, parallel: bool) -> list[str]:
    whole, parts = _term(cell, counts), [_term(part, counts) for part in _parts(cell)]
    found = [counts[part] for part in parts]
    if _LIST_MARK.search(cell) and not parallel:  # running text holds such lists by chance
        several = 2 * counts[whole] <= max(found)
    else:  # "shock, septic" and "loss/lack of hair" list no two terms
        enough = all if parallel or _PHRASE.search(cell) else any
        several = not counts[whole] and enough(found)
    return parts if several else [whole]


def _term(text: str, counts: Counts) -> str:
    """Without its note, unless the corpus mostly writes it so."""
    bare = _without_note(text)
    return text if 2 * counts[text] > counts[bare] else bare


def _parts(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, _ANY_MARK.split(cell)))) or [cell]


def _without_note(text: str) -> str:
    return _NOTE.sub("", text).strip() or text
