"""Analyse one share of a spool."""

import json
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.corpus.spool import read_share
from hubless.formats.documents.blocks import Passage
from hubless.formats.tables import StrPath
from hubless.languages import language_for
from hubless.languages.tokens import END

# MeCab and the table of ids push each other out of the CPU's cache, so they take long turns.
CHARACTERS_PER_BATCH = 200_000

Entry = tuple[int, str, Passage]


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        if (size := size + len(entry[-1].text)) >= CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    """Write the types, the tokens, where documents start, and each segment's end, file and unit."""
    analyser = make_analyser(format, language_for(language))
    numbers, openings, files, units = array("i"), array("q"), array("i"), array("q")
    for batch in _batches(read_share(Path(spool), shard, shards)):
        analysed = [analyser.analyse(passage, path) for _, path, passage in batch]
        for (file, _, passage), ids in zip(batch, map(list, analysed), strict=True):
            if passage.opens_document:
                openings.append(len(numbers))
            numbers.fromlist(ids)
            segments = ids.count(analyser.segment_end)
            files.extend([file] * segments)
            units.extend(passage.units or [0] * segments)

    tokens = np.frombuffer(numbers, np.int32)
    closes = tokens == analyser.segment_end
    is_word = ~closes & (tokens != END)
    dropped = np.flatnonzero(~is_word & ~np.roll(is_word, 1))  # segment signs, empty sentences
    ends = np.flatnonzero(closes) + 1
    ends -= dropped.searchsorted(ends)
    filled = np.diff(ends, prepend=0) > 0
    columns = json.dumps([*zip(*analyser.ids.types, strict=True)], ensure_ascii=False)
    np.savez(
        output,
        types=np.frombuffer(columns.encode(), np.uint8),
        tokens=np.delete(tokens, dropped),
        documents=np.array(openings, np.int64) - dropped.searchsorted(openings),
        ends=ends[filled],
        files=np.array(files)[filled],
        units=np.array(units)[filled],
    )
