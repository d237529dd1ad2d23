"""How unevenly candidates are retrieved, from their k-occurrence counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hubless.neighbors.arrays import check_count


def k_occurrence(indices: ArrayLike, n_candidates: int) -> np.ndarray:
    """How often each candidate is in the queries' neighbour lists, zeros included."""
    check_count(n_candidates, "n_candidates")
    listed = np.asarray(indices).ravel()
    if listed.size and (
        listed.dtype.kind not in "iu" or listed.min() < 0 or listed.max() >= n_candidates
    ):
        raise ValueError(f"indices must be whole numbers from 0 to {n_candidates - 1}")
    return np.bincount(listed.astype(np.intp), minlength=n_candidates)


def skewness(counts: np.ndarray) -> float:
    """The third standardised moment of the population; 0 if all counts are equal."""
    deviations = counts - np.mean(counts)
    variance = np.mean(deviations**2)
    return float(np.mean(deviations**3) / variance**1.5) if variance else 0.0


def robin_hood(counts: np.ndarray) -> float:
    """The share of all list places that would have to change hands to make the counts equal."""
    places = np.sum(counts)
    return float(np.abs(counts - np.mean(counts)).sum() / (2 * places)) if places else 0.0


def antihub_share(counts: np.ndarray) -> float:
    """The share of candidates that no query retrieves."""
    return float(np.mean(np.equal(counts, 0)))


def worst_hubs(counts: np.ndarray, n: int = 10) -> np.ndarray:
    """The indices of the `n` most retrieved candidates; of equals, the earlier comes first."""
    check_count(n, "n")
    return np.argsort(-np.asarray(counts, dtype=np.int64), kind="stable")[:n]


@dataclass(frozen=True, eq=False)
class Hubness:
    counts: np.ndarray
    skewness: float
    robin_hood: float
    antihub_share: float
    worst_hubs: np.ndarray


def hubness(indices: ArrayLike, n_candidates: int) -> Hubness:
    """All measures of the neighbour lists `indices`, which may come from any search."""
    counts = k_occurrence(indices, n_candidates)
    return Hubness(
        counts, skewness(counts), robin_hood(counts), antihub_share(counts), worst_hubs(counts)
    )
