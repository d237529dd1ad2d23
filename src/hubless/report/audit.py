"""The text of `hubless audit`: how badly a set of vectors suffers from hubs, and what helps."""

import logging
import re
import unicodedata
from functools import partial
from typing import NamedTuple

import numpy as np

from hubless.errors import InputError
from hubless.formats.embeddings import holds_vectors, read_embeddings
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.neighbors import REDUCERS, Hubness, hubness, search
from hubless.neighbors.arrays import unit_rows

MAX_PAIRS = 300_000_000  # of a query and a candidate; beyond it, queries are sampled
MIN_SAMPLE = 1000
MAX_K = 1000
HUBS_SHOWN = 5
SAMPLE_SEED = 0
CHANCE = "(random lists)"
LEGEND = """\
Lower is more even, and (random lists) is what no hubness at all would give at this size.
Even is not the same as right: check a reducer on your own task before you adopt it."""

logger = logging.getLogger(__name__)


class Queries(NamedTuple):
    vectors: np.ndarray
    own_rows: np.ndarray | None  # where they stand among the candidates, if they are candidates


def audit(file: StrPath, queries: StrPath | None = None, k: int = 10) -> str:
    """Audit cosine search among the vectors of `file`.

    `queries` is a second vector file or a list of the words of `file`; by default, all of them.
    """
    if not 1 <= k <= MAX_K:
        raise InputError(f"k is {k}; choose a number of neighbours from 1 to {MAX_K:,}")
    listed = read_terms(queries) if queries and not holds_vectors(queries) else None
    words, vectors = read_embeddings(file)
    notes = [f"{file}: {len(words):,} vectors of {vectors.shape[1]:,} dimensions."]

    if queries is None:
        asked = Queries(vectors, np.arange(len(words)))
        notes.append("Queries: the same vectors; none may find itself.")
    elif listed is None:
        asked = _read_second_space(queries, vectors.shape[1], notes)
    else:
        rows = _look_up(queries, listed, words, notes)
        asked = Queries(vectors[rows], rows)
    asked = _usable(asked, len(words), notes)

    choices = len(words) - (asked.own_rows is not None)
    if not choices:
        raise InputError(f"{file}: one vector has no neighbours; name a file with more")
    if choices <= k:
        notes.append(f"There are only {choices} candidates for a query, so each finds them all.")
    if zeros := np.count_nonzero(~vectors.any(axis=1)):
        notes.append(f"Zero vectors: {zeros:,}. They have cosine 0 with everything.")
    notes.append(f"Cosine, {min(k, choices)} nearest neighbours, after scaling to unit length.")

    results = _measure(asked, vectors, k)
    return "\n\n".join(["\n".join(notes), *_tables(results, words), LEGEND])


def _read_second_space(path: StrPath, width: int, notes: list[str]) -> Queries:
    _, vectors = read_embeddings(path)
    if vectors.shape[1] != width:
        raise InputError(
            f"{path}: has {vectors.shape[1]} dimensions, but the candidates have {width}; "
            "map both into one space first"
        )
    notes.append(f"Queries: the {len(vectors):,} vectors of {path}.")
    return Queries(vectors, None)


def _look_up(path: StrPath, terms: list[str], words: list[str], notes: list[str]) -> np.ndarray:
    """The rows of the terms: as typed or, failing that, regardless of case, width and spacing."""

    def loosely(word: str) -> str:
        return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", word).casefold())

    exact = {word: row for row, word in enumerate(words)}
    loose = {loosely(word): row for word, row in reversed(exact.items())}
    rows = {term: exact.get(term, loose.get(loosely(term))) for term in terms}
    found = sorted({row for row in rows.values() if row is not None})
    missing = [term for term, row in rows.items() if row is None]
    if not found:
        raise InputError(
            f"{path}: none of its words, such as {missing[0]!r}, has a vector; "
            "list words of the audited file, one a line, or name a second vector file"
        )
    notes.append(f"Queries: {len(found):,} words listed in {path}; none may find itself.")
    if missing:
        examples = ", ".join(map(_printable, missing[:HUBS_SHOWN]))
        notes.append(f"Listed words without a vector: {len(missing):,}, such as {examples}.")
    return np.array(found)


def _usable(queries: Queries, n_candidates: int, notes: list[str]) -> Queries:
    """Without zero vectors, whose ties would make hubs of the first words; few enough to finish."""
    rows = np.flatnonzero(queries.vectors.any(axis=1))
    if not len(rows):
        raise InputError("every query is a zero vector; check how the vectors were saved")
    if len(rows) < len(queries.vectors):
        notes.append(f"Queries left out as zero vectors: {len(queries.vectors) - len(rows):,}.")
    limit = max(MIN_SAMPLE, MAX_PAIRS // n_candidates)
    if len(rows) > limit:
        notes.append(f"Queries are sampled: {limit:,} of {len(rows):,}, at random.")
        rows = np.sort(np.random.default_rng(SAMPLE_SEED).choice(rows, limit, replace=False))
    own_rows = None if queries.own_rows is None else queries.own_rows[rows]
    return Queries(queries.vectors[rows], own_rows)


def _measure(queries: Queries, candidates: np.ndarray, k: int) -> dict[str, Hubness]:
    candidates = unit_rows(candidates)
    if queries.own_rows is not None and len(queries.own_rows) == len(candidates):
        find = partial(search, candidates, None, k)
    else:
        find = partial(search, unit_rows(queries.vectors), candidates, k, exclude=queries.own_rows)

    lists = {}
    for reducer in (None, *REDUCERS):
        logger.info(f"Searching with {reducer or 'no reducer'}")
        lists[reducer or "none"] = find(reducer=reducer).indices
    # With few queries, even random lists leave the counts uneven.
    random = np.random.default_rng(SAMPLE_SEED)
    lists[CHANCE] = np.array(
        [random.choice(len(candidates), len(row), replace=False) for row in lists["none"]]
    )
    return {name: hubness(indices, len(candidates)) for name, indices in lists.items()}


def _tables(results: dict[str, Hubness], words: list[str]) -> list[str]:
    def retrieved_hubs(result: Hubness) -> list[int]:
        return [hub for hub in result.worst_hubs if result.counts[hub]]

    measures = [f"{'reducer':<17}{'skewness':>9}{'Robin Hood':>12}{'antihubs':>10}{'worst':>8}"]
    measures += [
        f"{name:<17}{result.skewness:>9.2f}{result.robin_hood:>12.3f}"
        f"{result.antihub_share:>10.1%}{result.counts.max():>8}"
        for name, result in results.items()
    ]
    methods = {name: result for name, result in results.items() if name != CHANCE}

    hubs = retrieved_hubs(results["none"])
    fates = ["The worst hubs, and in how many lists each reducer leaves them:"]
    fates += [f"{f'#{n}':>4} {_printable(words[hub])}" for n, hub in enumerate(hubs, 1)]
    fates += ["", " " * 17 + "".join(f"{f'#{n + 1}':>6}" for n in range(len(hubs)))]
    fates += [
        f"{name:<17}" + "".join(f" {count:>5}" for count in result.counts[hubs])
        for name, result in methods.items()
    ]

    remaining = ["The worst hubs under each reducer:"]
    for name, result in methods.items():
        shown = retrieved_hubs(result)[:HUBS_SHOWN]
        named = (f"{_printable(words[hub])} ({result.counts[hub]})" for hub in shown)
        remaining.append(f"{name:<17} {', '.join(named)}")
    return ["\n".join(lines) for lines in (measures, fates, remaining)]


def _printable(word: str) -> str:
    """Escape what a terminal would obey or hide."""
    return word if word.isprintable() else repr(word)
