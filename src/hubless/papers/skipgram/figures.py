"""The second paper's figures."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.stats import norm

from hubless.formats.tables import StrPath
from hubless.papers import printed
from hubless.papers.plotting import BLUE, GREY, ORANGE, drawing
from hubless.papers.skipgram.claims import CHANCE


def draw_cosines(results: Mapping[str, Any], file: StrPath, notice: str) -> None:
    """Figure 2."""
    histogram = results["histogram"]
    edges = histogram["edges"]
    with drawing(file, 9, 3.4, notice) as figure:
        axes = figure.subplots()
        for kind, colour in ("random", ORANGE), ("synonym", BLUE):
            ours, theirs = results[f"mean_{kind}"], printed.EXPERIMENTS[f"mean_{kind}"]
            axes.stairs(
                histogram[kind], edges, fill=True, color=colour, alpha=0.4, label=f"{kind} pairs"
            )
            axes.axvline(ours, color=colour, label=f"mean, {ours:.3f}")
            axes.axvline(theirs, color=colour, ls="--", lw=1, label=f"published mean, {theirs:.3f}")
        lowest = np.flatnonzero(np.add(histogram["synonym"], histogram["random"]))[0]
        axes.set(xlim=(min(edges[lowest], 0) - 0.05, 1), xlabel="Cosine", ylabel="Pairs")
        figure.legend(loc="outside right center")


def draw_weights(results: Mapping[str, Any], file: StrPath, notice: str) -> None:
    """Figure 3, and beside it the test of what the paper reads from it."""
    weights = np.array(results["weights"])
    kept, accuracy, spread = np.array(
        [(row["kept"], row["accuracy"], row["spread"]) for row in results["components"]]
    ).T
    with drawing(file, 9, 3.4, notice) as figure:
        left, right = figure.subplots(1, 2)
        counts, edges = np.histogram(weights, 30)
        left.stairs(counts, edges, fill=True, color=BLUE, alpha=0.55, label="measured")
        grid = np.linspace(edges[0], edges[-1], 100)
        bell = norm.pdf(grid, weights.mean(), weights.std() or 1)
        left.plot(grid, bell * len(weights) * (edges[1] - edges[0]), color=GREY, label="bell curve")
        left.set(title="The SVM's weights", xlabel="Weight", ylabel="Components")
        left.margins(y=0.2)
        left.legend(loc="upper center", ncols=2)

        right.errorbar(kept, accuracy, spread, fmt=".-", color=BLUE, capsize=2, label="measured")
        theirs = printed.EXPERIMENTS["accuracy"]
        right.axhline(theirs, color=GREY, ls="--", lw=1, label="published, all kept")
        right.axhline(CHANCE, color=GREY, ls=":", lw=1, label="chance")
        right.set(title="Accuracy with the heaviest components", xscale="log")
        right.set(xlabel="Components kept", ylabel="Accuracy (%)")
        right.set_xticks(kept, [f"{count:.0f}" for count in kept])
        right.minorticks_off()
        right.legend(loc="upper left", bbox_to_anchor=(0, 0.93))
