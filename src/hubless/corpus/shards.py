"""Analyse one share of a spool."""

import json
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.corpus.spool import read_share
from hubless.formats.documents.readers import Passage
from hubless.formats.tables import StrPath
from hubless.languages.tokens import END

# MeCab and the table of ids push each other out of the CPU's cache, so they take long turns.
CHARACTERS_PER_BATCH = 200_000


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        if (size := size + len(passage.text)) >= CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    analyser = make_analyser(format, language)
    numbers, openings = array("i"), array("q")
    for batch in _batches(read_share(Path(spool), shard, shards)):
        for passage, ids in zip(batch, list(map(analyser.analyse, batch)), strict=True):
            if passage.opens_document:
                openings.append(len(numbers))
            numbers.fromlist(list(ids))
    tokens = np.frombuffer(numbers, np.int32)
    empty_sentences = np.flatnonzero((tokens == END) & (np.roll(tokens, 1) == END))
    columns = json.dumps([*zip(*analyser.ids.types, strict=True)], ensure_ascii=False)
    np.savez(
        output,
        tokens=np.delete(tokens, empty_sentences),
        documents=np.array(openings, np.int64) - empty_sentences.searchsorted(openings),
        types=np.frombuffer(columns.encode(), np.uint8),
    )
