"""How often the glossary is right on a split's test pairs, and whether its confidence says so."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hubless.formats.tables import StrPath, read_json, write_table
from hubless.glossary.evidence import Evidence
from hubless.glossary.splits import Split
from hubless.glossary.survey import Knowledge
from hubless.glossary.translator import train_translator
from hubless.ranking.metrics import TOP, Outcome
from hubless.ranking.shortlist import among_pairs
from hubless.terms.catalogue import Catalogue
from hubless.vectors.contexts import Contexts

COLUMNS = ["method", "candidates", "split", "mrr", "p1", "p10", "skewness", "queries", "answered"]
DEEPEST_RANK = 50  # a right answer below it is a miss
CONFIDENCE_STEPS = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]

Row = dict[str, Any]


def result(method: str, candidates: str, outcome: Outcome, queries: int) -> Row:
    """A row of the evaluation. The queries that a method could not rank count as misses."""
    sizes = {"queries": queries, "answered": len(outcome.ranks)}
    return {"method": method, "candidates": candidates, **outcome.figures(queries), **sizes}


def pair_rows(pairs: Iterable[tuple[str, str]], source: Catalogue, target: Catalogue) -> np.ndarray:
    return np.array([(source.row[s], target.row[t]) for s, t in pairs], int).reshape(-1, 2)


def evaluate_glossary(
    source: Catalogue,
    target: Catalogue,
    split: Split,
    distractors: Sequence[str],
    seed: int,
    contexts: list[Contexts],
) -> Iterator[Row]:
    """A test target is a candidate only if mining found it."""
    evidence = Evidence(source, target, contexts)
    seeds, tests = (pair_rows(pairs, source, target) for pairs in (split.seed, split.test))
    translator = train_translator(evidence, Knowledge(seeds, seeds[:0]), seed)
    queries = np.unique(tests[:, 0])
    listed = np.isin(np.arange(len(target)), tests[:, 1]) & target.mined
    listed[[target.row[key] for key in distractors]] = True
    kinds = {
        "glossary": np.ones(len(tests), bool),
        "glossary_phrases": np.array([" " in s + t for s, t in split.test]),
        "glossary_katakana": evidence.sounds.katakana[0][tests[:, 0]]
        | evidence.sounds.katakana[1][tests[:, 1]],
    }
    for name, allowed in {"dictionary": listed, "all": translator.survey.allowed}.items():
        if not (len(queries) and allowed.any()):
            continue
        ranking = translator.rank(queries, DEEPEST_RANK, allowed)
        right = among_pairs(tests, queries, ranking.candidates)
        ranks = np.where(right.any(axis=1), right.argmax(axis=1) + 1, np.inf)
        for method, pairs in kinds.items():
            if (among := np.isin(queries, tests[pairs, 0])).any():
                top = ranking.candidates[among, :TOP]
                retrieved = np.bincount(top[top >= 0], minlength=len(target))[allowed]
                row = result(method, name, Outcome(ranks[among], retrieved), int(among.sum()))
                if (method, name) == ("glossary", "all"):
                    row["firsts"] = np.column_stack(
                        [ranking.confidence[:, 0], right[:, 0]]
                    ).tolist()
                yield row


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
