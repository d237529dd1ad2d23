"""The review page's downloads, also after a spreadsheet has saved them again."""

import re
from collections.abc import Iterable, Iterator

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.sheets import Sheet, cell, read_sheets

VERSION = 1
COLUMNS = ("term", "candidate", "decision")
HEADER = (*COLUMNS, f"hubless decisions version {VERSION}")

_VERDICTS = {
    **dict.fromkeys(("accepted", "accept", "yes", "true"), True),
    **dict.fromkeys(("rejected", "reject", "no", "false"), False),
    **dict.fromkeys(("undecided", ""), None),
}


def read_decisions(paths: Iterable[StrPath]) -> dict[tuple[str, str], bool]:
    """Whether each (term, candidate) was accepted. The last row about a pair counts."""
    verdicts: dict[tuple[str, str], bool | None] = {}
    for path in paths:
        for sheet in read_sheets(path):
            verdicts.update(_verdicts(sheet))
    return {pair: verdict for pair, verdict in verdicts.items() if verdict is not None}


def _verdicts(sheet: Sheet) -> Iterator[tuple[tuple[str, str], bool | None]]:
    columns: list[int] = []
    for number, row in enumerate(sheet.rows, 1):
        place = f"{sheet.place}, row {number}"
        names = [text.casefold() for text in row]
        if all(column in names for column in COLUMNS):
            _check_version(names, place)
            columns = [names.index(column) for column in COLUMNS]
        elif row and columns:
            term, candidate, decision = (cell(row, column) for column in columns)
            if decision.casefold() not in _VERDICTS or (decision and not (term and candidate)):
                raise InputError(
                    f"{place}: cannot read {(term, candidate, decision)}; give a term, a candidate "
                    "and one of accepted, rejected and undecided"
                )
            # The page puts an apostrophe before what a spreadsheet would not keep as text.
            pair = term.removeprefix("'"), candidate.removeprefix("'")
            yield pair, _VERDICTS[decision.casefold()]
    if not columns:
        raise InputError(
            f"{sheet.place}: no header with {', '.join(COLUMNS)}; give the review page's download"
        )


def _check_version(names: list[str], place: str) -> None:
    stated = re.search(r"hubless decisions version (\d+)", " ".join(names))
    if stated and stated[1] != str(VERSION):
        raise InputError(f"{place}: format version {stated[1]}, not {VERSION}; update Hubless")
