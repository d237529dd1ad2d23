"""The first paper's experiment: raw, centred and sparsified features, under both metrics."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from hubless.formats.tables import StrPath, read_json, write_table
from hubless.neighbors import Hubness, hubness, score_blocks
from hubless.neighbors.sparsify import ORDERS, sparsify
from hubless.papers.sparsification.sweep_table import DERIVED_A, METRICS
from hubless.ranking.metrics import TOP, accuracy

SETTING = ["method", "order", "a", "metric", "split"]
MEASURES = ["mrr", "p1", "p10", "skewness"]
SIZES = ["seeds", "queries", "candidates"]

Row = dict[str, Any]


class Task(NamedTuple):
    queries: np.ndarray
    candidates: np.ndarray
    answers: np.ndarray  # (query, candidate) row numbers; every query has one at least
    names: np.ndarray  # of the candidates


def measure(
    blocks: Iterable[np.ndarray], answers: np.ndarray, asked: int | None = None
) -> tuple[Row, Hubness]:
    """The `MEASURES` and the hubs of a score matrix, given as consecutive blocks of rows.

    A query's best right answer counts, and ties take their mean rank. If more queries were `asked`
    than have rows, the others are misses.
    """
    ranks, tops = [], []
    for query, scores in enumerate(row for block in blocks for row in block):
        best = scores[answers[answers[:, 0] == query, 1]].max()
        ranks.append(np.count_nonzero(scores > best) + (np.count_nonzero(scores == best) + 1) / 2)
        size = min(TOP, len(scores))
        high = np.flatnonzero(scores >= np.partition(scores, -size)[-size])
        tops.append(high[np.argsort(-scores[high], kind="stable")[:size]])
    hubs = hubness(tops, len(scores))
    return accuracy(np.array(ranks), asked) | {"skewness": round(hubs.skewness, 4)}, hubs


def score_baselines(task: Task, split: int) -> list[Row]:
    centre = task.queries.mean(axis=0)
    centred = task._replace(queries=task.queries - centre, candidates=task.candidates - centre)
    raw = list(_rows(task, "raw", split))
    _, cosine = _rows(centred, "centering", split)
    # A shift changes no distance, so rounding must not be left to break ties differently.
    return [*raw, raw[0] | {"method": "centering"}, cosine]


def score_sparsification(task: Task, split: int, a: float) -> list[Row]:
    rows: list[Row] = []
    for order in ORDERS:
        stacked = sparsify(np.vstack([task.queries, task.candidates]), a, order)
        queries, candidates = np.split(stacked, [len(task.queries)])
        sparse = task._replace(queries=queries, candidates=candidates)
        rows += [row | {"order": order, "a": a} for row in _rows(sparse, "sparsification", split)]
    return rows


def _rows(task: Task, method: str, split: int) -> Iterator[Row]:
    sizes = task.queries.shape[1], len(task.queries), len(task.candidates)
    for metric in METRICS:
        blocks = score_blocks(task.queries, task.candidates, metric=metric)
        figures, hubs = measure(blocks, task.answers)
        yield {
            **dict(zip(SETTING + SIZES, [method, "", "", metric, split, *sizes], strict=True)),
            **figures,
            "hubs": [(str(task.names[hub]), int(hubs.counts[hub])) for hub in hubs.worst_hubs],
        }


def collect_sweep(parts: Sequence[StrPath], sweep: StrPath, hubs: StrPath) -> None:
    """Write every figure, and the worst hubs before and after, at the `a` nearest the derived."""
    rows = [row for part in parts for row in read_json(part)]
    methods = ["raw", "centering", "sparsification"]
    rows.sort(key=lambda r: (methods.index(r["method"]), r["order"] == "largest", r["a"] or 0))
    columns = [*SETTING, *MEASURES, *SIZES]
    write_table(sweep, columns, ([row[column] for column in columns] for row in rows))
    shown = min((row["a"] for row in rows if row["order"]), key=lambda a: abs(a - DERIVED_A))
    write_table(
        hubs,
        [*SETTING, "rank", "hub", "retrieved"],
        (
            [*(row[column] for column in SETTING), rank, *hub]
            for row in rows
            if row["a"] in ("", shown)
            for rank, hub in enumerate(row["hubs"], 1)
        ),
    )
