"""Choose among a query's shortlisted candidates, and say how likely each is to be right.

The model is a softmax over the shortlist plus "none of these". Training pulls its weights from a
prior towards the user's own pairs, as far as their number justifies.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit, log_expit, log_softmax

from hubless.progress import Progress
from hubless.ranking.shortlist import Shortlist

SHOWN = 10
FOLDS = 5
QUERIES_PER_BLOCK = 4_000
PRIOR_STRENGTH, CALIBRATION_STRENGTH = 3.0, 1.0
UNCALIBRATED = np.array([1.0, 0.0, 0.0, 3.5])

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]  # a value and its gradient


class Ranking(NamedTuple):
    candidates: np.ndarray  # queries by ranks, best first; -1 past the last
    confidence: np.ndarray


def log_chances(shortlist: Shortlist, weights: np.ndarray) -> np.ndarray:
    """The log softmax over each shortlist, and in a last column that of "none of these"."""
    scores = np.einsum("qpf,f->qp", shortlist.features, weights.astype(shortlist.features.dtype))
    return _log_softmax(np.where(shortlist.candidates >= 0, scores, -np.inf))


def _log_softmax(scores: np.ndarray) -> np.ndarray:
    return log_softmax(np.pad(scores, [(0, 0), (0, 1)]), axis=1)


class Reranker(NamedTuple):
    weights: np.ndarray
    calibration: np.ndarray = UNCALIBRATED  # slope, bonus for the first, intercept, ceiling

    def rank(self, shortlist: Shortlist, size: int = SHOWN) -> Ranking:
        candidates, log_odds = _best(shortlist, self.weights, size)
        confidence = expit(_inputs(log_odds) @ self.calibration[:-1]) * expit(self.calibration[-1])
        return Ranking(candidates, np.where(candidates >= 0, confidence, 0))

    def rank_in_blocks(
        self, shortlist: Callable[[np.ndarray], Shortlist], queries: np.ndarray, size: int
    ) -> Ranking:
        """Only one block of queries has its features in memory at a time."""
        rankings, progress = [], Progress("Ranking", len(queries), "terms")
        for block in np.array_split(queries, len(queries) // QUERIES_PER_BLOCK + 1):
            rankings.append(self.rank(shortlist(block), size))
            progress.advance(len(block))
        return Ranking(*map(np.vstack, zip(*rankings, strict=True)))


def train_reranker(shortlist: Shortlist, right: np.ndarray, prior: Mapping[str, float]) -> Reranker:
    """Fit the weights, and calibrate on what each fold gets from weights fitted without it."""
    start = np.array([*prior.values()], float)
    inputs, hits = [], []
    for fold in range(FOLDS):
        held = np.arange(len(right)) % FOLDS == fold
        weights = fit_weights(shortlist.of(~held), right[~held], start)
        places = np.where(shortlist.candidates[held] >= 0, np.arange(right.shape[1]), -1)
        places, odds = _best(Shortlist(places, shortlist.features[held]), weights, SHOWN)
        inputs.append(_inputs(odds)[places >= 0])
        hits.append(np.take_along_axis(right[held], places, axis=1)[places >= 0])
    calibration = _calibrate(np.concatenate(inputs), np.concatenate(hits))
    return Reranker(fit_weights(shortlist, right, start), calibration)


def _best(shortlist: Shortlist, weights: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each query's best candidates, and their log odds against all other answers."""
    logs = log_chances(shortlist, weights)[:, :-1]
    order = np.argsort(-logs, axis=1, kind="stable")[:, :size]
    logs = np.take_along_axis(logs, order, axis=1).astype(np.float64).clip(-60, -1e-6)
    return np.take_along_axis(shortlist.candidates, order, axis=1), logs - np.log(-np.expm1(logs))


def _inputs(log_odds: np.ndarray) -> np.ndarray:
    first = np.arange(log_odds.shape[1]) == 0
    return np.stack(np.broadcast_arrays(log_odds, first, 1), axis=-1)


def _calibrate(inputs: np.ndarray, hits: np.ndarray) -> np.ndarray:
    """A logistic curve under a ceiling, since even the surest answers are sometimes wrong.

    It is fitted mostly on the likely candidates: they are the ones that count.
    """
    importance = np.sqrt(expit(inputs[:, 0]))

    def loss(curve: np.ndarray) -> tuple[float, np.ndarray]:
        scores, ceiling = inputs @ curve[:-1], curve[-1]
        right = log_expit(ceiling) + log_expit(scores)
        wrong = np.logaddexp(log_expit(-ceiling), log_expit(ceiling) + log_expit(-scores))
        errors = importance * np.where(hits, -1, np.exp(right - wrong))
        gradient = np.append(errors * expit(-scores) @ inputs, errors.sum() * expit(-ceiling))
        return -importance @ np.where(hits, right, wrong), gradient

    in_order = Bounds([0.1, 0, -np.inf, -np.inf])  # the curve must keep the ranking
    penalised = _penalised(loss, UNCALIBRATED, CALIBRATION_STRENGTH)
    return minimize(penalised, UNCALIBRATED, jac=True, bounds=in_order).x


def fit_weights(shortlist: Shortlist, right: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The weights that best predict the `right` places; any one right answer will do."""
    filled = shortlist.candidates >= 0
    features = shortlist.features[filled].astype(np.float64)
    answers = np.column_stack([right, ~right.any(axis=1)])

    def chances(weights: np.ndarray) -> np.ndarray:
        scores = np.full(filled.shape, -np.inf)
        scores[filled] = features @ weights
        return _log_softmax(scores)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = chances(weights)
        right_logs = np.where(answers, logs, -np.inf)
        likelihoods = np.logaddexp.reduce(right_logs, axis=1, keepdims=True)
        errors = np.exp(logs) - np.exp(right_logs - likelihoods)
        return -likelihoods.sum(), errors[:, :-1][filled] @ features

    # Features overlap heavily; knowing roughly how saves most of the steps.
    curvature = (features.T * np.exp(chances(prior))[:, :-1][filled]) @ features
    inverse = np.linalg.inv(curvature + PRIOR_STRENGTH * np.eye(len(prior)))
    options = {"gtol": 0.05, "hess_inv0": (inverse + inverse.T) / 2}
    penalised = _penalised(loss, prior, PRIOR_STRENGTH)
    return minimize(penalised, prior, jac=True, method="BFGS", options=options).x


def _penalised(loss: Loss, prior: np.ndarray, strength: float) -> Loss:
    def penalised(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(weights)
        shift = weights - prior
        return value + strength * shift @ shift / 2, gradient + strength * shift

    return penalised
