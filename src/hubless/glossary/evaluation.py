"""How often the glossary is right on held-out entries, and whether its confidence says so."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np

from hubless.formats.tables import StrPath, read_json, read_table, write_table
from hubless.glossary.materials import Materials
from hubless.glossary.splits import HELD_OUT_SHARE, Split, read_distractors, read_split
from hubless.glossary.translator import WEIGHTS_FILE, Translator, train_translator
from hubless.ranking.metrics import TOP, Outcome, first_right
from hubless.ranking.model import Model, Ranking
from hubless.ranking.shortlist import among_pairs
from hubless.terms.settled import Pair, Settled

COLUMNS = ["method", "candidates", "split", "mrr", "p1", "p10", "skewness", "queries", "answered"]
FEWEST = 20  # sources that occur; fewer measure nothing
DEEPEST_RANK = 50  # a right answer below it is a miss
CONFIDENCE_STEPS = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]

Row = dict[str, Any]


def result(method: str, candidates: str, outcome: Outcome, queries: int) -> Row:
    """A row of the evaluation. The queries that a method could not rank count as misses."""
    sizes = {"queries": queries, "answered": len(outcome.ranks)}
    return {"method": method, "candidates": candidates, **outcome.figures(queries), **sizes}


def evaluate_glossary(files: Mapping[str, Any], seed: int) -> Iterator[Row]:
    """`files` are those of `Materials`, with `coverage` and `splits`."""
    entries = [
        entry
        for entry in read_table(files["coverage"])
        if entry["source_key"] and entry["target_key"] and entry["status"] != "forbidden"
    ]
    if len({entry["source_key"] for entry in entries if entry["source_count"] != "0"}) < FEWEST:
        return
    materials = Materials(files, [*map(_typed, entries)])
    built_in, distractors = Model.load(WEIGHTS_FILE), read_distractors(files["coverage"])
    for number, split in enumerate(map(read_split, files["splits"])):
        asked, known = _hold_out(entries, split, number)
        translator, model = train_translator(materials, Settled(known, [], []), built_in, seed)
        rows = [
            *_whole_list(translator, model, asked),
            *_frequent_pairs(translator, model, split, distractors),
        ]
        yield from (row | {"split": number} for row in rows)


def _typed(entry: Row) -> Pair:
    return entry["source"], entry["target"]


def _hold_out(entries: Sequence[Row], split: Split, number: int) -> tuple[list[Pair], list[Pair]]:
    """The entries to ask, and those to learn from. The split places the frequent ones."""
    frequent = {key for part in split for key, _ in part}
    asked = split.queries.union(
        key
        for entry in entries
        if (key := entry["source_key"]) not in frequent
        and (crc32(key.encode()) + number) % round(1 / HELD_OUT_SHARE) == 0
    )
    sources, targets = ({pair[side] for pair in split.dev + split.test} for side in (0, 1))
    sources |= asked
    # The first paper's distractors are no knowledge: they are there to be mistaken for answers.
    known = [
        _typed(entry)
        for entry in entries
        if not (entry["source_key"] in sources or entry["target_key"] in targets)
        and entry["paper"] != "distractor"
    ]
    return [_typed(entry) for entry in entries if entry["source_key"] in asked], known


def _whole_list(translator: Translator, model: Model, asked: Sequence[Pair]) -> Iterator[Row]:
    """As the user's own list would be asked: rare entries too, and those without an answer."""
    pairs = translator.materials.rows(asked)
    if len(pairs := pairs[pairs[:, 0] >= 0]):
        queries, ranking, right = _ask(translator, model, pairs)
        answerable = np.isin(queries, pairs[pairs[:, 1] >= 0, 0])
        outcome = _outcome(translator, ranking.candidates[answerable], right[answerable])
        firsts = np.column_stack([ranking.confidence[:, 0], right[:, 0]]).tolist()
        yield result("glossary_whole_list", "all", outcome, len(queries)) | {"firsts": firsts}


def _frequent_pairs(
    translator: Translator, model: Model, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """As the baselines are asked. A test target counts only if the text alone leads to it."""
    materials = translator.materials
    source, target = materials.source.terms.row, materials.target.terms.row
    tests = [(s, t) for s, t in split.test if s in source and t in target]
    if not tests:
        return
    pairs = np.array([(source[s], target[t]) for s, t in tests])
    sound, (sources, targets) = materials.comparison.sound, pairs.T
    subsets = {
        "glossary": np.ones(len(pairs), bool),
        "glossary_phrases": np.array([" " in s + t for s, t in tests]),
        "glossary_katakana": sound.source.katakana[sources] | sound.target.katakana[targets],
    }
    listed = np.isin(np.arange(materials.shape[1]), targets) & materials.comparison.found
    listed[[target[key] for key in distractors if key in target]] = True
    for candidates, own in {"all": translator, "dictionary": translator.among(listed)}.items():
        queries, ranking, right = _ask(own, model, pairs)
        for method, subset in subsets.items():
            if (chosen := np.isin(queries, pairs[subset, 0])).any():
                outcome = _outcome(own, ranking.candidates[chosen], right[chosen])
                yield result(method, candidates, outcome, int(chosen.sum()))


def _ask(
    translator: Translator, model: Model, pairs: np.ndarray
) -> tuple[np.ndarray, Ranking, np.ndarray]:
    """The pairs' sources, their ranking, and which of its places are right."""
    queries = np.unique(pairs[:, 0])
    ranking = translator.rank(model, queries, DEEPEST_RANK)
    return queries, ranking, among_pairs(pairs[pairs[:, 1] >= 0], queries, ranking.candidates)


def _outcome(translator: Translator, candidates: np.ndarray, right: np.ndarray) -> Outcome:
    top = candidates[:, :TOP]
    retrieved = np.bincount(top[top >= 0], minlength=len(translator.allowed))
    return Outcome(first_right(right), retrieved[translator.allowed])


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
