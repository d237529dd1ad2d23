"""What the exports hold of one pair."""

from typing import NamedTuple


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
