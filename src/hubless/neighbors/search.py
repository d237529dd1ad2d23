"""Exact search with a choice of hub reducer, in bounded memory."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hubless.neighbors.arrays import as_vectors, check_choice, check_count, largest_magnitude
from hubless.neighbors.selection import Neighbors, nearest
from hubless.neighbors.space import METRICS, Space
from hubless.neighbors.sparsify import sparsify

# Two reducers move the vectors, and the others rescore each pair by its surroundings.
NEED_DISTANCES = ("local_scaling", "nicdm", "mutual_proximity", "dissim_local")
RESCORERS = ("csls", "inverted_softmax", *NEED_DISTANCES)
REDUCERS = ("centering", "sparsification", *RESCORERS)
NEIGHBORHOOD, BETA = 10, 30.0


def search(
    queries: ArrayLike, candidates: ArrayLike | None = None, k: int = 10, **options: Any
) -> Neighbors:
    """The `k` best candidates of each query, or all of them if there are fewer.

    Without `candidates`, the queries are searched among themselves and none finds itself.

    Options:
        metric: "cosine" (the default), "euclidean" (scores are negated distances) or "dot".
        reducer: None (the default) or one of `REDUCERS`.
        exclude: for each query, the index of the one candidate that it must not find.
        neighborhood: how many neighbours the local reducers look at (10).
        beta: the inverse temperature of "inverted_softmax" (30).
        a, order: the settings of "sparsification" (2, "smallest").
    """
    check_count(k, "k")
    return nearest(_reduced_space(queries, candidates, k, **options), k)[0]


def score_blocks(
    queries: ArrayLike, candidates: ArrayLike | None = None, **options: Any
) -> Iterator[np.ndarray]:
    """The whole score matrix, as consecutive blocks of rows. The options are those of `search`."""
    return _reduced_space(queries, candidates, None, **options).row_blocks()


def _reduced_space(
    queries: ArrayLike,
    candidates: ArrayLike | None,
    top: int | None,
    /,
    *,
    metric: str = "cosine",
    reducer: str | None = None,
    exclude: ArrayLike | None = None,
    neighborhood: int = NEIGHBORHOOD,
    beta: float = BETA,
    a: float = 2.0,
    order: str = "smallest",
) -> Space:
    check_choice(metric, METRICS, "metric")
    check_choice(reducer, (None, *REDUCERS), "reducer")
    check_count(neighborhood, "neighborhood")
    if not 0 < beta < np.inf:
        raise ValueError(f"beta must be a finite number above 0; got {beta!r}")
    if metric == "dot" and reducer in NEED_DISTANCES:
        raise ValueError(f"{reducer} needs distances: use metric='cosine' or 'euclidean'")
    sides = _checked_sides(queries, candidates, metric)
    excluded = None if exclude is None else _checked_exclusions(exclude, sides)

    choices = len(sides[-1]) - (candidates is None or exclude is not None)
    if not len(sides[0]) or not choices:
        reducer = None  # there is no pair to score, and no neighbourhood to measure
    elif reducer == "centering":
        centroid = sides[0].mean(axis=0, dtype=np.float64).astype(sides[0].dtype)
        sides = [side - centroid for side in sides]
    elif reducer == "sparsification":
        sides = np.split(sparsify(np.vstack(sides), a, order), [len(sides[0])])[: len(sides)]
    space = Space(sides, metric, excluded)
    if reducer not in RESCORERS:
        return space
    from hubless.neighbors.rescorers import Rescorers  # scipy is slow to import

    return getattr(Rescorers(space, neighborhood, beta, top), reducer)()


def _checked_sides(
    queries: ArrayLike, candidates: ArrayLike | None, metric: str
) -> list[np.ndarray]:
    sides = [as_vectors(queries, "queries")]
    if candidates is not None:
        sides.append(as_vectors(candidates, "candidates"))
    if not sides[-1].size:
        raise ValueError(f"there is nothing to search among: the shape is {sides[-1].shape}")
    width = sides[-1].shape[1]
    if sides[0].shape[1] != width:
        raise ValueError(f"queries have {sides[0].shape[1]} dimensions, but candidates {width}")
    dtype = np.result_type(*sides)
    limit = np.sqrt(np.finfo(np.float64 if metric == "cosine" else dtype).max / (64 * width))
    if max(map(largest_magnitude, sides)) > float(limit):
        raise ValueError(f"values above {limit:.0e} would overflow; scale the vectors down")
    return [side.astype(dtype, copy=False) for side in sides]


def _checked_exclusions(exclude: ArrayLike, sides: list[np.ndarray]) -> np.ndarray:
    if len(sides) == 1:
        raise ValueError("exclude needs candidates; without them, each query is excluded already")
    excluded = np.asarray(exclude)
    valid = np.isin(excluded, np.arange(len(sides[1]))).all() and excluded.dtype != bool
    if excluded.shape != (len(sides[0]),) or not valid:
        raise ValueError(
            f"exclude must hold one index from 0 to {len(sides[1]) - 1} for each query"
        )
    return excluded.astype(np.intp)
