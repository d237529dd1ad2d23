"""Learn to translate from seed pairs, and from the pairs that they lead to."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hubless.glossary.evidence import Evidence
from hubless.glossary.mapping import NO_ANCHORS, Anchors
from hubless.glossary.survey import PRIOR, Knowledge, Survey
from hubless.progress import Progress
from hubless.ranking.reranker import Ranking, Reranker, fit_weights, train_reranker
from hubless.ranking.shortlist import Shortlist, among_pairs

FOLDS = 3
ENOUGH_QUERIES, MOST_QUERIES = 300, 2_000  # held out, to train the reranker
ROUNDS = 2


class Translator(NamedTuple):
    survey: Survey
    reranker: Reranker

    def rank(self, queries: np.ndarray, size: int, allowed: np.ndarray | None = None) -> Ranking:
        """Rank the `allowed` targets; by default, those that mining found or a seed names."""
        shortlist = partial(self.survey.shortlist, allowed=allowed)
        return self.reranker.rank_in_blocks(shortlist, queries, size)


class Trial(NamedTuple):
    """What came of learning without some of the seeds."""

    shortlist: Shortlist  # of the held-out sources
    right: np.ndarray
    induced: Anchors


def train_translator(evidence: Evidence, known: Knowledge, seed: int) -> Translator:
    """The reranker learns from seed sources that are held out, and so meet what a query meets."""
    sources = np.random.default_rng(seed).permutation(np.unique(known.seeds[:, 0]))
    folds = [fold[:MOST_QUERIES] for fold in np.array_split(sources, min(FOLDS, len(sources)))]
    folds = folds[: -(-ENOUGH_QUERIES // len(folds[0]))]
    progress = Progress("Learning to translate", ROUNDS * len(folds) + 1, "passes")
    trials = [try_without(evidence, known, held, progress) for held in folds]
    shortlist = Shortlist(*map(np.vstack, zip(*(t.shortlist for t in trials), strict=True)))
    reranker = train_reranker(shortlist, np.vstack([t.right for t in trials]), PRIOR)
    return Translator(Survey(evidence, known, trials[-1].induced, reranker.weights), reranker)


def try_without(
    evidence: Evidence, known: Knowledge, held: np.ndarray, progress: Progress
) -> Trial:
    rest = known._replace(seeds=known.seeds[~np.isin(known.seeds[:, 0], held)])
    weights = prior = np.array([*PRIOR.values()])
    survey = None
    for _ in range(ROUNDS):
        induced = survey.induce(weights) if survey else NO_ANCHORS
        survey = Survey(evidence, rest, induced, weights)
        shortlist = survey.shortlist(held)
        right = among_pairs(known.seeds, held, shortlist.candidates)
        weights = fit_weights(shortlist, right, prior)
        progress.advance()
    return Trial(shortlist, right, induced)
