"""The reproduction of both papers: one self-contained page, and the table of claims."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from hubless.config import Settings
from hubless.formats.pages import render
from hubless.formats.tables import StrPath, read_json, read_table, write_table
from hubless.papers import printed, provenance
from hubless.papers.claims import NOT_JUDGED, Claim
from hubless.papers.skipgram.claims import experiment_claims
from hubless.papers.skipgram.tables import shown_accuracy
from hubless.papers.sparsification import sweep_table
from hubless.papers.sparsification.claims import sweep_claims
from hubless.papers.sparsification.figures import draw_principle

Files = Mapping[str, Sequence[StrPath]]


def write_paper(
    page: StrPath, table: StrPath, settings: Settings, notices: Mapping[str, str], files: Files
) -> None:
    """Reproduce each branch that `notices` names, from the results folder that holds `page`.

    A branch with a notice ran on generated text, and gets no verdicts. `files` has each branch's
    token stores, any `evaluations`, and under each dotted key of the config the files behind it.
    """
    folder, settings = Path(page).parents[1], provenance.shareable(settings)
    papers = {}
    if "lexicon" in notices:
        papers["sparsification"] = _first_paper(settings, folder, files, notices["lexicon"])
    if "synonyms" in notices:
        papers["synonyms"] = _second_paper(settings, folder, files, notices["synonyms"])
    rows = [[*claim, name] for name, paper in papers.items() for claim in paper["claims"]]
    write_table(table, [*Claim._fields, "paper"], rows)
    render(
        "paper.html",
        page,
        notice=max(notices.values()),
        judged=not all(notices.values()),
        first=papers.get("sparsification"),
        second=papers.get("synonyms"),
        methods={Path(file).parent.name: _by_method(file) for file in files["evaluations"]},
        printed=printed,
        sweep_table=sweep_table,
        shown_accuracy=shown_accuracy,
        settings=yaml.safe_dump(settings, allow_unicode=True, default_flow_style=None),
        digests=provenance.digests({key: files[key] for key in files if "." in key}),
        versions=provenance.versions(),
    )


def _first_paper(settings: Settings, folder: Path, files: Files, notice: str) -> dict[str, Any]:
    sweep = sweep_table.Sweep.read(folder / "lexicon/sweep.tsv")
    distances = draw_principle(principle := io.BytesIO())
    figures = {name: (folder / f"lexicon/{name}.svg").read_bytes() for name in ("sweep", "hubs")}
    return {
        "facts": provenance.lexicon_facts(settings, folder, files["lexicon_stores"]),
        "claims": _judged(sweep_claims(sweep, "smallest"), notice),
        "largest_first": _judged(sweep_claims(sweep, "largest"), notice),
        "sweep": sweep,
        "distances": distances,
        "figures": _embedded(figures | {"principle": principle.getvalue()}),
    }


def _second_paper(settings: Settings, folder: Path, files: Files, notice: str) -> dict[str, Any]:
    results = read_json(folder / "synonyms/experiments.json")
    figures = {file.stem: file.read_bytes() for file in folder.glob("synonyms/experiments/*.svg")}
    return {
        "generated": bool(notice),
        "facts": provenance.synonym_facts(settings, files["synonyms_stores"][0], results),
        "claims": _judged(experiment_claims(results), notice),
        "results": results,
        "figures": _embedded(figures),
    }


def _by_method(evaluation: StrPath) -> dict[str, Any]:
    """By method, kind of candidates and column: a value for each split that has one."""
    methods: dict[str, Any] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for row in read_table(evaluation):
        columns = methods[row.pop("method")][row.pop("candidates", "all")]
        for column, value in row.items():
            columns[column] += [float(value)] if value else []
    return methods


def _judged(claims: Iterable[Claim], notice: str) -> list[Claim]:
    return [claim._replace(verdict=NOT_JUDGED) if notice else claim for claim in claims]


def _embedded(figures: Mapping[str, bytes]) -> dict[str, str]:
    return {
        name: f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        for name, svg in figures.items()
    }
