"""Read a corpus's files, in any format, as a stream of passages that can be analysed apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hubless.errors import InputError
from hubless.formats.documents import jsonl, mediawiki, pubmed, tagged, text
from hubless.formats.documents.blocks import Block, Passage
from hubless.formats.documents.signatures import check_format
from hubless.formats.files import is_stray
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
        name = str(file).encode(errors="replace").decode()  # a name need not be valid UTF-8
        empty = True
        source = Source(file, encoding, skipped, progress)
        for content, opens_document, line in _read_blocks(source, format, language, years):
            yield Passage(content, opens_document, name, line)
            empty = False
        if empty:
            skipped["files without text"] += 1


def _read_blocks(
    source: Source, format: str, language: str, years: Sequence[int]
) -> Iterator[Block]:
    head, chunks = check_format(source.path, source.read_text(), format)
    if not head and format in ("mediawiki", "pubmed"):
        raise InputError(f"{source.path}: the file is empty; download or export it again")
    match format:
        case "text":
            return text.read_prose(chunks, language)
        case "tokens":
            return text.read_tokens(chunks)
        case "jsonl":
            return jsonl.read_documents(source, chunks, language)
        case "pubmed":
            return pubmed.read_abstracts(source, chunks, years)
        case "mediawiki" if head.startswith("<doc "):
            return mediawiki.read_extracts(source, chunks)
        case "mediawiki":
            return mediawiki.read_articles(source, chunks)
    return tagged.read_sentence_blocks(chunks, format, source.skipped)
