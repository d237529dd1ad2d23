"""How often the glossary is right on held-out entries, and whether its confidence says so."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hubless.formats.tables import StrPath, read_json, read_table, write_table
from hubless.glossary.materials import Materials
from hubless.glossary.splits import HELD_OUT_SHARE, Split, read_distractors, read_split
from hubless.glossary.translator import WEIGHTS_FILE, train_translator
from hubless.ranking.metrics import TOP, Outcome, first_right
from hubless.ranking.model import Model
from hubless.ranking.shortlist import among_pairs
from hubless.terms.settled import Settled

COLUMNS = ["method", "candidates", "split", "mrr", "p1", "p10", "skewness", "queries", "answered"]
DEEPEST_RANK = 50  # a right answer below it is a miss
CONFIDENCE_STEPS = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]

Row = dict[str, Any]


def result(method: str, candidates: str, outcome: Outcome, queries: int) -> Row:
    """A row of the evaluation. The queries that a method could not rank count as misses."""
    sizes = {"queries": queries, "answered": len(outcome.ranks)}
    return {"method": method, "candidates": candidates, **outcome.figures(queries), **sizes}


def evaluate_glossary(files: Mapping[str, Any], seed: int) -> Iterator[Row]:
    """`files` are those of `Materials`, with `coverage` and `splits`."""
    splits = [read_split(file, rare=True) for file in files["splits"]]
    if not any(split.test for split in splits):
        return
    # The first paper's distractors are no knowledge: they are there to be mistaken for answers.
    entries = [
        entry
        for entry in read_table(files["coverage"])
        if entry["source_key"]
        and entry["target_key"]
        and entry["status"] != "forbidden"
        and (entry["source_count"] != "0" or entry["paper"] != "distractor")
    ]
    materials = Materials(files, [(entry["source"], entry["target"]) for entry in entries])
    distractors = read_distractors(files["coverage"])
    for number, split in enumerate(splits):
        if split.test:
            rows = _evaluate_split(materials, entries, split, distractors, number, seed)
            yield from (row | {"split": number} for row in rows)


def _evaluate_split(
    materials: Materials,
    entries: Sequence[Row],
    split: Split,
    distractors: Sequence[str],
    number: int,
    seed: int,
) -> Iterator[Row]:
    """A test target is a candidate only if the text alone leads to it."""
    source, target = materials.source.terms, materials.target.terms
    paired = {key for part in split for key, _ in part}
    # A like share of the entries whose translation the text lacks are asked too.
    hopeless = {
        key
        for key in {entry["source_key"] for entry in entries} - paired
        if key in source.row and zlib.crc32(f"{number} {key}".encode()) / 2**32 < HELD_OUT_SHARE
    }
    held_sources = hopeless.union(key for key, _ in split.dev + split.test)
    held_targets = {key for _, key in split.dev + split.test}
    known = [
        (entry["source"], entry["target"])
        for entry in entries
        if entry["source_key"] not in held_sources and entry["target_key"] not in held_targets
    ]
    translator, model = train_translator(
        materials, Settled(known, [], []), Model.load(WEIGHTS_FILE), seed
    )
    tests = np.array([(source.row.get(s, -1), target.row.get(t, -1)) for s, t in split.test])
    queries = np.union1d(tests[tests[:, 0] >= 0, 0], [source.row[key] for key in hopeless]).astype(
        int
    )
    katakana = materials.sound.katakana
    subsets = {
        "glossary": np.ones(len(tests), bool),
        "glossary_phrases": np.array([" " in s + t for s, t in split.test]),
        "glossary_katakana": katakana[0][tests[:, 0]] | katakana[1][tests[:, 1]],
    }
    listed = np.isin(np.arange(len(target)), tests[:, 1]) & materials.found
    listed[[target.row[key] for key in distractors if key in target.row]] = True
    for candidates, allowed in {"all": translator.allowed, "dictionary": listed}.items():
        ranking = translator.among(allowed).rank(model, queries, DEEPEST_RANK)
        right = among_pairs(tests[(tests >= 0).all(axis=1)], queries, ranking.candidates)
        for method, pairs in subsets.items():
            if (own := np.isin(queries, tests[pairs, 0])).any():
                top = ranking.candidates[own, :TOP]
                retrieved = np.bincount(top[top >= 0], minlength=len(target))[allowed]
                outcome = Outcome(first_right(right[own]), retrieved)
                yield result(method, candidates, outcome, int(own.sum()))
                if (method, candidates) == ("glossary", "all"):
                    firsts = np.column_stack([ranking.confidence[:, 0], right[:, 0]]).tolist()
                    whole = result("glossary_whole_list", candidates, outcome, len(queries))
                    yield whole | {"firsts": firsts}


def collect_evaluation(parts: Sequence[StrPath], evaluation: StrPath, calibration: StrPath) -> None:
    rows = [row for part in parts for row in read_json(part)]
    methods = list(dict.fromkeys(row["method"] for row in rows))
    rows.sort(key=lambda row: (row["candidates"], methods.index(row["method"]), row["split"]))
    write_table(evaluation, COLUMNS, ([row[column] for column in COLUMNS] for row in rows))

    firsts = np.reshape([first for row in rows for first in row.get("firsts", [])], (-1, 2))
    columns = ["from", "to", "answers", "share", "mean_confidence", "right"]
    write_table(calibration, columns, _calibration(*firsts.T))


def _calibration(confidence: np.ndarray, right: np.ndarray) -> Iterator[list[float]]:
    step = np.digitize(confidence, CONFIDENCE_STEPS[1:-1])
    for number, limits in enumerate(pairwise(CONFIDENCE_STEPS)):
        if (own := step == number).any():
            figures = 100 * own.mean(), confidence[own].mean(), 100 * right[own].mean()
            yield [*limits, own.sum(), *np.round(figures, 2)]
