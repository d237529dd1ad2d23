"""From corpus files to a token store in one call."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hubless.corpus.merge import merge_shards
from hubless.corpus.shards import analyse_shard
from hubless.corpus.spool import spool_corpus
from hubless.formats.tables import StrPath


def build_store(
    files: Sequence[StrPath],
    folder: StrPath,
    *,
    language: str,
    format: str = "text",
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """All three steps in this process, for use outside the workflow. Returns the figures."""
    with TemporaryDirectory() as scratch:
        spool, report, shard = (Path(scratch, name) for name in ("spool", "report", "shard.npz"))
        spool_corpus(files, spool, report, format, language=language, encoding=encoding)
        analyse_shard(spool, shard, 0, 1, format=format, language=language)
        return merge_shards([shard], folder, format=format, language=language)
