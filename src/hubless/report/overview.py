"""index.html: the one page to open after a run."""

from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any

from hubless.config import Settings
from hubless.formats.pages import render
from hubless.formats.tables import StrPath, read_json, read_table
from hubless.papers.skipgram.tables import accuracy
from hubless.papers.sparsification import sweeps
from hubless.report.outputs import current_outputs, stats_of

Rows = list[dict[str, str]]


def write_overview(page: StrPath, settings: Settings, notice: str) -> None:
    """Describe the current outputs of the folder that holds `page`."""
    folder = Path(page).parent
    current = current_outputs(folder, settings)

    def read(name: str, reader: Callable[[Path], Any] = read_table) -> Any:
        return reader(folder / name) if name in current else []

    corpora = {corpus: read(stats_of(corpus), read_json) for corpus in settings["corpora"]}
    render(
        "overview.html",
        page,
        notice=notice,
        settings=settings,
        current=current,
        corpora={corpus: stats for corpus, stats in corpora.items() if stats},
        coverage=Counter(row["status"] for row in read("lexicon/coverage.tsv")),
        glossary=_by_method(read("lexicon/evaluation.tsv")),
        synonyms=_by_method(read("synonyms/evaluation.tsv")),
        sweep=read("lexicon/sweep.tsv", sweeps.Sweep.read),
        experiments=read("synonyms/experiments.json", read_json),
        verdicts=Counter(row["verdict"] for row in read("paper/claims.tsv")),
        sweeps=sweeps,
        accuracy=accuracy,
        mean=fmean,
    )


def _by_method(rows: Rows) -> dict[str, dict[str, dict[str, list[float]]]]:
    """An evaluation by method, kind of candidates and column: a value for each split with one."""
    methods: dict[str, Any] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for row in rows:
        columns = methods[row.pop("method")][row.pop("candidates", "all")]
        for column, value in row.items():
            columns[column] += [float(value)] if value else []
    return methods
