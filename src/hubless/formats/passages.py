"""Read a corpus's files, in any format, as a stream of passages that can be analysed apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from hubless.errors import InputError
from hubless.formats import tagged, text
from hubless.formats.blocks import Block, Passage
from hubless.formats.files import is_stray
from hubless.formats.signatures import refuse_other_format
from hubless.formats.source import Source
from hubless.progress import Progress

__all__ = ["FORMATS", "Passage", "read_passages"]

FORMATS = ("text", "tokens", "mecab", "genia", "conllu", "mediawiki", "pubmed", "jsonl")


def read_passages(
    files: Sequence[Path],
    format: str,
    *,
    language: str,
    encoding: str,
    years: Sequence[int] = (),
    skipped: Counter[str],
) -> Iterator[Passage]:
    """The files' passages in order. Whatever is left out is counted in `skipped`, by reason."""
    if format not in FORMATS:
        raise InputError(f"unknown `format` {format!r}; use one of {', '.join(FORMATS)}")
    progress = Progress("Reading", sum(file.stat().st_size for file in files if file.exists()), "B")
    for file in files:
        if is_stray(file):
            skipped["stray files"] += 1
            continue
        name, empty = str(file), True
        source = Source(file, encoding, skipped, progress)
        for content, opens_document, line in _read_blocks(source, format, language, years):
            yield Passage(content, opens_document, name, line)
            empty = False
        if empty:
            skipped["files without text"] += 1


def _read_blocks(
    source: Source, format: str, language: str, years: Sequence[int]
) -> Iterator[Block]:
    chunks = source.read_text()
    head = next(chunks)
    refuse_other_format(source.path, head, format)
    chunks = chain([head], chunks)
    if format == "text":
        return text.read_prose(chunks, language)
    if format == "tokens":
        return text.read_tokens(chunks)
    return tagged.read_sentence_blocks(chunks, format, source.skipped)
