"""Mutual proximity: the chance that x and y are nearer to each other than either is to a third.

Each vector's scores are taken to be normally distributed. A distance falls as its score rises,
so the distance's survival function is the score's distribution function.
"""

import numpy as np
from scipy.special import log_ndtr, logit, ndtr, ndtri_exp

from hubless.neighbors.arrays import positive_scales
from hubless.neighbors.space import Space

CERTAIN = 5.5  # past this standard score a tail vanishes beside 1, and needs its logarithm


def mutual_proximity(space: Space, top: int | None) -> Space:
    """Scores are log-odds. With `top`, pairs that cannot rank that high score minus infinity."""
    (query_mean, query_spread), (candidate_mean, candidate_spread) = _fit_normals(space)

    def rescore(tile: np.ndarray, rows: slice, columns: slice) -> np.ndarray:
        forward = (tile - query_mean[rows, None]) / query_spread[rows, None]
        backward = (tile - candidate_mean[columns]) / candidate_spread[columns]
        if top is None or top + 1 >= tile.shape[1]:
            return _log_odds(forward, backward)
        wanted = _contenders(np.minimum(forward, backward), top + 1)  # one may be excluded
        tile.fill(-np.inf)
        tile.put(wanted, _log_odds(forward.take(wanted), backward.take(wanted)))
        return tile

    return space.rescored(rescore, symmetric=False)


def _fit_normals(space: Space) -> list[tuple[np.ndarray, np.ndarray]]:
    """The mean and standard deviation of each query's scores, then of each candidate's."""

    def power_sums(tile: np.ndarray, rows: slice, columns: slice) -> list[np.ndarray]:
        present = np.isfinite(tile)  # all but the excluded pairs
        values = np.where(present, tile, np.float64(0))
        powers = present, values, values**2
        return [np.array([power.sum(axis=axis) for power in powers]) for axis in (1, 0)]

    def fit(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        mean, mean_square = sums[1:] / np.maximum(sums[0], 1)
        spread = positive_scales(np.sqrt(np.maximum(mean_square - mean**2, 0)))
        return mean.astype(space.dtype), spread.astype(space.dtype)

    by_query, by_candidate = np.zeros((3, len(space.queries))), np.zeros((3, len(space.candidates)))
    for rows, columns, (across, down) in space.map_tiles(power_sums):
        by_query[:, rows] += across
        by_candidate[:, columns] += down
    return [fit(by_query), fit(by_candidate)]


def _contenders(lesser: np.ndarray, top: int) -> np.ndarray:
    """Flat indices of the pairs that may be among their row's `top`, which spares most of Φ.

    With z the lesser of a pair's two standard scores, its proximity is between Φ(z)² and Φ(z).
    """
    last = np.partition(lesser, -top, axis=1)[:, -top].astype(np.float64)
    needed = ndtri_exp(2 * log_ndtr(np.minimum(last, CERTAIN)))
    rounding = 1e-3 * (1 + np.abs(needed))
    return np.flatnonzero(lesser >= (needed - rounding).astype(lesser.dtype)[:, None])


def _log_odds(forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """The log-odds of Φ(forward) Φ(backward)."""
    log_odds = logit(ndtr(forward, dtype=np.float64) * ndtr(backward, dtype=np.float64))
    lesser = np.minimum(forward, backward)
    near, far = lesser > CERTAIN, lesser < -CERTAIN
    log_odds[near] = -np.logaddexp(log_ndtr(-forward[near]), log_ndtr(-backward[near]))
    log_odds[far] = log_ndtr(forward[far]) + log_ndtr(backward[far])
    return log_odds
