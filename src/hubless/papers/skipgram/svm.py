"""A linear SVM, cross-validated with all its folds trained in one optimisation."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize


def fit(
    features: np.ndarray, labels: np.ndarray, rows: np.ndarray, columns: np.ndarray | bool = True
) -> np.ndarray:
    """Several SVMs' weights, a row for each SVM, with the intercept last.

    SVM k sees the examples where `rows[k]` is true, and the features where `columns[k]` is. The
    model is that of scikit-learn's `LinearSVC()`: squared hinge loss, C = 1. Sharing each pass over
    the features makes ten of them little dearer than one.
    """
    signs = np.where(labels, 1, -1).astype(np.float32)[:, None]
    signed = np.hstack([features * signs, signs], dtype=np.float32)
    free = np.ones((len(rows), signed.shape[1]), bool)
    free[:, :-1] = columns
    used = free.any(axis=0)
    signed, free = np.ascontiguousarray(signed[:, used]), free[:, used]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(free.shape)
        slack = np.maximum(1 - weights.astype(np.float32) @ signed.T, 0) * rows
        loss = flat @ flat / 2 + np.square(slack).sum(dtype=np.float64)
        return loss, ((weights - 2 * slack @ signed) * free).ravel()

    best = minimize(loss_and_gradient, np.zeros(free.size), jac=True, method="L-BFGS-B", tol=1e-8)
    weights = np.zeros((len(rows), used.size))
    weights[:, used] = best.x.reshape(free.shape)
    return weights


class Validation(NamedTuple):
    predictions: np.ndarray  # each example's label, by the SVM that did not see its fold
    weights: np.ndarray  # a row for each of those SVMs, without the intercept
    fold_accuracies: list[float]
    figures: dict[str, float]  # the accuracy in percent, and its spread over the folds


def cross_validate(
    features: np.ndarray, labels: np.ndarray, folds: np.ndarray, columns: np.ndarray | bool = True
) -> Validation:
    names, fold_of = np.unique(folds, return_inverse=True)
    weights = fit(features, labels, folds != names[:, None], columns)
    scores = features @ weights[:, :-1].T.astype(np.float32) + weights[:, -1]
    predictions = scores[np.arange(len(labels)), fold_of] > 0
    right = predictions == labels
    by_fold = [100 * float(right[folds == name].mean()) for name in names]
    figures = {"accuracy": 100 * float(right.mean()), "spread": float(np.std(by_fold, ddof=1))}
    return Validation(predictions, weights[:, :-1], by_fold, figures)
