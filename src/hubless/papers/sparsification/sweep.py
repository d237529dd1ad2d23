"""The first paper's experiment: raw, centred and sparsified features, under both metrics."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hubless.formats.tables import StrPath, read_json, write_table
from hubless.neighbors.measures import worst_hubs
from hubless.neighbors.search import score_blocks
from hubless.neighbors.sparsify import ORDERS, sparsify
from hubless.papers.sparsification.sweep_table import DERIVED_A, METRICS
from hubless.papers.sparsification.task import Task, outcome_of

SETTING = ["method", "order", "a", "metric", "split"]
MEASURES = ["mrr", "p1", "p10", "skewness"]
SIZES = ["seeds", "queries", "candidates"]

Row = dict[str, Any]


def score_baselines(task: Task, split: int) -> list[Row]:
    centre = task.queries.mean(axis=0)
    centred = task._replace(queries=task.queries - centre, candidates=task.candidates - centre)
    raw = list(_rows(task, method="raw", split=split))
    euclidean, cosine = _rows(centred, method="centering", split=split)
    # A shift changes no distance, so rounding must not be left to break ties differently.
    return [*raw, euclidean | {key: raw[0][key] for key in [*MEASURES, "hubs"]}, cosine]


def score_sparsification(task: Task, split: int, a: float) -> list[Row]:
    rows: list[Row] = []
    for order in ORDERS:
        stacked = sparsify(np.vstack([task.queries, task.candidates]), a, order)
        queries, candidates = np.split(stacked, [len(task.queries)])
        sparse = task._replace(queries=queries, candidates=candidates)
        rows += _rows(sparse, method="sparsification", order=order, a=a, split=split)
    return rows


def _rows(task: Task, **setting: object) -> Iterator[Row]:
    sizes = [task.queries.shape[1], len(task.queries), len(task.candidates)]
    for metric in METRICS:
        outcome = outcome_of(
            score_blocks(task.queries, task.candidates, metric=metric), task.answers
        )
        hubs = worst_hubs(outcome.retrieved)
        yield {
            **dict.fromkeys(SETTING, ""),
            **setting,
            "metric": metric,
            **outcome.figures(),
            **dict(zip(SIZES, sizes, strict=True)),
            "hubs": [
                *zip(task.names[hubs].tolist(), outcome.retrieved[hubs].tolist(), strict=True)
            ],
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
