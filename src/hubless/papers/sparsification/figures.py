"""The first paper's figures."""

from statistics import fmean
from typing import Any, BinaryIO

import numpy as np
from matplotlib.axes import Axes

from hubless.formats.tables import StrPath
from hubless.neighbors.sparsify import ORDERS, sparsify
from hubless.papers import printed
from hubless.papers.plotting import BLUE, GREEN, GREY, ORANGE, drawing
from hubless.papers.sparsification.sweep_table import (
    CENTERING,
    DERIVED_A,
    FIGURES,
    METRICS,
    Method,
    Sweep,
    sparsified,
    spread,
)

COLOURS = {"": GREY, "smallest": BLUE, "largest": ORANGE}
LONGEST_LABEL = 16
# Three points lean towards each axis.
POINTS = np.array([[1.0, 0.3], [0.85, 0.16], [0.75, 0.4], [0.28, 0.95], [0.14, 0.8], [0.4, 0.72]])


def draw_sweep(sweep: Sweep, file: StrPath, notice: str) -> None:
    with drawing(file, 9, 5.8, notice) as figure:
        grid = figure.subplots(2, 2, sharex=True, sharey="row")
        for row, (name, label) in zip(grid, FIGURES.items(), strict=True):
            for axes, metric in zip(row, METRICS, strict=True):
                _draw_curves(axes, sweep, metric, name)
            row[0].set(ylabel=label, ylim=(min(0, row[0].dataLim.y0, row[1].dataLim.y0), None))
        for (top, bottom), title in zip(grid.T, METRICS.values(), strict=True):
            top.set_title(title)
            bottom.set_xlabel("Threshold a (0 is raw, 2 is the derived value)")
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)


def _draw_curves(axes: Axes, sweep: Sweep, metric: str, figure: str) -> None:
    axes.axvline(DERIVED_A, color="#dde1e7", zorder=0)
    for order in ORDERS:
        splits = [sweep.values(sparsified(order, a), metric, figure) for a in sweep.a_values]
        mean, band = np.array([(fmean(values), spread(values)) for values in splits]).T
        colour = COLOURS[order]
        axes.plot(sweep.a_values, mean, ".-", color=colour, label=f"{order} first")
        axes.fill_between(sweep.a_values, mean - band, mean + band, color=colour, alpha=0.15, lw=0)
    centred = fmean(sweep.values(CENTERING, metric, figure))
    axes.axhline(centred, color=GREEN, ls=":", label="centering")
    a_values = printed.SWEEP.a_values
    theirs = [printed.SWEEP.values(sparsified("smallest", a), metric, figure) for a in a_values]
    axes.plot(a_values, theirs, "--", color=GREY, lw=1.1, label="published, on the paper's data")


def draw_hubs(hubs: dict[Method, list[tuple[str, int]]], file: StrPath, notice: str) -> None:
    with drawing(file, 9, 3.3, notice) as figure:
        panels = figure.subplots(1, len(hubs), sharex=True)
        for axes, (method, worst) in zip(panels, hubs.items(), strict=True):
            bars = axes.barh(range(len(worst)), [n for _, n in worst], color=COLOURS[method.order])
            axes.bar_label(bars, padding=2, fontsize=8)
            axes.set_yticks(range(len(worst)), [_label(word) for word, _ in worst])
            axes.invert_yaxis()
            axes.margins(x=0.15)
            axes.set(title=str(method).removeprefix("sparsification, "), xlabel="Top tens")


def _label(word: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in word)
    return shown if len(shown) <= LONGEST_LABEL else shown[: LONGEST_LABEL - 1] + "…"


def draw_principle(file: BinaryIO) -> list[float]:
    """Figure 1. Returns the total squared distance to the centroid, before and after."""
    stages = {"before": POINTS, "after": sparsify(POINTS)}
    with drawing(file, 3.9, 3.8) as figure:
        axes = figure.subplots()
        paths = [np.vstack([points, points.mean(axis=0)]) for points in stages.values()]
        for start, end in zip(*paths, strict=True):
            arrow = {"arrowstyle": "->", "color": GREY, "shrinkA": 5, "shrinkB": 5, "lw": 0.8}
            axes.annotate("", end, start, arrowprops=arrow)
        for stage, points in stages.items():
            fill: dict[str, Any] = {"mfc": "white"} if stage == "before" else {}
            axes.plot(*points.T, "o", color=BLUE, clip_on=False, label=f"points {stage}", **fill)
            axes.plot(*points.mean(axis=0), "D", color=ORANGE, label=f"centroid {stage}", **fill)
        axes.set(xlim=(0, 1.1), ylim=(0, 1.1), aspect=1, xlabel="Feature 1", ylabel="Feature 2")
        axes.legend(loc="upper right")
    return [float(len(points) * points.var(axis=0).sum()) for points in stages.values()]
