"""What each part of the glossary's method earns, on split 0's dev pairs. No test pair is scored.

Usage: python -m benchmarks.glossary_quality {ablation,prior} RESULTS...
Each RESULTS is the results folder of a `glossary` run. `prior` fits the reranker's first weights.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np

from hubless.glossary import mapping, survey, translator
from hubless.glossary.evaluation import evaluate_glossary, pair_rows
from hubless.glossary.evidence import Evidence
from hubless.glossary.splits import Split, read_split
from hubless.progress import Progress
from hubless.ranking.reranker import fit_weights
from hubless.ranking.shortlist import Shortlist
from hubless.terms.catalogue import Catalogue

FEATURE_GROUPS = {
    "sound": ("sound", "loan", "katakana"),
    "parts": ("parts",),
    "collocates": ("collocates",),
    "traits": ("spread", "name", "whole", "action", "frequency"),
    "hubness": ("hubness",),
    "rivals and used targets": ("rivals", "used"),
}


def load(results: Path) -> tuple[Catalogue, Catalogue, Split]:
    work = results / "lexicon" / "work"
    source, target = (Catalogue.load(work / f"{side}-terms") for side in ("source", "target"))
    return source, target, read_split(results / "lexicon" / "splits" / "0.tsv")


def variants() -> Iterator[tuple[str, AbstractContextManager]]:
    yield "everything", nullcontext()
    for group, words in FEATURE_GROUPS.items():
        kept = {f: weight for f, weight in survey.PRIOR.items() if not any(w in f for w in words)}
        yield f"without {group}", patch.dict(survey.PRIOR, kept, clear=True)
    yield "without learning from its own pairs", patch.object(translator, "ROUNDS", 1)
    yield "with the wide view alone", patch.dict(mapping.VIEW_WEIGHTS, {"wide": 1.0}, clear=True)


def ablation(folders: list[Path]) -> None:
    for name, change in variants():
        figures = []
        with change:
            for source, target, split in map(load, folders):
                rows = evaluate_glossary(source, target, split._replace(test=split.dev), [], 0)
                row = next(row for row in rows if row["candidates"] == "all")
                figures.append(f"{row['mrr']:.1f} / {row['p1']:.1f}")
        print("|", " | ".join([name, *figures]), "|", flush=True)


def prior(folders: list[Path]) -> None:
    """Pool the folders' seed and dev pairs, less any source that one of them tests."""
    runs, trials = [*map(load, folders)], []
    tested = set().union(*(split.queries for _, _, split in runs))
    for source, target, split in runs:
        pairs = [pair for pair in split.seed + split.dev if pair[0] not in tested]
        seeds, evidence = pair_rows(pairs, source, target), Evidence(source, target)
        known = survey.Knowledge(seeds, seeds[:0])
        sources = np.random.default_rng(0).permutation(np.unique(seeds[:, 0]))
        for held in np.array_split(sources, translator.FOLDS)[:2]:
            trials.append(translator.try_without(evidence, known, held, Progress("", 2, "")))
    shortlist = Shortlist(*map(np.vstack, zip(*(t.shortlist for t in trials), strict=True)))
    right = np.vstack([trial.right for trial in trials])
    weights = fit_weights(shortlist, right, np.zeros(len(survey.PRIOR)))
    for feature, weight in zip(survey.PRIOR, weights, strict=True):
        print(f'    "{feature}": {weight:.2f},')


if __name__ == "__main__":
    {"ablation": ablation, "prior": prior}[sys.argv[1]]([*map(Path, sys.argv[2:])])
