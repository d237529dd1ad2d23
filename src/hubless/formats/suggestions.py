"""Ranked candidates, as the glossary and the synonym list both hold them."""

import csv
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hubless.formats.decisions import ACCEPTED
from hubless.formats.tables import StrPath

SUGGESTED, GENERAL, UNANSWERED, DICTIONARY = "suggested", "general", "unanswered", "dictionary"


class Suggestion(NamedTuple):
    term: str
    rank: int
    candidate: str
    confidence: float
    # From a ranker: `suggested`; `general` for a general word or a fragment, which the exports pass
    # over; or `unanswered`, with rank 0 and no candidate. Later also `dictionary` and `accepted`.
    status: str = SUGGESTED
    why: str = ""  # in plain words, parted by "; "

    @property
    def is_settled(self) -> bool:
        return self.status in (DICTIONARY, ACCEPTED)


Answers = list[Suggestion]  # for one term, best first


def read_suggestions(path: StrPath) -> list[Suggestion]:
    """A ranker's table, `glossary.tsv` or `synonyms.tsv`."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        rows = islice(csv.reader(file, delimiter="\t"), 1, None)
        return [Suggestion(row[0], int(row[1]), row[2], float(row[3]), *row[4:6]) for row in rows]
