"""Fit a model from zero, or adapt a fitted one to the user's own pairs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from hubless.ranking.model import Model, log_chances

QUERIES_PER_STEP = 64
LEARNING_RATE = 0.01
MOMENTUM, SQUARED_MOMENTUM, TINY = 0.9, 0.99, 1e-8  # of Adam
FIRST_SPREAD = 0.1  # of the units' random weights
LEAST_SPREAD = 0.15  # that a feature is taken to have, so that a rare one gets no huge weight
SAMPLE_STEP = 7  # every so many lessons show the features' means and spreads


class Lessons(NamedTuple):
    """Shortlists whose answers are known. A query may have no right candidate, or several."""

    features: np.ndarray  # queries by places by features
    filled: np.ndarray  # queries by places: False for an empty place, or a pair not to learn from
    right: np.ndarray
    importance: np.ndarray  # of each query


def fit_from_zero(
    lessons: Lessons,
    names: list[str],
    *,
    units: int,
    epochs: int,
    decay: float,
    alone: bool = False,
) -> Model:
    """Adam with weight decay, on standardised features. One feature must be `constant`."""
    rng, constant = np.random.default_rng(0), names.index("constant")
    mean, spread = _means_and_spreads(lessons)
    mean[constant], spread[constant] = 0, 1
    # The last row holds the units' outputs.
    table = rng.normal(0, FIRST_SPREAD, (len(names) + 1, units + 1))
    table[:, 0] = 0
    moment, squared = np.zeros_like(table), np.zeros_like(table)
    order = np.concatenate([rng.permutation(len(lessons.right)) for _ in range(epochs)])
    batches = np.array_split(order, -(-len(order) // QUERIES_PER_STEP))
    for step, batch in enumerate(batches, 1):
        own = Lessons(*(array[batch] for array in lessons))
        features = (own.features[own.filled] - mean) / spread
        sums = features @ table[:-1]
        active, outputs = sums[:, 1:].clip(0), table[-1, 1:]
        errors = _loss(sums[:, 0] + active @ outputs, own, alone)[1] / len(batch)
        by_column = errors[:, None] * np.insert((active > 0) * outputs, 0, 1, axis=1)
        gradient = np.vstack([features.T @ by_column, np.append(0, errors @ active)])
        moment += (1 - MOMENTUM) * (gradient - moment)
        squared += (1 - SQUARED_MOMENTUM) * (gradient**2 - squared)
        rate = LEARNING_RATE * (1 - step / (len(batches) + 1))
        table -= rate * (moment / (np.sqrt(squared) + TINY) + decay * table)
    weights = table[:-1] / spread[:, None]
    weights[constant] -= mean @ weights
    return Model(names, weights.astype(np.float32), table[-1, 1:].astype(np.float32), alone)


def adapt(model: Model, lessons: Lessons, strength: float) -> Model:
    """Move the plain weights as far as the lessons justify against a pull of this `strength`."""
    features, (_, spread) = lessons.features[lessons.filled], _means_and_spreads(lessons)
    spread[np.ptp(features, axis=0) == 0] = 1
    start, features = model.scores(features), features / spread.astype(np.float32)

    def penalised(shift: np.ndarray) -> tuple[float, np.ndarray]:
        loss, errors = _loss(start + features @ shift.astype(np.float32), lessons, model.alone)
        gradient = errors.astype(np.float32) @ features + strength * shift
        return loss + strength * shift @ shift / 2, gradient

    best = minimize(penalised, np.zeros(len(spread)), jac=True, method="L-BFGS-B", tol=1e-4)
    weights = model.weights.copy()
    weights[:, 0] += best.x / spread
    return replace(model, weights=weights)


def _means_and_spreads(lessons: Lessons) -> tuple[np.ndarray, np.ndarray]:
    """Both ways of fitting work on standardised features, so a feature may have any scale."""
    sample = lessons.features[::SAMPLE_STEP][lessons.filled[::SAMPLE_STEP]].astype(float)
    return sample.mean(axis=0), sample.std(axis=0).clip(LEAST_SPREAD)


def _loss(scores: np.ndarray, lessons: Lessons, alone: bool) -> tuple[float, np.ndarray]:
    """The negative log chance of a right answer, and its gradient by the filled places' scores."""
    filled, right = lessons.filled, lessons.right & lessons.filled
    importance = lessons.importance[:, None]
    if alone:  # logistic regression
        importance, signs = (importance * filled)[filled], np.where(right[filled], 1, -1)
        return -importance @ log_expit(signs * scores), -importance * signs * expit(-signs * scores)
    table = np.full(filled.shape, -np.inf)
    table[filled] = scores
    logs = log_chances(table)
    right_logs = np.where(np.column_stack([right, ~right.any(axis=1)]), logs, -np.inf)
    likelihoods = np.logaddexp.reduce(right_logs, axis=1, keepdims=True)
    errors = importance * (np.exp(logs) - np.exp(right_logs - likelihoods))
    return -float((importance * likelihoods).sum()), errors[:, :-1][filled]
