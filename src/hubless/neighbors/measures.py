"""How unevenly candidates are retrieved, from their k-occurrence counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hubless.neighbors.arrays import check_count

WORST_HUBS = 10


@dataclass(frozen=True, eq=False)
class Hubness:
    counts: np.ndarray  # how many lists hold each candidate, zeros included
    skewness: float
    robin_hood: float  # the share of list places that would have to move to even out the counts
    antihub_share: float  # of the candidates that no query retrieves
    worst_hubs: np.ndarray  # the most retrieved candidates; of equals, the earlier comes first


def hubness(indices: ArrayLike, n_candidates: int) -> Hubness:
    """All measures of the neighbour lists `indices`, which may come from any search."""
    check_count(n_candidates, "n_candidates")
    listed = np.asarray(indices).ravel()
    if listed.dtype == bool or not np.isin(listed, np.arange(n_candidates)).all():
        raise ValueError(f"indices must be whole numbers from 0 to {n_candidates - 1}")
    counts = np.bincount(listed.astype(np.intp), minlength=n_candidates)
    return Hubness(
        counts,
        skewness(counts),
        robin_hood=float(np.abs(counts - counts.mean()).sum() / max(2 * len(listed), 1)),
        antihub_share=float(np.mean(counts == 0)),
        worst_hubs=np.argsort(-counts, kind="stable")[:WORST_HUBS],
    )


def skewness(counts: np.ndarray) -> float:
    """The third standardised moment of the population; 0 if all counts are equal."""
    deviations = counts - np.mean(counts)
    variance = np.mean(deviations**2)
    return float(np.mean(deviations**3) / variance**1.5) if variance else 0.0
