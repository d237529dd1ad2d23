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
CELLS_SCANNED, CELLS_IN_HASTE = 48, 10
QUERY_BY_QUERY = 11  # Faiss's number for the way of scanning that is quickest here
DIMENSIONS_A_CODE = 2
RESCORED_FOR_EACH_KEPT = 3
TRAINING_ROUNDS, TRAINING_ROWS_A_CELL = 5, 48
QUERIES_AT_ONCE = 2048


def nearest_rows(
    queries: np.ndarray, candidates: np.ndarray, k: int, hasty: np.ndarray | bool = False
) -> Neighbors:
    """Each query's `k` best candidates, or all if there are fewer. A row can find itself.

    Scores are exact dot products. The result does not depend on the number of threads.
    The queries that `hasty` marks take less time, and miss more.
    """
    queries, candidates = (np.ascontiguousarray(rows, np.float32) for rows in (queries, candidates))
    if (
        len(queries) < LEAST_QUERIES
        or len(candidates) < max(LEAST_CANDIDATES, k)
        or len(queries) * len(candidates) < LEAST_PAIRS
    ):
        return search(queries, candidates, k, metric="dot")
    indices, scores = _search_index(queries, candidates, k, np.broadcast_to(hasty, len(queries)))
    short = (indices < 0).any(axis=1)  # their cells held fewer than k
    indices[short], scores[short] = search(queries[short], candidates, k, metric="dot")
    return Neighbors(indices, scores)


def _search_index(
    queries: np.ndarray, candidates: np.ndarray, k: int, hasty: np.ndarray
) -> Neighbors:
    """Faiss itself gets one thread, so that ties fall the same way on any machine's cores."""
    import faiss

    if spare := -queries.shape[1] % DIMENSIONS_A_CODE:  # zeros fill the last code
        queries, candidates = (np.pad(rows, [(0, 0), (0, spare)]) for rows in (queries, candidates))
    indices, scores = np.empty((len(queries), k), int), np.empty((len(queries), k), np.float32)
    progress = Progress("Searching", len(queries), "terms")

    def search_block(rows: np.ndarray) -> int:
        scores[rows], indices[rows] = index.search(queries[rows], k)
        return len(rows)

    with ThreadPoolExecutor(allowed_threads(), "", faiss.omp_set_num_threads, (1,)) as pool:
        index = pool.submit(_build_index, candidates).result()
        for group, cells in (~hasty, CELLS_SCANNED), (hasty, CELLS_IN_HASTE):
            faiss.extract_index_ivf(index).nprobe = cells
            blocks = np.array_split(np.flatnonzero(group), group.sum() // QUERIES_AT_ONCE + 1)
            for searched in pool.map(search_block, blocks):
                progress.advance(searched)
    return Neighbors(indices, scores)


def _build_index(candidates: np.ndarray) -> Any:
    import faiss

    count, dimensions = candidates.shape
    recipe = f"IVF{count // CELL_SIZE},PQ{dimensions // DIMENSIONS_A_CODE}x4fs,RFlat"
    index: Any = faiss.index_factory(dimensions, recipe, faiss.METRIC_INNER_PRODUCT)
    index.k_factor = RESCORED_FOR_EACH_KEPT
    cells: Any = faiss.downcast_index(index.base_index)
    cells.implem = QUERY_BY_QUERY
    cells.cp.niter = cells.pq.cp.niter = TRAINING_ROUNDS
    cells.cp.max_points_per_centroid = TRAINING_ROWS_A_CELL
    index.train(candidates)
    index.add(candidates)
    return index
