"""The first paper's shared space: a word is described by its cosines with the seed words."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_table
from hubless.glossary.splits import Split
from hubless.neighbors.arrays import unit_rows
from hubless.papers.sparsification.sweep import Task

FEWEST_PAIRS = 50


class Nouns(NamedTuple):
    """The frequent nouns of one side, sorted, with a vector for each."""

    keys: list[str]
    vectors: sparse.csr_array


class Selection(NamedTuple):
    """The nouns that take part in one split, by their rows."""

    seeds: np.ndarray  # (source, target) pairs
    queries: np.ndarray
    candidates: np.ndarray
    answers: np.ndarray  # as in `Task`


def require_pairs(coverage: StrPath, dictionary: str, min_count: int) -> None:
    entries, lost = read_table(coverage), Counter[str]()
    for entry in entries:
        if entry["paper"] != "pair":
            rare = min(int(entry["source_count"]), int(entry["target_count"])) < min_count
            lost["with a rare or absent side" if rare else entry["status"]] += 1
    if (usable := len(entries) - lost.total()) < FEWEST_PAIRS:
        reasons = ", ".join(f"{count} {why}" for why, count in lost.most_common())
        raise InputError(
            f"{dictionary}: too few usable pairs, {usable} of {len(entries)} entries"
            f"{reasons and f' ({reasons})'}. At least {FEWEST_PAIRS} are needed for the first "
            f"paper's experiment, whose sides both occur {min_count} times as nouns: add entries "
            "or text, lower lexicon.min_count, or build only the `glossary` target."
        )


def select_words(source: Nouns, target: Nouns, split: Split, others: Iterable[str]) -> Selection:
    """The test sources as queries; the test targets and `others` as candidates.

    Only the paper's own tokens take part, so a pair with a phrase on either side is left out.
    """
    sources = {key: row for row, key in enumerate(source.keys)}
    targets = {key: row for row, key in enumerate(target.keys)}

    def rows_of(pairs: list[tuple[str, str]]) -> np.ndarray:
        rows = [(sources[s], targets[t]) for s, t in pairs if s in sources and t in targets]
        return np.array(sorted(rows), int).reshape(-1, 2)

    asked, right = rows_of(split.test).T
    queries = np.unique(asked)
    candidates = np.unique([*right, *(targets[key] for key in others if key in targets)])
    answers = np.column_stack([queries.searchsorted(asked), candidates.searchsorted(right)])
    return Selection(rows_of(split.seed), queries, candidates, answers)


def paper_task(source: Nouns, target: Nouns, split: Split, others: Iterable[str]) -> Task:
    seeds, queries, candidates, answers = select_words(source, target, split, others)
    if not len(seeds) or not len(queries):
        raise InputError(
            f"Too few usable pairs for the paper's methods: {len(seeds)} seed and "
            f"{len(answers)} test pairs. They take no phrases, and pairs that share a word "
            "stay in one part. Add unrelated single nouns to the dictionary, or build only the "
            "`glossary` target."
        )
    return Task(
        queries=project(source.vectors[queries], source.vectors[seeds[:, 0]]),
        candidates=project(target.vectors[candidates], target.vectors[seeds[:, 1]]),
        answers=answers,
        names=np.array(target.keys)[candidates],
    )


def project(words: sparse.csr_array, seeds: sparse.csr_array, dtype: type = float) -> np.ndarray:
    """Each word's cosines with the seeds, scaled to unit length, so its own length drops out."""
    by_context = sparse.csr_array(seeds.T, dtype=np.float64)
    lengths = np.sqrt(np.bincount(by_context.indices, by_context.data**2, seeds.shape[0]))
    features: np.ndarray = np.empty((words.shape[0], len(lengths)), dtype)
    left, right = ((m.indptr, m.indices.astype(np.uint32), m.data) for m in (words, by_context))
    _multiply(left, right, np.where(lengths > 0, lengths, 1), features)
    return unit_rows(features)


@njit(cache=True, nogil=True, error_model="numpy")
def _multiply(left: tuple, right: tuple, divisors: np.ndarray, out: np.ndarray) -> None:
    """Two CSR matrices' dense product. SciPy would build it sparse first, far more slowly."""
    (starts, contexts, weights), (seed_starts, seeds, seed_weights) = left, right
    for row in range(len(out)):
        sums = np.zeros(len(divisors))
        for entry in range(starts[row], starts[row + 1]):
            context, weight = contexts[entry], weights[entry]
            for shared in range(np.uintp(seed_starts[context]), np.uintp(seed_starts[context + 1])):
                sums[seeds[shared]] += weight * seed_weights[shared]
        out[row] = sums / divisors
