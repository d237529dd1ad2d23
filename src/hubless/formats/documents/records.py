"""JSON lines, CSV and workbooks: a document a record, from the fields that the config names."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice

from hubless.formats.documents.blocks import BLOCK_CHARACTERS, Passage
from hubless.formats.documents.pages import html_prose
from hubless.formats.documents.text import read_prose
from hubless.formats.source import LONGEST_RECORD, Source
from hubless.formats.workbook import read_workbook

TOP_ROWS = 11  # hold the header, which may stand below a title
FIELDS_SHOWN = 20
_HTML = re.compile(r"</(?:p|div|span|a|b|i|em|strong|li|td|h\d)>|<br ?/?>", re.IGNORECASE)

Row = Sequence[str]


def read_jsonl(source: Source) -> Iterator[Passage]:
    present: dict[str, object] = {}
    for number, line in enumerate(source.read_lines(), 1):
        record = _parse(source, number, line) if line.strip() else {}
        if record.keys() <= {"index"}:  # precedes each page in Wikimedia's search dumps
            continue
        present |= record
        values = [record.get(field.casefold()) for field in _wanted(source)]
        if "wiki" in record and record.get("namespace", 0) != 0:
            source.skipped["pages that are not articles"] += 1
        elif any(isinstance(value, list | dict) for value in values):
            raise source.error("a field to read must be one string; join its parts", number)
        else:
            yield from _read_record(source, values)
    _check_fields(source, [*present])


def _parse(source: Source, number: int, line: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        problem = f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})"
        raise source.error(f"{problem}; write one whole object on each line", number) from None
    if not isinstance(record, dict):
        raise source.error('not a JSON object; write {"text": "..."} on each line', number)
    return {key.casefold(): value for key, value in record.items()}


def read_csv(source: Source) -> Iterator[Passage]:
    """The delimiter is the one that gives a header with the wanted fields."""
    csv.field_size_limit(LONGEST_RECORD)
    lines = source.read_lines()
    top = list(islice(lines, TOP_ROWS))
    readings = [(row, mark) for mark in ",\t;|" for row in csv.reader(top, delimiter=mark)]
    fits = [(len(_columns(source, row)), len(row)) for row, _ in readings]
    header, delimiter = readings[fits.index(max(fits))]
    _check_fields(source, header)
    rows = csv.reader(chain(top, lines), delimiter=delimiter)
    try:
        yield from _read_table(source, header, rows)
    except csv.Error as error:
        raise source.error(f"not valid CSV ({error}); export it again", rows.line_num) from None


def read_excel(source: Source) -> Iterator[Passage]:
    """The wanted columns of a sheet that has them, and every cell of any other."""
    for rows in read_workbook(source.path).values():
        if header := next((row for row in rows[:TOP_ROWS] if _columns(source, row)), None):
            yield from _read_table(source, header, rows)
        else:
            yield from chain.from_iterable(_read_record(source, row) for row in filter(any, rows))


def _read_table(source: Source, header: Row, rows: Iterable[Row]) -> Iterator[Passage]:
    columns = _columns(source, header).values()
    for row in filter(any, islice(dropwhile(lambda row: row != header, rows), 1, None)):
        yield from _read_record(source, [row[column] for column in columns if column < len(row)])


def _read_record(source: Source, values: Iterable[object]) -> Iterator[Passage]:
    """One document, in which each value starts a new line. Exports often hold HTML."""
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    if _HTML.search("".join(texts)):
        texts = [html_prose(source, text) if _HTML.search(text) else text for text in texts]
    joined = "\n".join(texts)
    if not texts:
        source.skipped["records without text"] += 1
    elif joined.count("\n") < len(texts) and len(joined) < BLOCK_CHARACTERS:
        yield Passage(joined)
    else:
        texts = [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
        parts = (part for text in texts for part in read_prose([text], source.reading.spaced))
        yield from (Passage(part.text, index == 0) for index, part in enumerate(parts))


def _wanted(source: Source) -> Sequence[str]:
    return source.reading.fields or ["text"]


def _columns(source: Source, header: Row) -> dict[str, int]:
    """The column of each wanted field that the header has, in any case."""
    names = [name.strip().casefold() for name in header]
    return {f: names.index(f.casefold()) for f in _wanted(source) if f.casefold() in names}


def _check_fields(source: Source, header: Row) -> None:
    found = _columns(source, header)
    if found:
        source.skipped.update(f"files without `{f}`" for f in _wanted(source) if f not in found)
    elif header:
        raise source.error(
            f"no record has a field `{'` or `'.join(_wanted(source))}`; set the corpus's `fields` "
            f"to those of {header[:FIELDS_SHOWN]} that hold the text"
        )
