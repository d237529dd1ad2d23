"""Random splits of the frequent pairs into seed, dev and test parts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from hubless.formats.tables import StrPath, read_table, write_table
from hubless.formats.wordlists import Pair

HELD_OUT_SHARE = 0.2  # for each of test and dev


class Split(NamedTuple):
    """Pairs of keys."""

    seed: list[Pair]
    dev: list[Pair]
    test: list[Pair]

    @property
    def queries(self) -> set[str]:
        return {source for source, _ in self.test}


def linked_groups(pairs: Sequence[Pair]) -> list[int]:
    """A number for each pair, the same for pairs that share a word, directly or through others."""
    words = [f"{side} {word}" for pair in pairs for side, word in enumerate(pair)]
    sources, targets = np.unique(words, return_inverse=True)[1].reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(len(pairs)), (sources, targets)), shape=(len(words),) * 2)
    _, component = connected_components(graph, directed=False)
    return np.unique(component[sources], return_inverse=True)[1].tolist()


def assign_parts(pairs: Sequence[Pair], rng: np.random.Generator) -> list[str]:
    """Each pair's part. Linked pairs stay together."""
    groups = linked_groups(pairs)
    sizes = Counter(groups)
    room = dict.fromkeys(["test", "dev"], round(HELD_OUT_SHARE * len(pairs))) | {"seed": len(pairs)}
    part_of_group = {}
    for group in rng.permutation(len(sizes)).tolist():
        part = part_of_group[group] = next(p for p in room if sizes[group] <= room[p])
        room[part] -= sizes[group]
    return [part_of_group[group] for group in groups]


def write_split(coverage: StrPath, output: StrPath, *, seed: int, number: int) -> None:
    rows = [row for row in read_table(coverage) if row["paper"] == "pair"]
    typed = {_keys(row): (row["source"], row["target"]) for row in rows}
    parts = assign_parts([*typed], np.random.default_rng([seed, number]))
    table = [(*typed[pair], part, *pair) for pair, part in zip(typed, parts, strict=True)]
    write_table(output, ["source", "target", "part", "source_key", "target_key"], table)


def read_split(path: StrPath) -> Split:
    split = Split([], [], [])
    for row in read_table(path):
        getattr(split, row["part"]).append(_keys(row))
    return split


def read_distractors(coverage: StrPath) -> list[str]:
    return sorted({r["target_key"] for r in read_table(coverage) if r["paper"] == "distractor"})


def _keys(row: Mapping[str, str]) -> Pair:
    return row["source_key"], row["target_key"]
