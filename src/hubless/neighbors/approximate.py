"""The nearest rows by dot product, in about linear time: exact until an index pays.

The index (Faiss) parts the candidates into cells. A query scans the nearest cells by four-bit
codes, and its best finds are then scored exactly.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from hubless.neighbors.search import search
from hubless.neighbors.selection import Neighbors
from hubless.neighbors.space import allowed_threads
from hubless.progress import Progress

# Exact search is as quick up to this many queries, or candidates, or pairs.
LEAST_QUERIES, LEAST_CANDIDATES, LEAST_PAIRS = 3_000, 10_000, 200_000_000
CELL_SIZE = 256
CELLS_SCANNED = 48
DIMENSIONS_A_CODE = 2
RESCORED_FOR_EACH_KEPT = 3
TRAINING_ROUNDS, TRAINING_ROWS_A_CELL = 5, 48
QUERY_BY_QUERY = 11  # Faiss's number for the way of scanning that is quickest here
QUERIES_AT_ONCE = 2048


def nearest_rows(queries: np.ndarray, candidates: np.ndarray, k: int) -> Neighbors:
    """Each query's `k` best candidates, or all if there are fewer. A row can find itself.

    Scores are exact dot products. The result does not depend on the number of threads.
    """
    return Index(candidates, len(queries)).nearest(queries, k, CELLS_SCANNED)


class Index:
    """For searching the same candidates in several ways, with so many queries in all."""

    def __init__(self, candidates: np.ndarray, queries: int) -> None:
        self.candidates, self.faiss_index = candidates, None
        large = queries >= LEAST_QUERIES and len(candidates) >= LEAST_CANDIDATES
        if large and queries * len(candidates) >= LEAST_PAIRS:
            with _threads() as pool:
                self.faiss_index = pool.submit(_build, _padded(candidates)).result()

    def nearest(self, queries: np.ndarray, k: int, cells: int) -> Neighbors:
        """Fewer `cells` take less time, and miss more."""
        if not (index := self.faiss_index) or k > len(self.candidates):
            return search(queries, self.candidates, k, metric="dot")
        import faiss

        faiss.extract_index_ivf(index).nprobe = cells
        blocks = np.array_split(_padded(queries), len(queries) // QUERIES_AT_ONCE + 1)
        progress, found = Progress("Searching", len(queries), "terms"), []
        with _threads() as pool:
            for scores, indices in pool.map(lambda block: index.search(block, k), blocks):
                found.append((indices, scores))
                progress.advance(len(indices))
        indices, scores = map(np.vstack, zip(*found, strict=True))
        short = (indices < 0).any(axis=1)  # their cells held fewer than k
        indices[short], scores[short] = search(queries[short], self.candidates, k, metric="dot")
        return Neighbors(indices, scores)


def _threads() -> ThreadPoolExecutor:
    """In each, Faiss itself gets one, so that ties fall the same way on any machine's cores."""
    import faiss

    return ThreadPoolExecutor(allowed_threads(), "", faiss.omp_set_num_threads, (1,))


def _padded(rows: np.ndarray) -> np.ndarray:
    """With zeros that fill the last code."""
    spare = -rows.shape[1] % DIMENSIONS_A_CODE
    return np.pad(rows, [(0, 0), (0, spare)]) if spare else rows


def _build(candidates: np.ndarray) -> Any:
    import faiss

    count, dimensions = candidates.shape
    recipe = f"IVF{count // CELL_SIZE},PQ{dimensions // DIMENSIONS_A_CODE}x4fs,RFlat"
    index: Any = faiss.index_factory(dimensions, recipe, faiss.METRIC_INNER_PRODUCT)
    index.k_factor = RESCORED_FOR_EACH_KEPT
    cells: Any = faiss.downcast_index(index.base_index)
    cells.implem = QUERY_BY_QUERY
    cells.cp.niter = cells.pq.cp.niter = TRAINING_ROUNDS
    cells.cp.max_points_per_centroid = TRAINING_ROWS_A_CELL
    cells.pq.cp.max_points_per_centroid = TRAINING_ROWS_A_CELL
    index.train(candidates)
    index.add(candidates)
    return index
