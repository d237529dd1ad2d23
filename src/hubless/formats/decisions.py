"""The review page's downloads, also after a spreadsheet has saved them again."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.sheets import Sheet, cell, read_sheets

VERSION = 2
COLUMNS = ("term", "candidate", "decision", "correction", "time", "reviewer")
REQUIRED_COLUMNS = COLUMNS[:3]

# About a pair
ACCEPTED, PREFERRED, REJECTED = "accepted", "preferred", "rejected"
# About one word, with the other cell empty
NOT_A_TERM, CORRECTED = "not a term", "corrected"
# `undecided` clears what was decided before; `undone` erases the one decision that has its time.
UNDECIDED, UNDONE = "undecided", "undone"

_TYPED_BY_HAND = {
    **dict.fromkeys(("accept", "yes", "true"), ACCEPTED),
    **dict.fromkeys(("reject", "no", "false"), REJECTED),
    "": UNDECIDED,
}
# How many of a row's two words each choice may come with.
_WORDS = {
    **dict.fromkeys((ACCEPTED, PREFERRED, REJECTED), (2,)),
    **dict.fromkeys((NOT_A_TERM, UNDECIDED, UNDONE), (1, 2)),
    CORRECTED: (1,),
}
_LABEL = re.compile(r"hubless decisions version (\d+)(?: for (lexicon|synonyms) (\S+) (\S+))?")


class Decision(NamedTuple):
    term: str
    candidate: str
    choice: str
    correction: str = ""  # the right spelling of a corrected word
    time: int = 0  # milliseconds since 1970, or 0 for a row without a time
    reviewer: str = ""
    file: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return self.term, self.candidate

    @property
    def accepts(self) -> bool:
        return self.choice in (ACCEPTED, PREFERRED)

    def is_overruled_by(self, newer: "Decision") -> bool:
        same = self.choice == newer.choice and self.correction == newer.correction
        return not (same or (self.accepts and newer.accepts) or self.choice == UNDECIDED)

    def turned(self) -> "Decision":
        return self._replace(term=self.candidate, candidate=self.term)


class Subject(NamedTuple):
    """What decisions are about."""

    branch: str  # the product's block in the config: `lexicon` or `synonyms`
    source: str  # the codes of the term's language and the candidate's
    target: str

    def __str__(self) -> str:
        if self.branch == "synonyms":
            return f"synonyms in {self.source}"
        return f"a glossary from {self.source} to {self.target}"

    def turned(self) -> "Subject":
        return Subject(self.branch, self.target, self.source)

    @property
    def header(self) -> list[str]:
        return [*COLUMNS, f"hubless decisions version {VERSION} for {' '.join(self)}"]


class DecisionTable(NamedTuple):
    subject: Subject | None  # unless the header does not state it, as in version 1
    decisions: list[Decision]


class NotDecisionsError(InputError):
    """The file is something else, which a folder of decisions may also hold."""


def read_decision_tables(path: StrPath) -> list[DecisionTable]:
    """A table for each header, since downloads may have been pasted together."""
    try:
        sheets = read_sheets(path)
    except InputError as error:
        raise NotDecisionsError(str(error)) from None
    if tables := [table for sheet in sheets for table in _tables(sheet, str(path))]:
        return tables
    raise NotDecisionsError(
        f"{path}: no header with {', '.join(REQUIRED_COLUMNS)}; give the review page's download"
    )


def _tables(sheet: Sheet, file: str) -> list[DecisionTable]:
    tables: list[DecisionTable] = []
    columns: dict[str, int] = {}
    for number, row in enumerate(sheet.rows, 1):
        place = f"{sheet.place}, row {number}"
        names = [text.casefold() for text in row]
        if all(column in names for column in REQUIRED_COLUMNS):
            columns = {column: names.index(column) for column in COLUMNS if column in names}
            tables.append(DecisionTable(_stated_subject(names, place), []))
        elif tables:
            # The page puts an apostrophe before what a spreadsheet would not keep as text.
            cells = {name: cell(row, column).removeprefix("'") for name, column in columns.items()}
            tables[-1].decisions.extend(_decision(cells, place, file))
    return tables


def _stated_subject(names: list[str], place: str) -> Subject | None:
    label = _LABEL.search(" ".join(names))
    if label and not 1 <= int(label[1]) <= VERSION:
        raise InputError(f"{place}: format version {label[1]}, not {VERSION}; update Hubless")
    return Subject(*label.group(2, 3, 4)) if label and label[2] else None


def _decision(cells: dict[str, str], place: str, file: str) -> Iterator[Decision]:
    term, candidate, typed, correction, time, reviewer = (cells.get(name, "") for name in COLUMNS)
    choice = _TYPED_BY_HAND.get(typed.casefold(), typed.casefold())
    words = bool(term) + bool(candidate)
    if not typed and words < 2:  # a note, or a row that was left unfinished
        return
    if words not in _WORDS.get(choice, ()) or (choice == CORRECTED and not correction):
        raise InputError(
            f"{place}: cannot read {(term, candidate, typed)}; give a term, a candidate and one of "
            "accepted, preferred, rejected and undecided; or a term and `not a term`; or a term, "
            "`corrected` and a correction"
        )
    if choice == NOT_A_TERM and term:
        candidate = ""
    correction = correction if choice == CORRECTED else ""
    yield Decision(term, candidate, choice, correction, _milliseconds(time, place), reviewer, file)


def _milliseconds(time: str, place: str) -> int:
    if not time:
        return 0
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        raise InputError(
            f"{place}: cannot read the time {time!r}; write it as 2027-01-31T09:30Z, or clear it"
        ) from None
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
