"""Hub reducers: two move the vectors, and the others rescore each pair by its surroundings.

Every score is turned so that higher is better. Inverted softmax is given as a logarithm and mutual
proximity as log-odds, because as probabilities many pairs would round to 0 or 1, and tie.
"""

from collections.abc import Callable

import numpy as np

from hubless.neighbors.arrays import check_count, positive_scales, squared_lengths
from hubless.neighbors.selection import nearest
from hubless.neighbors.space import Rescoring, Space
from hubless.neighbors.sparsify import sparsify

REDUCERS = (
    "centering",
    "sparsification",
    "csls",
    "inverted_softmax",
    "local_scaling",
    "nicdm",
    "mutual_proximity",
    "dissim_local",
)
NEED_DISTANCES = ("local_scaling", "nicdm", "mutual_proximity", "dissim_local")


def reduced_space(
    sides: list[np.ndarray],
    metric: str,
    excluded: np.ndarray | None,
    reducer: str | None,
    top: int | None,
    *,
    neighborhood: int = 10,
    beta: float = 30.0,
    a: float = 2.0,
    order: str = "smallest",
) -> Space:
    """The scores of `sides` (the queries, then any separate candidates) under `reducer`.

    If `top` is given, a score that cannot be among that many best of its row may be left out.
    """
    check_count(neighborhood, "neighborhood")
    if not 0 < beta < np.inf:
        raise ValueError(f"beta must be a finite number above 0; got {beta!r}")
    if reducer == "centering":
        centroid = sides[0].mean(axis=0, dtype=np.float64).astype(sides[0].dtype)
        sides = [side - centroid for side in sides]
    elif reducer == "sparsification":
        sides = np.split(sparsify(np.vstack(sides), a, order), [len(sides[0])])[: len(sides)]
    space = Space(sides[0], sides[1] if len(sides) == 2 else None, metric, excluded)

    match reducer:
        case "csls":
            space.rescore = _csls(space, neighborhood)
        case "inverted_softmax":
            space.rescore, space.symmetric = _inverted_softmax(space, beta), False
        case "local_scaling":
            space.rescore = _scaled_distance(space, neighborhood, np.ma.max, power=2)
        case "nicdm":
            space.rescore = _scaled_distance(space, neighborhood, np.ma.mean, power=1)
        case "mutual_proximity":
            from hubless.neighbors.proximity import mutual_proximity  # it needs scipy

            space.rescore, space.symmetric = mutual_proximity(space, top), False
        case "dissim_local":
            space.rescore = _dissim_local(space, neighborhood)
    return space


def _summarise_nearest(
    space: Space, k: int, summary: Callable[[np.ndarray], np.ndarray]
) -> list[np.ndarray]:
    """For the queries, then the candidates: a summary of the k best scores on the other side."""
    return [
        np.ma.filled(summary(np.ma.masked_invalid(lists.scores)), 0).astype(space.dtype)
        for lists in nearest(space, k, both_ways=True)
    ]


def _csls(space: Space, k: int) -> Rescoring:
    of_queries, of_candidates = _summarise_nearest(space, k, lambda scores: scores.mean(axis=1))

    def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        tile *= 2
        tile -= of_queries[rows, None]
        tile -= of_candidates[columns]
        return tile

    return rescore


def _inverted_softmax(space: Space, beta: float) -> Rescoring:
    def log_sums(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        peaks = np.nan_to_num(tile.max(axis=0), neginf=0)
        tile -= peaks
        tile *= beta
        with np.errstate(divide="ignore"):  # a column may hold nothing but an excluded pair
            return beta * peaks + np.log(np.exp(tile, out=tile).sum(axis=0, dtype=np.float64))

    totals = np.full(len(space.candidates), -np.inf)
    for _, band, part in space.map_tiles(log_sums):
        totals[band] = np.logaddexp(totals[band], part)
    totals = totals.astype(space.dtype)

    def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        tile *= beta
        tile -= totals[columns]
        return tile

    return rescore


def _scaled_distance(space: Space, k: int, radius: Callable, power: int) -> Rescoring:
    """-(d / √(rx ry)) ** power, where r is the `radius` of a vector's k nearest."""
    radii = _summarise_nearest(space, k, lambda scores: radius(space.distances(scores), axis=1))
    of_queries, of_candidates = (np.sqrt(positive_scales(side)) for side in radii)

    def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        tile = space.distances(tile)
        tile /= of_queries[rows, None]
        tile /= of_candidates[columns]
        tile **= power
        return np.negative(tile, out=tile)

    return rescore


def _dissim_local(space: Space, k: int) -> Rescoring:
    def squared_offsets(own: np.ndarray, other: np.ndarray, indices: np.ndarray) -> np.ndarray:
        """How far each vector is from the centroid of its neighbours."""
        present = indices >= 0
        centroids = np.zeros_like(own)
        for rank, exists in zip(indices.T, present.T, strict=True):
            np.add(centroids, other[rank], out=centroids, where=exists[:, None])
        centroids /= np.maximum(present.sum(axis=1, keepdims=True), 1)
        centroids -= own
        return squared_lengths(centroids)

    forward, backward = nearest(space, k, both_ways=True)
    of_queries = squared_offsets(space.queries, space.candidates, forward.indices)
    of_candidates = squared_offsets(space.candidates, space.queries, backward.indices)
    if space.metric == "cosine":  # -|x - y|² = 2xy - |x|² - |y|², and a length may be 0 or 1
        of_queries -= squared_lengths(space.queries)
        of_candidates -= squared_lengths(space.candidates)
    of_queries, of_candidates = of_queries.astype(space.dtype), of_candidates.astype(space.dtype)

    def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        tile *= 2 if space.metric == "cosine" else -tile
        tile += of_queries[rows, None]
        tile += of_candidates[columns]
        return tile

    return rescore
