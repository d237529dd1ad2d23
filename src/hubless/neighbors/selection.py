"""The top k of each row and each column of a score matrix, in one pass over its tiles."""

from threading import Lock
from typing import NamedTuple

import numpy as np

from hubless.neighbors.space import Space


class Neighbors(NamedTuple):
    """A row for each query, the best first. Of equal scores, the lower index comes first."""

    indices: np.ndarray
    scores: np.ndarray


def nearest(space: Space, k: int, both_ways: bool = False) -> tuple[Neighbors, Neighbors]:
    """The best candidates of each query and, if `both_ways`, the best queries of each candidate.

    Where a candidate's list could only be filled with an excluded query, it ends in index -1.
    """
    from hubless.neighbors import heaps  # numba is slow to import

    def empty_lists(count: int, choices: int) -> Neighbors:
        shape = count, min(k, choices)
        return Neighbors(np.full(shape, -1, np.intp), np.full(shape, -np.inf, space.dtype))

    n_queries, n_candidates = len(space.queries), len(space.candidates)
    forward = empty_lists(n_queries, n_candidates - (space.excluded is not None))
    backward = forward if space.symmetric else empty_lists(n_candidates, n_queries * both_ways)
    locks: dict[tuple[int, int], Lock] = {}

    def offer(tile: np.ndarray, by_column: bool, first: int, to: Neighbors, band: slice) -> None:
        if to.scores.size:
            with locks.setdefault((id(to), band.start), Lock()):
                heaps.offer(tile, by_column, first, to.scores[band], to.indices[band])

    def select(tile: np.ndarray, rows: slice, columns: slice) -> None:
        offer(tile, False, columns.start, forward, rows)
        if not (space.symmetric and rows == columns):
            offer(tile, True, rows.start, backward, columns)

    # A symmetric matrix needs only its upper half: a tile's columns are the mirror tile's rows.
    for _ in space.map_tiles(select, upper_half=space.symmetric):
        pass
    for lists in [forward] if space.symmetric else [forward, backward]:
        heaps.sort_heaps(lists.scores, lists.indices)
    return forward, backward
