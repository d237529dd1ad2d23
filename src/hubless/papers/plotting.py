"""One look for all figures: SVG with outlined text, the same bytes on every run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import matplotlib.style
import matplotlib_fontja  # noqa: F401 (registers IPAexGothic, so Japanese needs no system font)
from matplotlib.figure import Figure

from hubless.formats.tables import StrPath

BLUE, ORANGE, GREEN, GREY = "#2557c4", "#d9730d", "#17743c", "#5d6778"
STYLE = {
    "font.family": ["DejaVu Sans", "IPAexGothic"],
    "font.size": 9.5,
    "text.parse_math": False,  # a word may hold dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlesize": 10.5,
    "legend.frameon": False,
    "svg.hashsalt": "hubless",
}


@contextmanager
def drawing(
    file: StrPath | BinaryIO, width: float, height: float, notice: str = ""
) -> Iterator[Figure]:
    """A figure of so many inches, which is saved on leaving. No user's matplotlibrc applies."""
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure((width, height), layout="constrained")
        yield figure
        if notice:  # a figure travels without its page, so it carries the page's warning
            figure.suptitle(notice, fontsize=8.5, color=GREY)
        figure.savefig(file, format="svg", metadata={"Date": None})
