"""Read a corpus's files once, into a spool of passages."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hubless.formats.passages import read_passages
from hubless.formats.tables import StrPath, write_json


def spool_corpus(
    files: Sequence[StrPath], spool: StrPath, report: StrPath, format: str, **reading: Any
) -> None:
    """Decode and check the files once, into JSON lines that shards can cut at any byte."""
    skipped: Counter[str] = Counter()
    with Path(spool).open("w", encoding="utf-8") as lines:
        for passage in read_passages([*map(Path, files)], format, skipped=skipped, **reading):
            lines.write(json.dumps(passage, ensure_ascii=False) + "\n")
    write_json(report, skipped)
