"""Read a corpus's files once, into a spool that shards can cut at any byte.

Each line of the spool is a JSON list: a file's number, its path, and one of its passages.
"""

import json
import multiprocessing
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from hubless.errors import InputError
from hubless.formats.documents.readers import read_passages
from hubless.formats.files import Listing
from hubless.formats.source import Reading, Source
from hubless.formats.tables import StrPath, write_json
from hubless.languages import language_for
from hubless.progress import Progress

PARTS_PER_WORKER = 16  # files differ in cost, so each worker takes many turns


class Outcome(NamedTuple):
    has_text: bool
    skipped: dict[str, int]
    failure: str = ""


def reading_for(language: str, beside: Sequence[str] = (), **settings: Any) -> Reading:
    """`beside` are other languages whose files may lie in the same folders."""
    own = language_for(language)
    encodings = [name for code in (language, *beside) for name in language_for(code).encodings]
    return Reading(language=own.code, spaced=bool(own.separator), encodings=encodings, **settings)


def spool_corpus(
    listing: Listing, spool: StrPath, report: StrPath, reading: Reading, workers: int = 1
) -> None:
    """`report` gets the files' names, and what was skipped in each."""
    write = _write_spool if workers == 1 else partial(_write_in_parts, workers=workers)
    outcomes = write(Path(spool), list(enumerate(listing.names)), reading)
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    readable = sum(outcome.has_text for outcome in outcomes)
    if len(failures) > readable:
        total = len(failures) + readable
        share = f" ({len(failures)} of {total} documents cannot be read)" if total > 1 else ""
        raise InputError(failures[0] + share)
    names = list(listing.names.values())
    skipped = [(name, reason, 1) for name, reason in listing.skipped]
    for name, outcome in zip(names, outcomes, strict=True):
        skipped += [(name, reason, count) for reason, count in outcome.skipped.items()]
    write_json(report, {"names": names, "skipped": skipped, "failures": failures})


def _write_in_parts(
    spool: Path, files: list[tuple[int, Path]], reading: Reading, workers: int
) -> list[Outcome]:
    size = len(files) // (workers * PARTS_PER_WORKER) + 1
    groups = [files[at : at + size] for at in range(0, len(files), size)]
    outcomes: list[Outcome] = []
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"))
    with TemporaryDirectory(dir=spool.parent) as folder, pool, spool.open("wb") as whole:
        parts = [Path(folder, str(number)) for number in range(len(groups))]
        written = pool.map(partial(_write_spool, reading=reading), parts, groups)
        for part, part_outcomes in zip(parts, written, strict=True):
            with part.open("rb") as lines:
                shutil.copyfileobj(lines, whole)
            part.unlink()
            outcomes += part_outcomes
    return outcomes


def _write_spool(spool: Path, files: list[tuple[int, Path]], reading: Reading) -> list[Outcome]:
    outcomes, progress = [], Progress("Reading", len(files), "files")
    with spool.open("wb") as lines:
        for number, path in files:
            outcomes.append(_write_file(lines, number, Source(path, reading)))
            progress.advance()
    return outcomes


def _write_file(lines: BinaryIO, number: int, source: Source) -> Outcome:
    start, as_json = lines.tell(), json.JSONEncoder(ensure_ascii=False).encode
    try:
        for passage in read_passages(source):
            line = as_json([number, str(source.path), passage]) + "\n"
            lines.write(line.encode(errors="replace"))  # a path may be in any encoding
    except InputError as error:
        if source.reading.format != "auto":  # prepared data must be whole
            raise
        lines.truncate(lines.seek(start))
        return Outcome(False, {"unreadable files": 1}, str(error).encode(errors="replace").decode())
    has_text = lines.tell() > start
    if not has_text and source.skipped.keys() <= {"control characters"}:
        source.skipped["files without text"] += 1
    return Outcome(has_text, source.skipped)
