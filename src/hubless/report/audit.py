"""The text of `hubless audit`: how badly a set of vectors suffers from hubs, and what helps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from hubless.errors import InputError
from hubless.formats.embeddings import holds_vectors, read_embeddings
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.neighbors import REDUCERS, Hubness, hubness, search
from hubless.neighbors.arrays import unit_rows

# Of a query and a candidate. Past the first number, reducers are compared on a sample.
MOST_PAIRS, SAMPLED_PAIRS = 2_500_000_000, 300_000_000
HUBBY_SKEWNESS = 1  # above that of random lists
MAX_K = 1000
HUBS_SHOWN, EQUALS_SHOWN = 5, 3
SAMPLE_SEED = 0
CHANCE = "(random lists)"
LEGEND = """\
Lower is more even, and (random lists) is what no hubness at all would give at this size.
Even is not the same as right: check a reducer on your own task before you adopt it."""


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
    asked = _without_zeros(asked, notes)

    choices = len(words) - (asked.own_rows is not None)
    if not choices:
        raise InputError(f"{file}: one vector has no neighbours; name a file with more")
    if choices <= k:
        notes.append(f"There are only {choices} candidates for a query, so each finds them all.")
    if zeros := np.count_nonzero(~vectors.any(axis=1)):
        notes.append(f"Zero vectors: {zeros:,}. They have cosine 0 with everything.")
    notes.append(f"Cosine, {min(k, choices)} nearest neighbours, after scaling to unit length.")

    copies = _duplicates(vectors)
    names = [*map(_printable, words)]
    if copies:
        sets = (" = ".join(names[row] for row in rows[:EQUALS_SHOWN]) for rows in copies)
        shown = "; ".join(islice(sets, EQUALS_SHOWN))
        notes.append(f"Duplicate vectors: {sum(map(len, copies)):,}, such as {shown}.")
    for equal in copies:
        for row in equal:
            names[row] += f" [one of {len(equal):,} duplicates]"

    pairs = len(asked.vectors) * len(words)
    whole = compared = _measure(asked, vectors, k, REDUCERS if pairs <= MOST_PAIRS else ())
    tables = [_measures_table(whole), *_hub_tables(whole, names)]
    if pairs > MOST_PAIRS:
        share = (SAMPLED_PAIRS / pairs) ** 0.5
        compared = _measure(*_sample(asked, vectors, share), k, REDUCERS)
        tables.append(f"The reducers, on a random {share:.1%} of the vectors, and not on the file:")
        tables.append(_measures_table(compared))
    verdict = _verdict(whole, compared, names, {row for rows in copies for row in rows})
    return "\n\n".join(["\n".join(notes), verdict, *tables, LEGEND])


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


def _without_zeros(queries: Queries, notes: list[str]) -> Queries:
    """The ties of a zero vector would make hubs of the first words."""
    kept = queries.vectors.any(axis=1)
    if not kept.any():
        raise InputError("every query is a zero vector; check how the vectors were saved")
    if not kept.all():
        notes.append(f"Queries left out as zero vectors: {np.count_nonzero(~kept):,}.")
    own_rows = None if queries.own_rows is None else queries.own_rows[kept]
    return Queries(queries.vectors[kept], own_rows)


def _duplicates(vectors: np.ndarray) -> list[list[int]]:
    """The rows of each set of equal vectors, the largest set first."""
    rows = defaultdict(list)
    for row in np.flatnonzero(vectors.any(axis=1)).tolist():
        rows[vectors[row].tobytes()].append(row)
    return sorted((equal for equal in rows.values() if len(equal) > 1), key=len, reverse=True)


def _sample(queries: Queries, candidates: np.ndarray, share: float) -> tuple[Queries, np.ndarray]:
    """The same share of both sides. With fewer queries alone, most candidates look unwanted."""
    random = np.random.default_rng(SAMPLE_SEED)
    kept = random.random(len(candidates)) < share
    if queries.own_rows is None:
        asked, own_rows = random.random(len(queries.vectors)) < share, None
    else:
        asked = kept[queries.own_rows]
        own_rows = kept.cumsum()[queries.own_rows[asked]] - 1
    return Queries(queries.vectors[asked], own_rows), candidates[kept]


def _measure(
    queries: Queries, candidates: np.ndarray, k: int, reducers: Sequence[str]
) -> dict[str, Hubness]:
    candidates = unit_rows(candidates)
    if queries.own_rows is not None and len(queries.own_rows) == len(candidates):
        find = partial(search, candidates, None, k)
    else:
        find = partial(search, unit_rows(queries.vectors), candidates, k, exclude=queries.own_rows)

    searches = tqdm([None, *reducers], "Searching", leave=False, disable=None)
    lists = {reducer or "none": find(reducer=reducer).indices for reducer in searches}
    # With few queries, even random lists leave the counts uneven.
    random = np.random.default_rng(SAMPLE_SEED)
    lists[CHANCE] = np.array(
        [random.choice(len(candidates), len(row), replace=False) for row in lists["none"]]
    )
    return {name: hubness(indices, len(candidates)) for name, indices in lists.items()}


def _verdict(
    whole: dict[str, Hubness], compared: dict[str, Hubness], names: list[str], copies: set[int]
) -> str:
    plain, chance = whole["none"], whole[CHANCE]
    hub, best = plain.worst_hubs[0], min(REDUCERS, key=lambda name: compared[name].robin_hood)
    figures = (
        f"The most retrieved vector, {names[hub]}, is in {plain.counts[hub]:,} lists; "
        f"by chance it would be in about {chance.counts.max():,}."
    )
    if plain.skewness <= chance.skewness + HUBBY_SKEWNESS:
        return f"There are no hubs to speak of, so no reducer is needed.\n{figures}"
    advice = f"Try {best}, which spreads the lists most evenly."
    if hub in copies:
        advice = "Remove the duplicates and audit again: no reducer can tell equal vectors apart."
    return f"There are hubs. {advice}\n{figures}"


def _measures_table(results: dict[str, Hubness]) -> str:
    lines = [f"{'reducer':<17}{'skewness':>9}{'Robin Hood':>12}{'antihubs':>10}{'worst':>8}"]
    lines += [
        f"{name:<17}{result.skewness:>9.2f}{result.robin_hood:>12.3f}"
        f"{result.antihub_share:>10.1%}{result.counts.max():>8}"
        for name, result in results.items()
    ]
    return "\n".join(lines)


def _hub_tables(results: dict[str, Hubness], names: list[str]) -> list[str]:
    hubs = [hub for hub in results["none"].worst_hubs if results["none"].counts[hub]]
    fates = ["The worst hubs, and in how many lists each reducer leaves them:"]
    fates += [f"{f'#{n}':>4} {names[hub]}" for n, hub in enumerate(hubs, 1)]
    fates += ["", " " * 17 + "".join(f"{f'#{n + 1}':>6}" for n in range(len(hubs)))]
    remaining = ["The worst hubs under each reducer:"]
    for name, result in results.items():
        if name != CHANCE:
            counts, worst = result.counts, result.worst_hubs[:HUBS_SHOWN]
            fates.append(f"{name:<17}" + "".join(f" {count:>5}" for count in counts[hubs]))
            named = (f"{names[hub]} ({counts[hub]})" for hub in worst if counts[hub])
            remaining.append(f"{name:<17} {', '.join(named)}")
    return ["\n".join(fates), "\n".join(remaining)]


def _printable(word: str) -> str:
    """Escape what a terminal would obey or hide."""
    return word if word.isprintable() else repr(word)
