"""Analyse one share of a spool."""

import json
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.corpus.tokens import END
from hubless.formats.passages import Passage
from hubless.formats.tables import StrPath
from hubless.progress import Progress


def _shard_passages(spool: Path, shard: int, shards: int) -> Iterator[Passage]:
    """The passages that start inside this shard's share of the bytes."""
    start, end = (spool.stat().st_size * edge // shards for edge in (shard, shard + 1))
    progress = Progress("Analysing", end - start, "B")
    with spool.open("rb") as lines:
        if start:
            lines.seek(start - 1)
            lines.readline()
        while lines.tell() < end:
            line = lines.readline()
            yield Passage(*json.loads(line))
            progress.advance(len(line))


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    analyser = make_analyser(format, language)
    numbers, openings = array("i"), array("q")
    for passage in _shard_passages(Path(spool), shard, shards):
        if passage.opens_document:
            openings.append(len(numbers))
        numbers.fromlist(analyser.analyse(passage))
    tokens = np.array(numbers, np.int32)
    empty_sentences = np.flatnonzero((tokens == END) & (np.roll(tokens, 1) == END))
    np.savez(
        output,
        tokens=np.delete(tokens, empty_sentences),
        documents=np.array(openings, np.int64) - empty_sentences.searchsorted(openings),
        types=np.frombuffer(json.dumps([*analyser.ids.types]).encode(), np.uint8),
    )
