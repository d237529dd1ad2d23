"""What the exports hold of one pair."""

import re
from collections.abc import Iterable
from typing import NamedTuple

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Use(NamedTuple):
    """How a corpus uses a term."""

    occurrences: int = 0
    sentence: str = ""
    document: str = ""


class Entry(NamedTuple):
    """A term's entries stand together, the preferred one first. A synonym rule goes one way."""

    term: str
    rank: int
    candidate: str
    confidence: float
    status: str = "suggested"  # or `dictionary` or `accepted`
    term_use: Use = Use()
    candidate_use: Use = Use()


def by_term(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.term, []).append(entry)
    return groups
