"""Sudachi's synonym dictionary: a word a line, in numbered groups."""

from itertools import combinations

from hubless.errors import InputError
from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.sheets import cell

MAX_GROUP_SIZE = 200
_GROUP, _EXPANSION, _WORD = 0, 2, 8  # columns
_BOTH_WAYS, _ONLY_REACHED, _NEVER = "0", "1", "2"  # how a search expands from and to a word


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
