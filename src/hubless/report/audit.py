"""The text of `hubless audit`: how badly a set of vectors suffers from hubs, and what helps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import partial

import numpy as np
from tqdm import tqdm

from hubless.errors import InputError
from hubless.formats.embeddings import is_vector_file, read_embeddings
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.neighbors import REDUCERS, Hubness, hubness, search
from hubless.neighbors.arrays import unit_rows

# Of a query and a candidate. Past the first number, reducers are compared on a sample.
MOST_PAIRS, SAMPLED_PAIRS = 2_500_000_000, 300_000_000
HUBBY_SKEWNESS = 1  # above that of random lists
MAX_K = 1000
WORDS_SHOWN, EQUALS_SHOWN = 5, 3
SEED = 0
CHANCE = "(random lists)"
LEGEND = """\
Lower is more even, and (random lists) is what no hubness at all would give at this size.
Even is not the same as right: check a reducer on your own task before you adopt it."""

Results = dict[str, Hubness]  # by reducer
OwnRows = np.ndarray | None  # where the queries stand among the candidates, if they are candidates


def audit(file: StrPath, queries: StrPath | None = None, k: int = 10) -> str:
    """Audit cosine search among the vectors of `file`.

    `queries` is a second vector file or a list of the words of `file`; by default, all of them.
    """
    if not 1 <= k <= MAX_K:
        raise InputError(f"k is {k}; choose a number of neighbours from 1 to {MAX_K:,}")
    words, vectors = read_embeddings(file)
    if len(words) == 1:
        raise InputError(f"{file}: one vector has no neighbours; name a file with more")
    asked, rows, about_queries = _read_queries(queries, words, vectors)
    notes = [f"{file}: {len(words):,} vectors of {vectors.shape[1]:,} dimensions.", about_queries]

    nonzero = asked.any(axis=1)  # the ties of a zero vector would make hubs of the first words
    if not nonzero.any():
        raise InputError("every query is a zero vector; check how the vectors were saved")
    if not nonzero.all():
        notes.append(f"Queries left out as zero vectors: {np.count_nonzero(~nonzero):,}.")
        asked, rows = asked[nonzero], None if rows is None else rows[nonzero]
    k = min(k, len(words) - (rows is not None))
    notes.append(f"Cosine, {k} nearest neighbours, after scaling to unit length.")

    names, duplicates = [*map(_printable, words)], _duplicates(vectors)
    copies = {row: len(equal) for equal in duplicates for row in equal}
    if copies:
        shown = " = ".join(names[row] for row in max(duplicates, key=len)[:EQUALS_SHOWN])
        notes.append(f"Duplicate vectors: {len(copies):,}, such as {shown}.")
    for row, number in copies.items():
        names[row] += f" [one of {number:,} duplicates]"

    pairs = len(asked) * len(words)
    whole = compared = _measure(asked, rows, vectors, k, REDUCERS if pairs <= MOST_PAIRS else ())
    tables = [_measures_table(whole), _hub_tables(whole, names)]
    if pairs > MOST_PAIRS:
        share = (SAMPLED_PAIRS / pairs) ** 0.5
        compared = _measure_sample(asked, rows, vectors, k, share)
        tables.append(f"The reducers, on a random {share:.1%} of the vectors, and not on the file:")
        tables.append(_measures_table(compared))
    advice = _advice(whole, compared, names, copies)
    return "\n\n".join(["\n".join(notes), advice, *tables, LEGEND])


def _read_queries(
    path: StrPath | None, words: list[str], vectors: np.ndarray
) -> tuple[np.ndarray, OwnRows, str]:
    """Their vectors, their rows, and a note that says what they are."""
    if path is None:
        return vectors, np.arange(len(words)), "Queries: the same vectors; none may find itself."
    if not is_vector_file(path):
        rows, note = _look_up(path, words)
        return vectors[rows], rows, note
    _, queries = read_embeddings(path)
    if queries.shape[1] != vectors.shape[1]:
        raise InputError(
            f"{path}: has {queries.shape[1]} dimensions, but the candidates have "
            f"{vectors.shape[1]}; map both into one space first"
        )
    return queries, None, f"Queries: the {len(queries):,} vectors of {path}."


def _look_up(path: StrPath, words: list[str]) -> tuple[np.ndarray, str]:
    """The rows of the listed words: as typed, or else regardless of case, width and spacing."""

    def loosely(word: str) -> str:
        return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", word).casefold())

    exact = {word: row for row, word in enumerate(words)}
    loose = {loosely(word): row for word, row in reversed(exact.items())}
    rows = {term: exact.get(term, loose.get(loosely(term))) for term in read_terms(path)}
    found = sorted({row for row in rows.values() if row is not None})
    missing = [term for term, row in rows.items() if row is None]
    if not found:
        raise InputError(
            f"{path}: none of its words, such as {missing[0]!r}, has a vector; "
            "list words of the audited file, one a line, or name a second vector file"
        )
    note = f"Queries: {len(found):,} words listed in {path}; none may find itself."
    if missing:
        examples = ", ".join(map(_printable, missing[:WORDS_SHOWN]))
        note += f"\nListed words without a vector: {len(missing):,}, such as {examples}."
    return np.array(found), note


def _duplicates(vectors: np.ndarray) -> list[list[int]]:
    """The rows of each set of equal vectors."""
    rows = defaultdict(list)
    for row in np.flatnonzero(vectors.any(axis=1)).tolist():
        rows[vectors[row].tobytes()].append(row)
    return [equal for equal in rows.values() if len(equal) > 1]


def _measure_sample(
    queries: np.ndarray, rows: OwnRows, candidates: np.ndarray, k: int, share: float
) -> Results:
    """The same share of both sides. With fewer queries alone, most candidates look unwanted."""
    random = np.random.default_rng(SEED)
    kept = random.random(len(candidates)) < share
    asked = random.random(len(queries)) < share if rows is None else kept[rows]
    kept_rows = None if rows is None else kept.cumsum()[rows[asked]] - 1
    return _measure(queries[asked], kept_rows, candidates[kept], k, REDUCERS)


def _measure(
    queries: np.ndarray, rows: OwnRows, candidates: np.ndarray, k: int, reducers: Sequence[str]
) -> Results:
    if rows is not None and len(rows) == len(candidates):
        find = partial(search, unit_rows(candidates), None, k)
    else:
        find = partial(search, unit_rows(queries), unit_rows(candidates), k, exclude=rows)
    searches = tqdm([None, *reducers], "Searching", leave=False, disable=None)
    lists = {reducer or "none": find(reducer=reducer).indices for reducer in searches}
    # With few queries, even random lists leave the counts uneven.
    random = np.random.default_rng(SEED)
    lists[CHANCE] = np.array(
        [random.choice(len(candidates), len(row), replace=False) for row in lists["none"]]
    )
    return {name: hubness(indices, len(candidates)) for name, indices in lists.items()}


def _advice(whole: Results, compared: Results, names: list[str], copies: Container[int]) -> str:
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


def _measures_table(results: Results) -> str:
    lines = [f"{'reducer':<17}{'skewness':>9}{'Robin Hood':>12}{'antihubs':>10}{'worst':>8}"]
    lines += [
        f"{name:<17}{result.skewness:>9.2f}{result.robin_hood:>12.3f}"
        f"{result.antihub_share:>10.1%}{result.counts.max():>8}"
        for name, result in results.items()
    ]
    return "\n".join(lines)


def _hub_tables(results: Results, names: list[str]) -> str:
    def line(reducer: str, hubs_of: str) -> str:
        hubs = [h for h in results[hubs_of].worst_hubs[:WORDS_SHOWN] if results[hubs_of].counts[h]]
        named = (f"{names[hub]} ({results[reducer].counts[hub]})" for hub in hubs)
        return f"{reducer:<17} {', '.join(named)}"

    reducers = [name for name in results if name != CHANCE]
    lines = ["The worst hubs, and in how many lists each reducer leaves them:"]
    lines += [line(reducer, hubs_of="none") for reducer in reducers]
    lines += ["", "The worst hubs under each reducer:"]
    lines += [line(reducer, hubs_of=reducer) for reducer in reducers]
    return "\n".join(lines)


def _printable(word: str) -> str:
    """Escape what a terminal would obey or hide."""
    return word if word.isprintable() else repr(word)
