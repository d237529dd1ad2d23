"""The reproduction of both papers: one self-contained page, and the table of claims."""

import base64
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from hubless.config import Settings
from hubless.formats.pages import render
from hubless.formats.tables import StrPath, read_json, write_table
from hubless.neighbors.sparsify import ORDERS
from hubless.papers import provenance, published
from hubless.papers.skipgram.claims import experiment_claims
from hubless.papers.skipgram.tables import accuracy
from hubless.papers.sparsification import sweeps
from hubless.papers.sparsification.claims import sweep_claims
from hubless.papers.sparsification.figures import draw_principle
from hubless.papers.verdicts import NOT_JUDGED, Claim


def write_paper(
    page: StrPath,
    table: StrPath,
    *,
    settings: Settings,
    notices: Mapping[str, str],
    inputs: Mapping[str, Sequence[StrPath]],
) -> None:
    """Reproduce each branch that `notices` names, from the results folder that holds `page`.

    A branch with a notice ran on generated text, and gets no verdicts. `inputs` has the files
    behind each key of the config.
    """
    folder, settings = Path(page).parents[1], provenance.without_secrets(settings)
    first = _first_paper(settings, folder, notices["lexicon"]) if "lexicon" in notices else {}
    second = _second_paper(settings, folder, notices["synonyms"]) if "synonyms" in notices else {}
    write_table(
        table,
        [*Claim._fields, "paper"],
        (
            [*claim, name]
            for name, paper in [("sparsification", first), ("synonyms", second)]
            for claim in paper.get("claims", [])
        ),
    )
    render(
        "paper.html",
        page,
        notice=max(notices.values()),
        judged=not all(notices.values()),
        first=first,
        second=second,
        published=published,
        sweeps=sweeps,
        accuracy=accuracy,
        settings=yaml.safe_dump(settings, allow_unicode=True, default_flow_style=None),
        digests=provenance.digests(inputs),
        versions=provenance.versions(),
    )


def _first_paper(settings: Settings, folder: Path, notice: str) -> dict[str, Any]:
    sweep = sweeps.Sweep.read(folder / "lexicon/sweep.tsv")
    claims, largest_first = (_judged(sweep_claims(sweep, order), notice) for order in ORDERS)
    principle = io.BytesIO()
    distances = draw_principle(principle)
    figures = {name: (folder / f"lexicon/{name}.svg").read_bytes() for name in ("sweep", "hubs")}
    return {
        "generated": bool(notice),
        "facts": provenance.lexicon_facts(settings, folder),
        "claims": claims,
        "largest_first": largest_first,
        "sweep": sweep,
        "distances": distances,
        "figures": _embedded(figures | {"principle": principle.getvalue()}),
    }


def _second_paper(settings: Settings, folder: Path, notice: str) -> dict[str, Any]:
    results = read_json(folder / "synonyms/experiments.json")
    figures = {
        name: (folder / f"synonyms/experiments/{name}.svg").read_bytes()
        for name in ("cosines", "weights")
    }
    return {
        "generated": bool(notice),
        "facts": provenance.synonym_facts(settings, folder, results),
        "claims": _judged(experiment_claims(results), notice),
        "results": results,
        "figures": _embedded(figures),
    }


def _judged(claims: Iterable[Claim], notice: str) -> list[Claim]:
    return [claim._replace(verdict=NOT_JUDGED) if notice else claim for claim in claims]


def _embedded(figures: Mapping[str, bytes]) -> dict[str, str]:
    return {
        name: f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        for name, svg in figures.items()
    }
