"""A translation that other terms claim, or that the dictionary has used, is less likely."""

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence, Features
from hubless.ranking.shortlist import sparse_entries


class Rivals(Evidence):
    def __init__(
        self, claims: sparse.csr_array, believed: sparse.csr_array, used: np.ndarray
    ) -> None:
        """`claims` are the last pass's chances, and `believed` the pairs that it passed on."""
        self.claims, self.believed, self.used = claims, believed, used
        self.claimed, self.surveyed = claims.sum(axis=0), np.diff(claims.indptr) > 0

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        rivals = self.claimed[candidates] - sparse_entries(self.claims, queries, candidates)
        return {
            "used": self.used[candidates],
            "has rivals": np.array([self.claims.nnz > 0]),
            "rivals": 2 * np.log1p(rivals.clip(0)),
            # A believed pair has taught the other evidence, which therefore favours it too much.
            "believed": 2 * sparse_entries(self.believed, queries, candidates),
            "another is believed": 2 * self.believed.sum(axis=1)[queries, None],
        }
