"""JSON lines, CSV and workbooks: a document a record, from the fields that the config names."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from hubless.errors import InputError
from hubless.formats.documents.blocks import BLOCK_CHARACTERS, Passage
from hubless.formats.documents.text import read_prose
from hubless.formats.source import LONGEST_RECORD, Source

ROWS_ABOVE_HEADER = 10  # at most, such as a title
FIELDS_SHOWN = 20
_DELIMITERS = ",\t;|"


def read_jsonl(source: Source) -> Iterator[Passage]:
    wanted = _wanted(source)
    seen: dict[str, object] = {}
    for number, line in enumerate(source.read_lines(), 1):
        if not line.strip():
            continue
        record = _parse(source, number, line)
        if record.keys() == {"index"}:  # precedes each page in Wikimedia's search dumps
            continue
        if len(seen) < FIELDS_SHOWN or not seen.keys() >= record.keys() & wanted:
            seen |= record
        if "wiki" in record and record.get("namespace", 0) != 0:
            source.skipped["pages that are not articles"] += 1
            continue
        texts = [record[field] for field in wanted if record.get(field) is not None]
        if not all(isinstance(text, str) for text in texts):
            raise source.error(
                f"`{'`, `'.join(wanted)}` must be one string; join its parts", number
            )
        yield from read_record(source, texts, number)
    if seen and not seen.keys() & wanted:
        raise _no_such_field(source, seen)


def _parse(source: Source, number: int, line: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else None
        place = f" ({cause.msg}, column {cause.colno})" if cause else ""
        raise source.error(
            f"not valid JSON{place}; `jsonl` needs one whole object on each line", number
        ) from None
    if not isinstance(record, dict):
        raise source.error('not a JSON object; write {"text": "..."} on each line', number)
    return record


def read_csv(source: Source) -> Iterator[Passage]:
    """The delimiter is the one that gives a header with the wanted fields."""
    csv.field_size_limit(LONGEST_RECORD)
    lines = source.read_lines()
    top = list(islice(lines, ROWS_ABOVE_HEADER + 1))
    by_use = sorted(_DELIMITERS, key="".join(top).count, reverse=True)
    for delimiter in by_use:
        if any(columns_in(row, _wanted(source)) for row in csv.reader(top, delimiter=delimiter)):
            break
    else:
        rows = [*csv.reader(top, delimiter=max(_DELIMITERS, key=top[0].count))]
        raise _no_such_field(source, max(rows, key=len))
    reader = csv.reader(chain(top, lines), delimiter=delimiter)
    try:
        yield from read_rows(source, reader)
    except csv.Error as error:
        raise source.error(f"not valid CSV ({error}); export it again", reader.line_num) from None


def columns_in(row: Sequence[object], fields: Sequence[str]) -> list[int]:
    """Where the fields stand, if this row is the header."""
    names = [str(cell).strip().casefold() for cell in row]
    return [names.index(field.casefold()) for field in fields if field.casefold() in names]


def read_rows(source: Source, rows: Iterable[Sequence[object]]) -> Iterator[Passage]:
    """The wanted cells of each row below the header."""
    columns: list[int] = []
    for number, row in enumerate(rows, 1):
        if not columns:
            columns = columns_in(row, _wanted(source))
        elif any(row):
            yield from read_record(source, [row[at] for at in columns if at < len(row)], number)


def read_record(source: Source, values: Iterable[object], line: int) -> Iterator[Passage]:
    """One document, in which each value starts a new line."""
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    if not texts:
        source.skipped["records without text"] += 1
    elif all("\n" not in text and len(text) < BLOCK_CHARACTERS for text in texts):
        yield Passage("\n".join(texts), line=line)
    else:
        texts = [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
        parts = (part for text in texts for part in read_prose([text], source.reading.spaced))
        yield from (Passage(part.text, index == 0, line) for index, part in enumerate(parts))


def _wanted(source: Source) -> Sequence[str]:
    return source.reading.fields or ["text"]


def _no_such_field(source: Source, present: Iterable[str]) -> InputError:
    return source.error(
        f"no record has a field `{'` or `'.join(_wanted(source))}`; set the corpus's `fields` "
        f"to those of {list(present)[:FIELDS_SHOWN]} that hold the text"
    )
