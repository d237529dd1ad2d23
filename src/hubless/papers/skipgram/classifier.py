"""Experiment 2, a linear SVM on each pair's joined vectors, and controls of what it rests on.

A linear model on two joined vectors adds a score for each word, and so cannot compare them. It can
learn which words tend to be listed, and which kind of word the list puts first.
"""

from typing import Any

import numpy as np

from hubless.papers.skipgram.samples import LabelledPairs, Sampler, in_folds
from hubless.papers.skipgram.svm import cross_validate, fit

COMPONENT_COUNTS = (1, 2, 5, 10, 20, 40, 100, 200)


def classify(labelled: LabelledPairs, vectors: np.ndarray) -> dict[str, Any]:
    features, (_, labels, folds) = labelled.joined(vectors), labelled
    full = cross_validate(features, labels, folds)
    confusion = np.bincount(2 * ~labels + ~full.predictions, minlength=4).reshape(2, 2)
    (found, missed), (mistaken, _) = confusion.tolist()
    # Each fold trains again on the components that its own SVM weighted most.
    ranks, total = np.argsort(np.argsort(-np.abs(full.weights))), features.shape[1]
    fewer = [
        {"kept": kept, **cross_validate(features, labels, folds, ranks < kept).figures}
        for kept in COMPONENT_COUNTS
        if kept < total
    ]
    return {
        **full.figures,
        "fold_accuracies": full.fold_accuracies,
        "precision": found / max(found + mistaken, 1),
        "recall": found / (found + missed),
        "f1": 2 * found / (2 * found + missed + mistaken),
        "confusion": confusion.tolist(),  # rows are the truth; synonyms come first
        "weights": fit(features, labels, np.ones((1, len(labels)), bool))[0, :-1].tolist(),
        "components": [*fewer, {"kept": total, **full.figures}],
    }


def run_controls(paper: LabelledPairs, sampler: Sampler, vectors: np.ndarray) -> dict[str, Any]:
    """Each control's accuracy, its spread over the folds, and the synonym pairs it could use."""
    shuffled = paper._replace(pairs=sampler.random.permuted(paper.pairs, axis=1))
    repaired = sampler.in_random_folds(sampler.repaired_negatives(sampler.synonyms))
    groups = list(sampler.word_groups())
    disjoint = in_folds([sampler.random_negatives(pairs, words) for pairs, words in groups])
    repaired_disjoint = in_folds([sampler.repaired_negatives(pairs) for pairs, _ in groups])
    return {
        "one_word": _control(paper, vectors[paper.pairs[:, 0]]),
        "cosine": _control(paper, paper.cosine(vectors)),
        "shuffled_order": _control(shuffled, shuffled.joined(vectors)),
        "disjoint_folds": _control(disjoint, disjoint.joined(vectors)),
        "repaired": _control(repaired, repaired.joined(vectors)),
        "repaired_cosine": _control(repaired, repaired.cosine(vectors)),
        "repaired_disjoint_folds": _control(repaired_disjoint, repaired_disjoint.joined(vectors)),
    }


def _control(labelled: LabelledPairs, features: np.ndarray) -> dict[str, Any]:
    """Accuracy and spread are None where the pairs are too entangled to fill two folds."""
    _, labels, folds = labelled
    if len(np.unique(folds)) < 2:
        return {"accuracy": None, "spread": None, "pairs": int(labels.sum())}
    return cross_validate(features, labels, folds).figures | {"pairs": int(labels.sum())}
