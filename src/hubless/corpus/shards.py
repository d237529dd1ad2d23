"""Analyse one share of a spool."""

import json
from array import array
from pathlib import Path

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.corpus.spool import read_share
from hubless.corpus.tokens import END
from hubless.formats.tables import StrPath


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    analyser = make_analyser(format, language)
    numbers, openings = array("i"), array("q")
    for passage in read_share(Path(spool), shard, shards):
        if passage.opens_document:
            openings.append(len(numbers))
        numbers.fromlist(analyser.analyse(passage))
    tokens = np.frombuffer(numbers, np.int32)
    empty_sentences = np.flatnonzero((tokens == END) & (np.roll(tokens, 1) == END))
    columns = json.dumps([*zip(*analyser.ids.types, strict=True)], ensure_ascii=False)
    np.savez(
        output,
        tokens=np.delete(tokens, empty_sentences),
        documents=np.array(openings, np.int64) - empty_sentences.searchsorted(openings),
        types=np.frombuffer(columns.encode(), np.uint8),
    )
