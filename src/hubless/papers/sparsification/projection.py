"""The first paper's shared space: a word is described by its cosines with the seed words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_table
from hubless.glossary.splits import Pair, Split
from hubless.neighbors.arrays import unit_rows
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.task import Task

ROWS_PER_BLOCK = 500
FEWEST_PAIRS = 50


def require_pairs(coverage: StrPath, dictionary: str, min_count: int) -> None:
    rows = read_table(coverage)
    if (usable := sum(row["paper"] == "pair" for row in rows)) < FEWEST_PAIRS:
        lost = Counter(_why_unusable(row, min_count) for row in rows if row["paper"] != "pair")
        reasons = ", ".join(f"{count} {why}" for why, count in lost.most_common())
        raise InputError(
            f"{dictionary}: too few usable pairs, {usable} of {len(rows)} entries"
            f"{reasons and f' ({reasons})'}. At least {FEWEST_PAIRS} are needed for the first "
            f"paper's experiment, whose sides both occur {min_count} times as nouns: add entries "
            "or text, lower lexicon.min_count, or build only the `glossary` target."
        )


def _why_unusable(row: dict[str, str], min_count: int) -> str:
    rare = min(int(row["source_count"]), int(row["target_count"])) < min_count
    return "with a rare or absent side" if rare else row["status"]


def project(side: ContextVectors, words: Sequence[str], seeds: Sequence[str]) -> np.ndarray:
    """Each word's cosines with the seeds, scaled to unit length, so its own length drops out."""

    def vectors(keys: Sequence[str]) -> sparse.csr_array:
        return side.vectors[side.rows(keys)].astype(np.float64, copy=False)

    columns = sparse.csr_array(vectors(seeds).T)
    lengths = np.sqrt(np.bincount(columns.indices, columns.data**2, len(seeds)))
    features = np.empty((len(words), len(seeds)))
    for start in range(0, len(words), ROWS_PER_BLOCK):
        block = slice(start, start + ROWS_PER_BLOCK)
        products = (vectors(words[block]) @ columns).toarray()
        features[block] = unit_rows(products / np.where(lengths > 0, lengths, 1))
    return features


class Selection(NamedTuple):
    seeds: list[Pair]
    queries: list[str]
    candidates: list[str]
    answers: np.ndarray  # as in `Task`


def select_words(
    source: ContextVectors, target: ContextVectors, split: Split, others: Sequence[str]
) -> Selection:
    """The test sources as queries; the test targets and `others` as candidates.

    Only the paper's own tokens take part, so a pair with a phrase on either side is left out.
    """
    sources, targets = set(source.keys), set(target.keys)
    seeds, tests = (
        sorted((s, t) for s, t in pairs if s in sources and t in targets)
        for pairs in (split.seed, split.test)
    )
    queries = sorted({s for s, _ in tests})
    candidates = sorted({t for _, t in tests} | targets.intersection(others))
    query_row, candidate_row = (
        {k: i for i, k in enumerate(keys)} for keys in (queries, candidates)
    )
    answers = np.array([(query_row[s], candidate_row[t]) for s, t in tests])
    return Selection(seeds, queries, candidates, answers)


def paper_task(
    source: ContextVectors, target: ContextVectors, split: Split, others: Sequence[str]
) -> Task:
    words = select_words(source, target, split, others)
    if not words.seeds or not words.queries:
        raise InputError(
            f"Too few usable pairs for the paper's methods: {len(words.seeds)} seed and "
            f"{len(words.answers)} test pairs. They take no phrases, and pairs that share a word "
            "stay in one part. Add unrelated single nouns to the dictionary, or build only the "
            "`glossary` target."
        )
    return selected_task(source, target, words)


def selected_task(source: ContextVectors, target: ContextVectors, words: Selection) -> Task:
    seeds, queries, candidates, answers = words
    return Task(
        queries=project(source, queries, [s for s, _ in seeds]),
        candidates=project(target, candidates, [t for _, t in seeds]),
        answers=answers,
        names=np.array(candidates),
    )
