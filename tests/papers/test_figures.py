import io
import re

import pytest

from hubless.datasets.urls import hide_secrets
from hubless.papers.provenance import shareable
from hubless.papers.sparsification.figures import draw_hubs, draw_principle
from hubless.papers.sparsification.sweep_table import RAW, sparsified


@pytest.mark.filterwarnings("error")  # matplotlib warns of a missing glyph
def test_words_are_drawn_as_outlines_and_the_same_each_time(tmp_path):
    hubs = {RAW: [("遺伝子", 9), (r"$\bad$ --><script>", 3)], sparsified("smallest"): [("がん", 2)]}
    for name in "ab":
        draw_hubs(hubs, tmp_path / name, "")
    svg = (tmp_path / "a").read_text("utf-8")
    assert svg == (tmp_path / "b").read_text("utf-8")
    assert svg.count('<path id="IPAexGothic-') == 5
    assert "<text" not in svg and "<scr" not in svg


def test_figure_1_moves_the_points_from_their_centroid():
    # By hand, for each column: the sum of squares, less the squared sum over six.
    before = 2.543 - 3.42**2 / 6 + 2.3365 - 3.33**2 / 6
    after = 2.285 - 2.6**2 / 6 + 2.0609 - 2.47**2 / 6
    assert draw_principle(io.BytesIO()) == pytest.approx([before, after])


def test_the_page_keeps_secrets_addresses_and_absolute_paths_to_itself():
    paths = ["/home/a/docs/", "~/b.txt", "docs/c", "kyoto:english", "https://a:b@c.example/d?e=f"]
    settings = {"paths": paths, "datasets": {"contact": "a@c.example", "size": 1}}
    hidden = hide_secrets(paths[-1])
    assert re.fullmatch(r"https://[\w-]+@c\.example/d", hidden)
    assert shareable(hide_secrets(settings)) == {
        "paths": ["…/docs", "…/b.txt", "docs/c", "kyoto:english", hidden],
        "datasets": {"size": 1},
    }
