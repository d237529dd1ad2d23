"""The built-in weights, and how the user's pairs and decisions move them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import logit

from hubless.evidence import Evidence, feature_table, shortlist
from hubless.ranking.model import Model
from hubless.ranking.shortlist import among_pairs
from hubless.ranking.training import Lessons, adapt
from hubless.terms.side import Side

WEIGHTS = Path(__file__).with_name("weights.tsv")  # by benchmarks/synonym_weights.py
FEWEST_PAIRS = 200  # fewer are no fair sample of anything, and leave the weights as they are
MOST_WORDS, WORDS_AT_LARGE = 2_000, 1_000  # that training looks at: known ones, and any
LEAST_CHANCE, SURE = 0.01, 0.6
KNOWN_IMPORTANCE = 8
PULL = 10  # towards the built-in weights
MOST_CHANGE = 4  # in a pair's log odds


@dataclass(frozen=True, kw_only=True)
class Cautious(Model):
    """The built-in weights, with a learnt correction that makes no pair surer than SURE.

    A list such as WordNet's holds many loose synonyms, and would teach the exports to hold them.
    The correction is bounded, since it can run wild on kinds of pairs that the list lacks.
    """

    correction: np.ndarray  # for each feature
    excess: float = 0  # taken from every score

    def corrected(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The scores before and after the correction."""
        before = super().scores(features)
        change = (features @ self.correction).clip(-MOST_CHANGE, MOST_CHANGE)
        return before, before + change - self.excess

    def scores(self, features: np.ndarray) -> np.ndarray:
        before, after = self.corrected(features)
        return after.clip(max=before.clip(logit(SURE)))


@cache
def built_in() -> Model:
    return Model.load(WEIGHTS, alone=True)


def pair_rows(side: Side, typed: Sequence[tuple[str, str]]) -> np.ndarray:
    """The distinct pairs of two terms that the text has, as rows of the catalogue, both ways."""
    rows = [(side.row(first), side.row(second)) for first, second in typed]
    pairs = np.array([pair for pair in rows if None not in pair], int).reshape(-1, 2)
    pairs = pairs[(pairs[:, 0] != pairs[:, 1]) & side.terms.counts[pairs].all(axis=1)]
    return np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0)


def train(kinds: Sequence[Evidence], right: np.ndarray, wrong: np.ndarray, seed: int) -> Model:
    """Learn from pairs of rows, given both ways.

    No list is complete. So the pairs that the built-in weights are sure of count as right too,
    and a known pair outweighs several of the others, which count as wrong.
    """
    model, known = built_in(), np.vstack([right, wrong])
    if len(known) < 2 * FEWEST_PAIRS:
        return model
    rng = np.random.default_rng(seed)
    words = rng.permutation(np.unique(known))[:MOST_WORDS]
    candidates, features = shortlist(kinds, words)
    table = feature_table(candidates, features, model.features)
    chances = model.chances(candidates, table)
    is_right, is_wrong = (among_pairs(pairs, words, candidates) for pairs in (right, wrong))
    kept = is_right | is_wrong | (chances >= LEAST_CHANCE)
    outcomes = (is_right | (chances >= SURE) & ~is_wrong)[kept, None]
    importance = np.where(is_right | is_wrong, KNOWN_IMPORTANCE, 1.0)[kept]
    lessons = Lessons(table[kept, None], np.ones_like(outcomes), outcomes, importance)
    correction = adapt(model, lessons, PULL).weights[:, 0] - model.weights[:, 0]
    learnt = Cautious(**vars(model), correction=correction)

    # What is learned reorders pairs, and makes no more of them likely among words at large.
    candidates, features = shortlist(kinds, rng.integers(known.max(), size=WORDS_AT_LARGE))
    table = feature_table(candidates, features, model.features)[candidates >= 0]
    before, after = learnt.corrected(table)
    excess = np.quantile(after, np.mean(before < logit(SURE))) - logit(SURE)
    return replace(learnt, excess=max(float(excess), 0))
