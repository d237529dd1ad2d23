"""One vector space for both languages, learnt from pairs by regularised CCA."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.neighbors.arrays import unit_rows
from hubless.vectors.contexts import Contexts

VIEW_WEIGHTS = {"wide": 1.0, "narrow": 0.8, "grammar": 1.3, "documents": 0.7}
RIDGE = 4.0
DIMENSIONS = 140


class Anchors(NamedTuple):
    """Pairs of rows that are known or believed to be translations."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    def matrix(self, shape: tuple[int, int]) -> sparse.csr_array:
        return sparse.csr_array((self.weights, (self.sources, self.targets)), shape=shape)

    def beside(self, seeds: np.ndarray) -> "Anchors":
        """The seeds at full weight, and the anchors whose source is no seed's."""
        kept = ~np.isin(self.sources, seeds[:, 0])
        known = *seeds.T, np.ones(len(seeds), np.float32)
        return Anchors(*(np.append(a, b[kept]) for a, b in zip(known, self, strict=True)))


NO_ANCHORS = Anchors(np.empty(0, int), np.empty(0, int), np.empty(0, np.float32))


def joined_views(terms: Contexts) -> np.ndarray:
    return unit_rows(
        np.hstack([terms.views[v] * weight**0.5 for v, weight in VIEW_WEIGHTS.items()])
    )


def shared_space(
    source: np.ndarray, target: np.ndarray, anchors: Anchors
) -> tuple[np.ndarray, np.ndarray]:
    """Both sides' rows as unit vectors, on the axes along which the anchors agree most."""
    scale = np.sqrt(anchors.weights)[:, None]
    left, right = source[anchors.sources] * scale, target[anchors.targets] * scale
    to_left, to_right = _whitening(left), _whitening(right)
    agreement = to_left.T @ (left.T @ right) @ to_right
    axes = np.linalg.eigh(agreement.T @ agreement)[1][:, ::-1][:, :DIMENSIONS]
    correlations = np.linalg.norm(agreement @ axes, axis=0)
    return (
        unit_rows(source @ (to_left @ (agreement @ axes))),
        unit_rows(target @ (to_right @ (axes * correlations))),
    )


def _whitening(rows: np.ndarray) -> np.ndarray:
    ridge = RIDGE * np.eye(rows.shape[1], dtype=rows.dtype)
    return np.linalg.inv(np.linalg.cholesky(rows.T @ rows + ridge)).T
