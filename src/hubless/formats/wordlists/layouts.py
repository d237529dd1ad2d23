"""Sheets that are no plain table, made into plain ones."""

from itertools import groupby

from hubless.errors import InputError
from hubless.formats.wordlists.delimited import SPACES, Row
from hubless.formats.wordlists.names import find_header, read_name
from hubless.formats.wordlists.sheets import Sheet, trim
from hubless.formats.wordlists.table import script_of


def side_by_side(sheet: Sheet) -> list[Sheet]:
    """A header such as "English, Japanese, English, Japanese" stands over two tables."""
    at = find_header(sheet.rows)
    titles = [] if at is None else [read_name(name).title for name in sheet.rows[at]]
    named = [(number, title) for number, title in enumerate(titles) if title]
    starts = [number for number, title in named if title == named[0][1]]
    blocks = [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=False)]
    headers = {tuple(filter(None, titles[block])) for block in blocks}
    if len(blocks) < 2 or len(headers) > 1 or len(named) == len(blocks):
        return [sheet]
    return [sheet._replace(rows=[trim(row[block]) for row in sheet.rows]) for block in blocks]


def mend_phrases(sheet: Sheet) -> Sheet:
    """Where white space parts the columns, a phrase ends where the script changes."""
    rows = [row for row in sheet.rows if row]
    if sheet.separator == "\t" and all(row[0] and len(row) - row.count("") == 2 for row in rows):
        return sheet._replace(rows=[[*filter(None, row)] for row in sheet.rows])  # tabs that align
    if sheet.separator != SPACES:
        return sheet
    if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
        return sheet._replace(rows=[row and [" ".join(row)] for row in sheet.rows])
    at = find_header(sheet.rows)
    numbered = all(not script_of(row[0]) or not script_of(row[-1]) for row in rows)
    if len({*map(len, rows)}) == 1 and (numbered or at is not None):
        return sheet
    start = 0 if at is None else at + 1
    mended = [row if len(row) <= 2 else _two_phrases(row, sheet) for row in sheet.rows[start:]]
    return sheet._replace(rows=[*sheet.rows[:start][-1:], *mended])


def _two_phrases(words: Row, sheet: Sheet) -> Row:
    runs = [" ".join(run) for _, run in groupby(words, lambda word: script_of(word) or "LATIN")]
    if len(runs) != 2:
        raise InputError(
            f"{sheet.place}, line {sheet.rows.index(words) + 1}: cannot tell where "
            f"{' '.join(words)[:60]!r} parts into two terms; put a tab between the columns"
        )
    return runs
