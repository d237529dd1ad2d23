"""Read a corpus's files once, into a spool that shards can cut at any byte.

A passage takes one line: its place as JSON, then its text, with a NUL before each line of that.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hubless.formats.documents.readers import Passage, read_passages
from hubless.formats.tables import StrPath, write_json
from hubless.progress import Progress


def spool_corpus(
    files: Sequence[StrPath], spool: StrPath, report: StrPath, format: str, **reading: Any
) -> None:
    """Decode and check the files. `report` gets the counts of what was skipped."""
    skipped: Counter[str] = Counter()
    with Path(spool).open("wb") as lines:
        for text, *place in read_passages([*map(Path, files)], format, skipped=skipped, **reading):
            lines.write(f"{json.dumps(place)}\n{text}".encode().replace(b"\n", b"\0") + b"\n")
    write_json(report, skipped)


def read_share(spool: Path, shard: int, shards: int) -> Iterator[Passage]:
    """The passages that start inside this shard's share of the bytes."""
    start, end = (spool.stat().st_size * edge // shards for edge in (shard, shard + 1))
    progress = Progress("Analysing", end - start, "B")
    with spool.open("rb") as lines:
        if start:
            lines.seek(start - 1)
            lines.readline()
        while lines.tell() < end:
            line = lines.readline()
            place, _, text = line[:-1].replace(b"\0", b"\n").decode().partition("\n")
            yield Passage(text, *json.loads(place))
            progress.advance(len(line))
