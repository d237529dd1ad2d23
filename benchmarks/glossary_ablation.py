"""What each kind of evidence earns, by cross-validation on the jobs' seed and dev parts.

    python -m benchmarks.glossary_ablation DATA FOLDER

A kind's features are taken out of the model; its candidates stay on the shortlists.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks import glossary_weights as weights
from hubless.evidence.encoder import Meaning
from hubless.glossary.translator import WEIGHTS_FILE, Translator
from hubless.ranking.model import Model
from hubless.ranking.training import Lessons, fit_from_zero

FOLDS = 3
CASES = [
    weights.Case("memory", 0, (Meaning,)),
    weights.Case("gimp", 0, (Meaning,)),
    weights.Case("medicine", 1),
    weights.Case("kyoto", 0.75, (Meaning,)),
]


def first_right(lessons: Sequence[Lessons], names: list[str], without: set[str]) -> list[float]:
    """For each case, the percentage of shortlisted answers that come first."""
    kept = [place for place, name in enumerate(names) if name not in without]
    lessons = [own._replace(features=own.features[..., kept]) for own in lessons]
    hits = np.zeros(len(lessons))
    for fold in range(FOLDS):
        taught = [Lessons(*(np.delete(a, np.s_[fold::FOLDS], 0) for a in own)) for own in lessons]
        options = weights.TRAINING | {"epochs": 10}
        model = fit_from_zero(weights.joined(taught), [names[place] for place in kept], **options)
        for case, own in enumerate(lessons):
            features, filled, right, _ = (array[fold::FOLDS] for array in own)
            best = np.where(filled, model.scores(features), -np.inf).argmax(axis=1)
            hits[case] += right[np.arange(len(best)), best].sum()
    return (100 * hits / [own.right.any(axis=1).sum() for own in lessons]).round(1).tolist()


def features_by_kind(job: weights.Job) -> dict[str, set[str]]:
    query = np.arange(1)
    kinds = Translator(job.materials, job.seeds).kinds
    return {type(kind).__name__: set(kind.features(query, query[:, None])) for kind in kinds}


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:])
    jobs = {
        case: weights.Job(data, case.job, False, weights.prepare(data, case.job, False, folder))
        for case in CASES
    }
    names = weights.feature_names(jobs[CASES[1]])
    lessons = [*weights.gather(jobs, names, Model.load(WEIGHTS_FILE))]
    for kind, features in {"nothing": set(), **features_by_kind(jobs[CASES[1]])}.items():
        print(f"Without {kind}:", first_right(lessons, names, features), flush=True)
