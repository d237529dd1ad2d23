"""Random splits of the usable pairs into seed, dev and test parts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from hubless.formats.tables import StrPath, read_table, write_table

HELD_OUT_SHARE = 0.2  # for each of test and dev

Pair = tuple[str, str]


class Split(NamedTuple):
    """Pairs of keys."""

    seed: list[Pair]
    dev: list[Pair]
    test: list[Pair]

    @property
    def queries(self) -> set[str]:
        return {source for source, _ in self.test}


def assign_parts(pairs: Sequence[Pair], rng: np.random.Generator) -> list[str]:
    """Each pair's part. Pairs that share a word, directly or through others, stay together."""
    words = [f"{side} {word}" for pair in pairs for side, word in enumerate(pair)]
    sources, targets = np.unique(words, return_inverse=True)[1].reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(len(pairs)), (sources, targets)), shape=(len(words),) * 2)
    _, component = connected_components(graph, directed=False)
    _, group = np.unique(component[sources], return_inverse=True)
    sizes = np.bincount(group)
    room = dict.fromkeys(["test", "dev"], round(HELD_OUT_SHARE * len(pairs))) | {"seed": len(pairs)}
    part_of_group = {}
    for number in rng.permutation(len(sizes)).tolist():
        part = part_of_group[number] = next(p for p in room if sizes[number] <= room[p])
        room[part] -= sizes[number]
    return [part_of_group[number] for number in group.tolist()]


def write_split(coverage: StrPath, output: StrPath, *, seed: int, number: int) -> None:
    rows = [row for row in read_table(coverage) if row["status"] == "pair"]
    pairs = [(row["source_key"], row["target_key"]) for row in rows]
    parts = assign_parts(pairs, np.random.default_rng([seed, number]))
    write_table(
        output,
        ["source", "target", "part", "source_key", "target_key"],
        (
            (row["source"], row["target"], part, *pair)
            for row, part, pair in zip(rows, parts, pairs, strict=True)
        ),
    )


def read_split(path: StrPath) -> Split:
    split = Split([], [], [])
    for row in read_table(path):
        getattr(split, row["part"]).append((row["source_key"], row["target_key"]))
    return split


def read_distractors(coverage: StrPath) -> list[str]:
    return sorted({r["target_key"] for r in read_table(coverage) if r["status"] == "distractor"})
