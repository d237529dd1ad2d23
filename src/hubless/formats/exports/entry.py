"""What the exports hold of one pair, and which pairs they cannot hold."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

LeftOut = list[tuple[str, str, str]]  # term, candidate, reason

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


def sift(entries: Iterable[Entry], objection: Callable[[str], str]) -> tuple[list[Entry], LeftOut]:
    """What can be written, and the rest. `objection` gives its reason against a word, or ""."""
    kept, left_out = [], []
    for entry in entries:
        if reason := objection(entry.term) or objection(entry.candidate):
            left_out.append((entry.term, entry.candidate, reason))
        else:
            kept.append(entry)
    return kept, left_out
