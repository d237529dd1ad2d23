"""Sudachi's synonym dictionary: a word a line, in numbered groups."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from hubless.errors import InputError
from hubless.formats.exports.omissions import LeftOut, sift
from hubless.formats.suggestions import Suggestion, by_term
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.sheets import cell

MAX_GROUP_SIZE = 200
_GROUP, _EXPANSION, _WORD = 0, 2, 8  # columns
_BOTH_WAYS, _ONLY_REACHED, _NEVER = "0", "1", "2"  # how a search expands from and to a word
_FIRST_GROUP = 100_001  # clear of the numbers in Sudachi's own dictionary


def holds_groups(rows: list[Row]) -> bool:
    fitting = sum(
        len(row) >= _WORD
        and row[_GROUP][:1].isdigit()
        and not any(text[:1].isalpha() for text in row[1:7])
        for row in rows
    )
    return 2 * fitting > len(rows)


def pairs_in_groups(rows: list[Row], place: str) -> list[tuple[str, str]]:
    """The pairs in which one word expands to the other; that word comes first."""
    groups: dict[str, list[tuple[str, bool]]] = {}
    for row in rows:
        if not cell(row, _WORD):
            raise InputError(f"{place}: no word in column 9 of {','.join(row)[:60]!r}; add it")
        if not row[_EXPANSION].startswith(_NEVER):
            expands = not row[_EXPANSION].startswith(_ONLY_REACHED)
            groups.setdefault(row[_GROUP], []).append((row[_WORD], expands))
    pairs = []
    for number, group in groups.items():
        if len(group) > MAX_GROUP_SIZE:
            raise InputError(f"{place}: group {number} has over {MAX_GROUP_SIZE} words; split it")
        group.sort(key=lambda member: not member[1])
        pairs += [(a, b) for (a, expands), (b, _) in combinations(group, 2) if expands and a != b]
    return pairs


def write_sudachi(path: StrPath, suggestions: Sequence[Suggestion]) -> LeftOut:
    """A group for each term. Only the term expands, so its synonyms do not reach each other."""

    def objection(term: str, candidate: str) -> str:
        # The format allows quoting, but its own dictionary builder splits at every comma.
        return "holds a comma or a quotation mark" if {",", '"'} & {*term, *candidate} else ""

    kept, left_out = sift(suggestions, objection)
    groups = []
    for number, (term, group) in enumerate(by_term(kept).items(), _FIRST_GROUP):
        words = dict.fromkeys([term, *(suggestion.candidate for suggestion in group)])
        lines = (
            f"{number},1,{_BOTH_WAYS if word == term else _ONLY_REACHED},{n},0,0,0,(),{word},,\n"
            for n, word in enumerate(words, 1)
        )
        groups.append("".join(lines))
    Path(path).write_text("\n".join(groups), encoding="utf-8", newline="")
    return left_out
