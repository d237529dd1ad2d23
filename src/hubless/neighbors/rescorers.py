"""The hub reducers that rescore each pair by its surroundings.

Every score is turned so that higher is better. Inverted softmax is given as a logarithm and mutual
proximity as log-odds, because as probabilities many pairs would round to 0 or 1, and tie.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from hubless.neighbors.arrays import positive_scales, squared_lengths
from hubless.neighbors.proximity import mutual_proximity
from hubless.neighbors.selection import Neighbors, nearest
from hubless.neighbors.space import Space


@dataclass
class Rescorers:
    """A method for each reducer, which gives the `plain` space under it."""

    plain: Space
    neighborhood: int
    beta: float
    top: int | None = None  # a score that cannot rank this high in its row may be left out

    def csls(self) -> Space:
        of_queries, of_candidates = self._summarise_nearest(lambda scores: scores.mean(axis=1))
        return self._shifted(-of_queries, -of_candidates)

    def inverted_softmax(self) -> Space:
        def log_sums(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
            peaks = np.nan_to_num(tile.max(axis=0), neginf=0)
            tile -= peaks
            tile *= self.beta
            sums = np.exp(tile, out=tile).sum(axis=0, dtype=np.float64)
            with np.errstate(divide="ignore"):  # a column may hold nothing but an excluded pair
                return self.beta * peaks + np.log(sums)

        totals = np.full(len(self.plain.candidates), -np.inf)
        for _, columns, part in self.plain.map_tiles(log_sums):
            totals[columns] = np.logaddexp(totals[columns], part)
        totals = totals.astype(self.plain.dtype)

        def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
            return self.beta * tile - totals[columns]

        return self.plain.rescored(rescore, symmetric=False)

    def local_scaling(self) -> Space:
        return self._scaled_distance(np.ma.max, power=2)

    def nicdm(self) -> Space:
        return self._scaled_distance(np.ma.mean, power=1)

    def mutual_proximity(self) -> Space:
        return mutual_proximity(self.plain, self.top)

    def dissim_local(self) -> Space:
        queries, candidates = self.plain.queries, self.plain.candidates
        forward, backward = self._nearest
        of_queries = _squared_offsets(queries, candidates, forward.indices)
        of_candidates = _squared_offsets(candidates, queries, backward.indices)
        if self.plain.metric == "euclidean":
            return self._shifted(of_queries, of_candidates, squared=True)
        # -|x - y|² = 2xy - |x|² - |y|², and a length may be 0 or 1.
        of_queries -= squared_lengths(queries)
        of_candidates -= squared_lengths(candidates)
        return self._shifted(of_queries, of_candidates)

    @cached_property
    def _nearest(self) -> tuple[Neighbors, Neighbors]:
        return nearest(self.plain, self.neighborhood, both_ways=True)

    def _summarise_nearest(self, summary: Callable) -> list[np.ndarray]:
        """For the queries, then the candidates: a summary of the best scores on the other side."""
        summaries = (summary(np.ma.masked_invalid(lists.scores)) for lists in self._nearest)
        return [np.ma.filled(side, 0).astype(self.plain.dtype) for side in summaries]

    def _shifted(self, by_row: np.ndarray, by_column: np.ndarray, squared: bool = False) -> Space:
        """Each score s becomes 2s, or -s² if `squared`, plus its row's and its column's term."""

        def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
            tile *= -tile if squared else 2
            tile += by_row[rows, None].astype(tile.dtype)
            tile += by_column[columns].astype(tile.dtype)
            return tile

        return self.plain.rescored(rescore)

    def _scaled_distance(self, radius: Callable, power: int) -> Space:
        """-(d / √(rx ry)) ** power, where r is the `radius` of a vector's nearest."""
        radii = self._summarise_nearest(lambda scores: radius(self.plain.distances(scores), axis=1))
        of_queries, of_candidates = (np.sqrt(positive_scales(side)) for side in radii)

        def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
            tile = self.plain.distances(tile)
            tile /= of_queries[rows, None]
            tile /= of_candidates[columns]
            tile **= power
            return np.negative(tile, out=tile)

        return self.plain.rescored(rescore)


def _squared_offsets(own: np.ndarray, other: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """How far each of `own` is from the centroid of its neighbours among `other`."""
    rows, ranks = np.nonzero(neighbours >= 0)
    shares = (1 / np.bincount(rows)[rows]).astype(own.dtype)
    averaging = sparse.csr_array((shares, (rows, neighbours[rows, ranks])), (len(own), len(other)))
    return squared_lengths(averaging @ other - own)
