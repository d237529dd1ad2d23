"""Ranked candidates, as the glossary and the synonym list both hold them."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hubless.formats.decisions import ACCEPTED
from hubless.formats.tables import StrPath

SUGGESTED, GENERAL, UNANSWERED, DICTIONARY = "suggested", "general", "unanswered", "dictionary"

_ROW = r'(?:[^"\n]++|"[^"]*")*+\n'  # a quoted cell may hold line breaks
_FIRST_CELL = r'(?:[^"\t]++|"[^"]*")*+\t'
_ROWS_OF_A_TERM = re.compile(rf"(?P<first>(?P<term>{_FIRST_CELL}){_ROW})(?:(?P=term){_ROW})*+")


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


class RankedTable:
    """A ranker's table. Most rows are only copied, so they stay text until they are asked for."""

    def __init__(self, path: StrPath) -> None:
        _, _, body = Path(path).read_bytes().decode().partition("\n")
        found = [*_ROWS_OF_A_TERM.finditer(body)]
        self.best = {row.term: row for row in _parse(rows["first"] for rows in found)}
        self._text = {
            term: "" if best.status == UNANSWERED else rows[0]
            for (term, best), rows in zip(self.best.items(), found, strict=True)
        }

    def answers(self, term: str) -> Answers:
        return _parse(re.findall(_ROW, self._text.get(term, "")))

    def candidates(self, term: str) -> list[str]:
        """Those of `answers`, in a fifth of the time."""
        if '"' in self._text[term]:
            return [answer.candidate for answer in self.answers(term)]
        tabs_in_a_row = len(Suggestion._fields) - 1
        return self._text[term].split("\t")[2::tabs_in_a_row]

    def write(
        self, path: StrPath, columns: Sequence[str], answers: Mapping[str, Answers | None]
    ) -> None:
        """Write these terms' answers. None stands for the rows that were read."""
        with Path(path).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            writer.writerow(columns)
            for term, group in answers.items():
                if group is None:
                    file.write(self._text[term])
                else:
                    writer.writerows(group)


def _parse(rows: Iterable[str]) -> list[Suggestion]:
    return [
        Suggestion(term, int(rank), candidate, float(confidence), status, why)
        for term, rank, candidate, confidence, status, why in csv.reader(rows, delimiter="\t")
    ]
