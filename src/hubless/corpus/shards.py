"""Analyse one share of a spool."""

import json
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.formats.documents.blocks import Passage
from hubless.formats.tables import StrPath
from hubless.languages import language_for
from hubless.languages.tokens import END
from hubless.progress import Progress

BATCH_BYTES = 500_000


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    """Write the types, the tokens, and each segment's size, document, file and unit."""
    analyser = make_analyser(format, language_for(language))
    numbers, openings, files, units = array("i"), array("q"), array("i"), array("q")
    for batch in _read_share(Path(spool), shard, shards):
        # MeCab and the table of ids push each other out of the CPU's cache, so they take turns.
        analysed = [analyser.analyse(passage, path) for _, path, passage in batch]
        for (file, _, passage), ids in zip(batch, map(list, analysed), strict=True):
            if passage.opens_document:
                openings.append(len(files))
            numbers.fromlist(ids)
            segments = ids.count(analyser.segment_end)
            files.extend([file] * segments)
            units.extend(passage.units or [0] * segments)

    tokens = np.frombuffer(numbers, np.int32)
    closes = tokens == analyser.segment_end
    is_word = ~closes & (tokens != END)
    dropped = np.flatnonzero(~is_word & ~np.roll(is_word, 1))  # segment signs, empty sentences
    ends = np.flatnonzero(closes) + 1
    sizes = np.diff(ends - dropped.searchsorted(ends), prepend=0)
    filled = np.flatnonzero(sizes)
    columns = json.dumps([*zip(*analyser.ids.types, strict=True)], ensure_ascii=False)
    np.savez(
        output,
        types=np.frombuffer(columns.encode(), np.uint8),
        tokens=np.delete(tokens, dropped),
        sizes=sizes[filled],
        documents=np.searchsorted(openings, filled, "right"),  # 0 is the last of an earlier shard
        files=np.array(files)[filled],
        units=np.array(units)[filled],
        document_count=len(openings),
    )


def _read_share(spool: Path, shard: int, shards: int) -> Iterator[list[tuple[int, str, Passage]]]:
    """The lines that start in this shard's share of the spool, in batches."""
    start, end = (spool.stat().st_size * edge // shards for edge in (shard, shard + 1))
    progress = Progress("Analysing", end - start, "B")
    with spool.open("rb") as lines:
        if start:
            lines.seek(start - 1)
            lines.readline()
        while lines.tell() < end:
            batch = lines.read(min(BATCH_BYTES, end - lines.tell() - 1)) + lines.readline()
            entries = map(json.loads, batch.splitlines())
            yield [(number, path, Passage(*passage)) for number, path, passage in entries]
            progress.advance(len(batch))
