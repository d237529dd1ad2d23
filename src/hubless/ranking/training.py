"""Fit a model from zero, or adapt a fitted one to the user's own pairs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from hubless.ranking.model import Model, log_chances

QUERIES_PER_STEP = 64
LEARNING_RATE = 0.01
MOMENTUM, SQUARED_MOMENTUM = 0.9, 0.99  # of Adam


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
    sample = lessons.features[::7][lessons.filled[::7]].astype(np.float32)
    mean, spread = sample.mean(axis=0, dtype=float), sample.std(axis=0, dtype=float).clip(0.2)
    mean[constant], spread[constant] = 0, 1
    # The last row holds the units' outputs.
    table = rng.normal(0, 0.1, (len(names) + 1, units + 1))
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
        table -= rate * (moment / (np.sqrt(squared) + 1e-8) + decay * table)
    weights = table[:-1] / spread[:, None]
    weights[constant] -= mean @ weights
    return Model(names, weights.astype(np.float32), table[-1, 1:].astype(np.float32), alone)


def adapt(model: Model, lessons: Lessons, strength: float) -> Model:
    """Move the plain weights as far as the lessons justify against a pull of this `strength`."""
    features = lessons.features[lessons.filled]
    start = model.scores(features)

    def penalised(shift: np.ndarray) -> tuple[float, np.ndarray]:
        loss, errors = _loss(start + features @ shift.astype(np.float32), lessons, model.alone)
        gradient = errors.astype(np.float32) @ features + strength * shift
        return loss + strength * shift @ shift / 2, gradient

    nothing = np.zeros(len(model.features))
    weights = model.weights.copy()
    weights[:, 0] += minimize(penalised, nothing, jac=True, method="L-BFGS-B", tol=1e-4).x
    return replace(model, weights=weights)


def _loss(scores: np.ndarray, lessons: Lessons, alone: bool) -> tuple[float, np.ndarray]:
    """The negative log chance of a right answer, and its gradient by the filled places' scores."""
    filled, right = lessons.filled, lessons.right & lessons.filled
    importance = lessons.importance[:, None]
    if alone:  # each pair is a contest of its own, against "none of these"
        importance = np.broadcast_to(importance, filled.shape)[filled, None]
        filled, right = filled[filled, None], right[filled, None]
    table = np.full(filled.shape, -np.inf)
    table[filled] = scores
    logs = log_chances(table)
    right_logs = np.where(np.column_stack([right, ~right.any(axis=1)]), logs, -np.inf)
    likelihoods = np.logaddexp.reduce(right_logs, axis=1, keepdims=True)
    errors = importance * (np.exp(logs) - np.exp(right_logs - likelihoods))
    return -float((importance * likelihoods).sum()), errors[:, :-1][filled]
