"""Which outputs in a results folder are current, whichever targets made them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from hubless.config import Settings
from hubless.datasets.atomic import atomically
from hubless.formats.tables import read_json, write_json

LEDGER = "logs/outputs.json"
EXPERIMENT_FILES = [
    *(f"{name}.svg" for name in ("cosines", "weights")),
    *(f"{name}.tsv" for name in ("extremes", "scripts", "confusion", "components", "controls")),
]
# What follows from a branch's ranked list.
PUBLISHED = {
    "lexicon": ["review.html", "glossary.xlsx", "glossary.tbx", "glossary.utf8", "left-out.tsv"],
    "synonyms": ["review.html", "synonyms.xlsx", "solr.txt", "sudachi.txt", "left-out.tsv"],
}


def current_outputs(folder: Path, settings: Settings) -> set[str]:
    """The config's outputs that exist, and whose sources are as they were when they were made.

    Times alone cannot tell: another config may have run in this folder, and Snakemake reruns
    nothing for a source that was rewritten unchanged. So each new file's origin is noted.
    """
    ledger = folder / LEDGER
    notes = read_json(ledger) if ledger.exists() else {}
    current: set[str] = set()
    for name, sources in _lineage(settings).items():
        if not ((folder / name).exists() and current.issuperset(sources)):
            continue
        time = (folder / name).stat().st_mtime_ns
        origin = {source: notes[source]["identity"] for source in sources}
        if notes.get(name, {}).get("time") != time:
            if any(notes[source]["time"] > time for source in sources):
                continue
            with (folder / name).open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            digest.update(repr(origin).encode())
            notes[name] = {"time": time, "origin": origin, "identity": digest.hexdigest()}
        if notes[name]["origin"] == origin:
            current.add(name)
    with atomically(ledger) as partial:
        write_json(partial, notes)
    return current


def stats_of(corpus: str) -> str:
    return f"corpora/{corpus}/stats.json"


def _lineage(settings: Settings) -> dict[str, list[str]]:
    """Each output with those that it is made from, which come before it."""
    lineage: dict[str, list[str]] = {stats_of(corpus): [] for corpus in settings["corpora"]}
    reproduced = []

    def made(folder: str, names: Iterable[str], *sources: str) -> None:
        lineage.update({f"{folder}/{name}": [*sources] for name in names})

    if lexicon := settings["lexicon"]:
        made("lexicon", ["coverage.tsv"], stats_of(lexicon["source"]), stats_of(lexicon["target"]))
        results = ["sweep.tsv", "hubs.tsv", "sweep.svg", "hubs.svg", "glossary.tsv"]
        results += ["unanswered.tsv", "evaluation.tsv", "calibration.tsv"]
        made("lexicon", results, "lexicon/coverage.tsv")
        made("lexicon", PUBLISHED["lexicon"], "lexicon/glossary.tsv")
        reproduced.append("lexicon/sweep.tsv")
    if synonyms := settings["synonyms"]:
        corpus = stats_of(synonyms["corpus"])
        made("synonyms", ["vectors.bin"], *([] if synonyms["vectors"] else [corpus]))
        made("synonyms", ["synonyms.tsv", "unanswered.tsv"], corpus, "synonyms/vectors.bin")
        made("synonyms", PUBLISHED["synonyms"], "synonyms/synonyms.tsv")
        if synonyms["pairs"]:
            made("synonyms", ["evaluation.tsv", "experiments.json"], corpus, "synonyms/vectors.bin")
            made("synonyms/experiments", EXPERIMENT_FILES, "synonyms/experiments.json")
            reproduced.append("synonyms/experiments.json")
    if reproduced:
        made("paper", ["index.html", "claims.tsv"], *reproduced)
    return lineage
