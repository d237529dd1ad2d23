"""JSON lines, CSV and workbooks: a document a record, from the fields that the config names."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from hubless.formats.documents.blocks import BLOCK_CHARACTERS, Passage
from hubless.formats.documents.pages import html_prose
from hubless.formats.documents.text import read_prose
from hubless.formats.source import LONGEST_RECORD, Source

ROWS_ABOVE_HEADER = 10  # at most, such as a title
FIELDS_SHOWN = 20
_DELIMITERS = ",\t;|"
_HTML = re.compile(r"</(?:p|div|span|a|b|i|em|strong|li|td|h\d)>|<br ?/?>", re.IGNORECASE)

Row = Sequence[str]


def read_jsonl(source: Source) -> Iterator[Passage]:
    wanted = _wanted(source)
    present: dict[str, object] = {}
    for number, line in enumerate(source.read_lines(), 1):
        record = _parse(source, number, line) if line.strip() else {}
        if record.keys() <= {"index"}:  # precedes each page in Wikimedia's search dumps
            continue
        present |= record
        if "wiki" in record and record.get("namespace", 0) != 0:
            source.skipped["pages that are not articles"] += 1
            continue
        for field in wanted:
            if isinstance(record.get(field), list | dict):
                raise source.error(f"`{field}` must be one string; join its parts", number)
        yield from _read_record(source, map(record.get, wanted), number)
    if present:
        _check_fields(source, [*present], [field for field in wanted if field in present])


def _parse(source: Source, number: int, line: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        problem = f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})"
        raise source.error(f"{problem}; write one whole object on each line", number) from None
    if not isinstance(record, dict):
        raise source.error('not a JSON object; write {"text": "..."} on each line', number)
    return record


def read_csv(source: Source) -> Iterator[Passage]:
    """The delimiter is the one that gives a header with the wanted fields."""
    csv.field_size_limit(LONGEST_RECORD)
    lines = source.read_lines()
    top = list(islice(lines, ROWS_ABOVE_HEADER + 1))
    tables = {mark: [*csv.reader(top, delimiter=mark)] for mark in _DELIMITERS}
    headers = {mark: _header(source, rows) for mark, rows in tables.items()}
    delimiter = max(headers, key=lambda mark: (len(headers[mark][1]), max(map(len, tables[mark]))))
    above, columns = headers[delimiter]
    if any(top):
        _check_fields(source, max(tables[delimiter], key=len), [*columns])
    rows = csv.reader(chain(top, lines), delimiter=delimiter)
    try:
        yield from _read_rows(source, islice(rows, above, None), [*columns.values()])
    except csv.Error as error:
        raise source.error(f"not valid CSV ({error}); export it again", rows.line_num) from None


def read_sheets(source: Source, sheets: Iterable[Sequence[Row]]) -> Iterator[Passage]:
    """The wanted columns of a sheet that has them, and every cell of any other."""
    for rows in sheets:
        above, columns = _header(source, rows[: ROWS_ABOVE_HEADER + 1])
        yield from _read_rows(source, rows[above:], [*columns.values()])


def _header(source: Source, rows: Sequence[Row]) -> tuple[int, dict[str, int]]:
    """How many rows stand above the records, and the column of each wanted field."""
    for number, row in enumerate(rows, 1):
        names = [cell.strip().casefold() for cell in row]
        wanted = [field for field in _wanted(source) if field.casefold() in names]
        if wanted:
            return number, {field: names.index(field.casefold()) for field in wanted}
    return 0, {}


def _read_rows(source: Source, rows: Iterable[Row], columns: list[int]) -> Iterator[Passage]:
    for row in filter(any, rows):
        cells = [row[column] for column in columns if column < len(row)] if columns else row
        yield from _read_record(source, cells)


def _read_record(source: Source, values: Iterable[object], line: int = 1) -> Iterator[Passage]:
    """One document, in which each value starts a new line. Exports often hold HTML."""
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    texts = [html_prose(source, text) if _HTML.search(text) else text for text in texts]
    joined = "\n".join(texts)
    if not texts:
        source.skipped["records without text"] += 1
    elif joined.count("\n") < len(texts) and len(joined) < BLOCK_CHARACTERS:
        yield Passage(joined, True, line)
    else:
        texts = [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
        parts = (part for text in texts for part in read_prose([text], source.reading.spaced))
        yield from (Passage(part.text, index == 0, line) for index, part in enumerate(parts))


def _wanted(source: Source) -> Sequence[str]:
    return source.reading.fields or ["text"]


def _check_fields(source: Source, present: Row, found: list[str]) -> None:
    if not found:
        raise source.error(
            f"no record has a field `{'` or `'.join(_wanted(source))}`; set the corpus's `fields` "
            f"to those of {present[:FIELDS_SHOWN]} that hold the text"
        )
    source.skipped.update(f"files without `{f}`" for f in _wanted(source) if f not in found)
