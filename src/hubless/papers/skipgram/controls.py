"""Controls that show what the SVM's accuracy rests on.

A linear model on two joined vectors adds a score for each word, and so cannot compare them. It can
learn which words tend to be listed, and which kind of word the list puts first.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from hubless.papers.skipgram.samples import Examples, Sampler, in_folds
from hubless.papers.skipgram.svm import cross_validate


def run_controls(paper: Examples, sampler: Sampler, vectors: np.ndarray) -> dict[str, Any]:
    """Each control's accuracy, its spread over the folds, and the synonym pairs it could use.

    Accuracy and spread are None where the pairs are too entangled to fill two folds.
    """
    shuffled = replace(paper, pairs=sampler.random.permuted(paper.pairs, axis=1))
    repaired = sampler.in_random_folds(sampler.repaired_negatives(sampler.synonyms))
    groups = sampler.word_groups()
    disjoint = in_folds([sampler.random_negatives(pairs, words) for pairs, words in groups])
    repaired_disjoint = in_folds([sampler.repaired_negatives(pairs) for pairs, _ in groups])
    controls = {
        "one_word": (paper, Examples.first_word),
        "cosine": (paper, Examples.cosine),
        "shuffled_order": (shuffled, Examples.joined),
        "disjoint_folds": (disjoint, Examples.joined),
        "repaired": (repaired, Examples.joined),
        "repaired_cosine": (repaired, Examples.cosine),
        "repaired_disjoint_folds": (repaired_disjoint, Examples.joined),
    }
    results: dict[str, Any] = {}
    for name, (examples, features) in controls.items():
        results[name] = {"accuracy": None, "spread": None, "pairs": int(examples.labels.sum())}
        if len(np.unique(examples.folds)) > 1:
            validation = cross_validate(
                features(examples, vectors), examples.labels, examples.folds
            )
            results[name] |= validation.accuracy()
    return results
