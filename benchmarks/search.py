"""Exact cosine top-10 against scikit-learn's brute-force search, on seeded random vectors."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from hubless.neighbors import search

SIZES = [(2_000, 20_000), (20_000, 200_000)]
DIMENSIONS = 200
K = 10


def ours(queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    return search(queries, candidates, K).indices


def cosine(queries: np.ndarray, candidates: np.ndarray, metric: str = "cosine") -> np.ndarray:
    index = NearestNeighbors(n_neighbors=K, algorithm="brute", metric=metric).fit(candidates)
    return index.kneighbors(queries, return_distance=False)


def euclidean_on_unit_rows(queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The same ranking through scikit-learn's compiled path, which is faster than its cosine."""
    return cosine(normalize(queries), normalize(candidates), metric="euclidean")


def timed(method: Callable[..., np.ndarray], *sides: np.ndarray) -> tuple[np.ndarray, float]:
    method(*(side[:100] for side in sides))  # imports and compilation are not the search
    start = time.process_time()
    return method(*sides), time.process_time() - start


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    random = np.random.default_rng(0)
    for counts in SIZES:
        sides = [random.standard_normal((n, DIMENSIONS), dtype=np.float32) for n in counts]
        found, our_seconds = timed(ours, *sides)
        case = "top 10 for {:,} queries among {:,} vectors".format(*counts)
        for peer in cosine, euclidean_on_unit_rows:
            expected, peer_seconds = timed(peer, *sides)
            assert np.mean(found == expected) > 0.999  # rounding may swap near ties
            yield (
                case,
                f"scikit-learn, {peer.__name__.replace('_', ' ')}",
                peer_seconds,
                our_seconds,
            )
