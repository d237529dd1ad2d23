"""A translation that other terms claim, or that the dictionary has used, is less likely."""

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence, Features
from hubless.ranking.shortlist import entries


class Rivals(Evidence):
    def __init__(
        self, guesses: sparse.csr_array, believed: sparse.csr_array, used: np.ndarray
    ) -> None:
        """`guesses` are the last pass's chances, and `believed` the pairs that it passed on."""
        self.guesses, self.believed, self.used = guesses, believed, used
        self.claimed = guesses.sum(axis=0)

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        rivals = self.claimed[candidates] - entries(self.guesses, queries[:, None], candidates)
        return {
            "used": self.used[candidates],
            "has rivals": np.array([self.guesses.nnz > 0]),
            "rivals": np.log1p(rivals.clip(0)),
            # A believed pair has taught the other evidence, which therefore favours it too much.
            "believed": entries(self.believed, queries[:, None], candidates),
            "another is believed": self.believed.sum(axis=1)[queries, None],
        }
