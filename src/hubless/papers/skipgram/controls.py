"""Controls that show what the SVM's accuracy rests on.

A linear model on two joined vectors adds a score for each word, and so cannot compare them. It can
learn which words tend to be listed, and which kind of word the list puts first.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from hubless.papers.skipgram.samples import LabelledPairs, Sampler, in_folds
from hubless.papers.skipgram.svm import cross_validate


def run_controls(paper: LabelledPairs, sampler: Sampler, vectors: np.ndarray) -> dict[str, Any]:
    """Each control's accuracy, its spread over the folds, and the synonym pairs it could use.

    Accuracy and spread are None where the pairs are too entangled to fill two folds.
    """
    shuffled = replace(paper, pairs=sampler.random.permuted(paper.pairs, axis=1))
    repaired = sampler.in_random_folds(sampler.repaired_negatives(sampler.synonyms))
    groups = sampler.word_groups()
    disjoint = in_folds([sampler.random_negatives(pairs, words) for pairs, words in groups])
    repaired_disjoint = in_folds([sampler.repaired_negatives(pairs) for pairs, _ in groups])
    controls = {
        "one_word": (paper, LabelledPairs.first_word),
        "cosine": (paper, LabelledPairs.cosine),
        "shuffled_order": (shuffled, LabelledPairs.joined),
        "disjoint_folds": (disjoint, LabelledPairs.joined),
        "repaired": (repaired, LabelledPairs.joined),
        "repaired_cosine": (repaired, LabelledPairs.cosine),
        "repaired_disjoint_folds": (repaired_disjoint, LabelledPairs.joined),
    }
    results: dict[str, Any] = {}
    for name, (labelled, features) in controls.items():
        results[name] = {"accuracy": None, "spread": None, "pairs": int(labelled.labels.sum())}
        if len(np.unique(labelled.folds)) > 1:
            validation = cross_validate(
                features(labelled, vectors), labelled.labels, labelled.folds
            )
            results[name] |= validation.accuracy()
    return results
