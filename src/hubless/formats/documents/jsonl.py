"""JSON lines: a document a line, in the field `text`."""

import json
from collections.abc import Iterable, Iterator

from hubless.formats.documents.blocks import Block
from hubless.formats.documents.characters import clean
from hubless.formats.documents.text import read_prose
from hubless.formats.source import Source


def read_documents(source: Source, chunks: Iterable[str], language: str) -> Iterator[Block]:
    first_without_text: tuple[int, list[str]] | None = None
    found_text = False
    for number, line in source.split_lines(chunks):
        if not line.strip():
            continue
        record = _parse(source, number, line)
        if record.keys() == {"index"}:  # precedes each page in Wikimedia's search dumps
            continue
        text = record.get("text")
        found_text = found_text or "text" in record
        if not found_text:
            first_without_text = first_without_text or (number, list(record)[:10])
        if text is not None and not isinstance(text, str):
            raise source.error(number, "`text` must be one string; join its parts")
        if "wiki" in record and record.get("namespace", 0) != 0:
            source.skipped["pages that are not articles"] += 1
            continue
        text = clean((text or "").replace("\r\n", "\n").replace("\r", "\n"), source.skipped)
        if not text.strip():
            source.skipped["records without text"] += 1
        for index, (paragraphs, _, _) in enumerate(read_prose([text], language)):
            yield paragraphs, index == 0, number
    if first_without_text and not found_text:
        number, fields = first_without_text
        raise source.error(
            number, f"no record has a `text` field; rename the one of {fields} that holds the text"
        )


def _parse(source: Source, number: int, line: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else None
        place = f" ({cause.msg}, column {cause.colno})" if cause else ""
        raise source.error(
            number, f"not valid JSON{place}; `jsonl` needs one whole object on each line"
        ) from None
    if not isinstance(record, dict):
        raise source.error(number, 'not a JSON object; write {"text": "..."} on each line')
    return record
