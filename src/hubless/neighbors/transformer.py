"""Sparsification as a scikit-learn transformer."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from hubless.neighbors.sparsify import apply_cutoffs, learn_cutoffs

FLOATS = [np.float64, np.float32]


class Sparsifier(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Zero each column's small entries, which moves rows away from their centroid and its hubs.

    Parameters
    ----------
    a : float, default=2.0
        An entry is zeroed if it is at most `a` times the mean of the rest of its column.
        0 changes nothing. Up to 2, no zeroing lowers the total squared distance to the centroid.

    Attributes
    ----------
    cutoffs_ : ndarray of shape (n_features,)
        The last entry of each column that the smallest-first rule zeroed in `fit`, negative where
        the column's sum is. `transform` zeroes whatever lies between 0 and it.
    """

    def __init__(self, a: float = 2.0) -> None:
        self.a = a

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self.cutoffs_ = learn_cutoffs(validate_data(self, X, dtype=FLOATS), self.a)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "cutoffs_")
        return apply_cutoffs(validate_data(self, X, dtype=FLOATS, reset=False), self.cutoffs_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
