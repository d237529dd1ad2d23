"""The matrix of scores between queries and candidates, computed a tile at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import islice
from typing import Self, TypeVar

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from hubless.neighbors.arrays import squared_lengths, unit_rows
from hubless.progress import Progress

METRICS = ("cosine", "euclidean", "dot")
TILE = 1024  # rows and columns: near BLAS's peak speed, and still in cache for the selection
TILES_QUEUED = 256
SCORES_PER_BLOCK = 1 << 22

Rescoring = Callable[[np.ndarray, slice, slice], np.ndarray]
T = TypeVar("T")


def allowed_threads() -> int:
    """As many as BLAS may use, which Snakemake sets to a job's threads."""
    pools = [pool for pool in threadpool_info() if pool["user_api"] == "blas"]
    return min((pool["num_threads"] for pool in pools), default=1)


class Space:
    """Queries and candidates under a metric. Higher scores are better: a distance is negated.

    `sides` are the queries and the candidates, or the queries alone, to be searched among
    themselves. `excluded` names each query's own candidate; that pair scores minus infinity.
    """

    def __init__(
        self, sides: list[np.ndarray], metric: str, excluded: np.ndarray | None = None
    ) -> None:
        self.metric, self.dtype = metric, sides[0].dtype
        self.symmetric = len(sides) == 1
        self.excluded = np.arange(len(sides[0])) if self.symmetric else excluded
        self._rescore: Rescoring | None = None
        self._products: np.ndarray | None = None
        if metric == "cosine":
            sides = [unit_rows(side) for side in sides]
        elif metric == "euclidean":
            # |x|² + |y|² - 2xy cancels badly far from the origin: move there, and use float64.
            origin = np.clip(0, sides[-1].min(axis=0), sides[-1].max(axis=0))
            sides = [np.subtract(side, origin, dtype=np.float64) for side in sides]
            self._squares = [squared_lengths(side) for side in sides]
        self.queries, self.candidates = sides[0], sides[-1]

    def keep_products(self) -> None:
        """Spend memory on the whole matrix, where many passes over it will follow."""
        self._products = self.queries @ self.candidates.T

    def rescored(self, rescore: Rescoring, symmetric: bool = True) -> Self:
        """A copy whose tiles pass through `rescore`, which may overwrite them."""
        space = copy(self)
        space._rescore, space.symmetric = rescore, self.symmetric and symmetric
        return space

    def scores(self, rows: slice, columns: slice) -> np.ndarray:
        if self._products is None:
            tile = self.queries[rows] @ self.candidates[columns].T
        else:
            tile = self._products[rows, columns].copy()
        if self.metric == "euclidean":
            tile *= -2
            tile += self._squares[0][rows, None]
            tile += self._squares[-1][columns]
            np.sqrt(np.maximum(tile, 0, out=tile), out=tile)
            tile = np.negative(tile, out=tile).astype(self.dtype, copy=False)
        if self._rescore:
            tile = self._rescore(tile, rows, columns).astype(self.dtype, copy=False)
        if self.excluded is not None:
            own = self.excluded[rows] - columns.start
            inside = np.flatnonzero((own >= 0) & (own < tile.shape[1]))
            tile[inside, own[inside]] = -np.inf
        return tile

    def row_blocks(self) -> Iterator[np.ndarray]:
        columns = slice(0, len(self.candidates))
        step = max(1, SCORES_PER_BLOCK // columns.stop)
        for start in range(0, len(self.queries), step):
            yield self.scores(slice(start, start + step), columns)

    def distances(self, scores: np.ndarray) -> np.ndarray:
        """The distances that plain scores stand for: Euclidean, or 1 minus the cosine."""
        return -scores if self.metric == "euclidean" else 1 - scores

    def map_tiles(
        self, visit: Callable[[np.ndarray, slice, slice], T], upper_half: bool = False
    ) -> Iterator[tuple[slice, slice, T]]:
        """Visit each tile of scores on as many threads as BLAS may use; results come in order.

        BLAS itself is held to one thread meanwhile, so no bit depends on the number of threads.
        """

        def work(place: tuple[slice, slice]) -> tuple[slice, slice, T]:
            return *place, visit(self.scores(*place), *place)

        height, width = len(self.queries), len(self.candidates)
        places = (
            (slice(row, row + TILE), slice(column, column + TILE))
            for row in range(0, height, TILE)
            for column in range(row if upper_half else 0, width, TILE)
        )
        progress = Progress("Searching", height * width / (2 if upper_half else 1), "pairs")
        with ThreadPoolExecutor(allowed_threads()) as pool, threadpool_limits(1, "blas"):
            while batch := list(islice(places, TILES_QUEUED)):
                for rows, columns, result in pool.map(work, batch):
                    progress.advance(len(self.queries[rows]) * len(self.candidates[columns]))
                    yield rows, columns, result
