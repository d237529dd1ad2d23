"""Rank each word's shortlist, by the built-in weights or by weights trained on known pairs."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hubless.formats.tables import read_table
from hubless.ranking.reranker import (
    SHOWN,
    Ranking,
    Reranker,
    fit_weights,
    log_chances,
    train_reranker,
)
from hubless.ranking.shortlist import Shortlist, among_pairs, make_shortlist
from hubless.synonyms.features import Pairs
from hubless.synonyms.vocabulary import Vocabulary

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")  # by benchmarks/synonym_quality.py
BUILT_IN = {row["feature"]: float(row["weight"]) for row in read_table(WEIGHTS_FILE)}
MOST_LISTED, MOST_UNLISTED = 5_000, 2_500  # words that training looks at


class Ranker(NamedTuple):
    reranker: Reranker = Reranker(np.array([*BUILT_IN.values()]))
    listed: bool = False  # whether to expect a listed synonym, or just any word that is one

    def rank(self, vocabulary: Vocabulary, queries: np.ndarray, size: int = SHOWN) -> Ranking:
        of_block = partial(shortlist, vocabulary, listed=self.listed)
        return self.reranker.rank_in_blocks(of_block, queries, size)


def shortlist(
    vocabulary: Vocabulary,
    queries: np.ndarray,
    listed: np.ndarray | bool,
    weights: Mapping[str, float] = BUILT_IN,
) -> Shortlist:
    """`listed` marks the queries whose right answers are those of a word list."""
    pairs = Pairs(vocabulary, queries)
    features = pairs.features() | {"listed": np.reshape(listed, (-1, 1))}
    return make_shortlist(pairs.candidates, features, weights)


def train_ranker(
    vocabulary: Vocabulary,
    pairs: np.ndarray,
    seed: int,
    reviewed: Iterable[int] = (),
    calibrated: bool = False,
) -> Ranker:
    """Learn from known pairs. A `reviewed` word that is in none counts as having no synonym.

    A list holds only words that have synonyms, and few names or compounds. Alone, it would teach
    that every compound is a synonym of its parts. So some unlisted words train too, with answers
    drawn by the built-in weights. They also keep a few decisions from moving every score.
    """
    random = np.random.default_rng(seed)
    known = np.unique(np.array([*pairs.ravel(), *reviewed], int))
    listed = random.permutation(known)[:MOST_LISTED]
    others = np.setdiff1d(np.arange(len(vocabulary.terms)), known)
    queries = np.append(listed, random.permutation(others)[:MOST_UNLISTED])
    is_listed = np.arange(len(queries)) < len(listed)
    examples = shortlist(vocabulary, queries, is_listed)
    right = among_pairs(both_ways(pairs), queries, examples.candidates)
    logs = log_chances(examples.of(~is_listed), Ranker().reranker.weights)
    drawn = (logs + random.gumbel(size=logs.shape)).argmax(axis=1, keepdims=True)
    right[~is_listed] = drawn == np.arange(right.shape[1])
    if calibrated:
        return Ranker(train_reranker(examples, right, BUILT_IN), listed=True)
    return Ranker(Reranker(fit_weights(examples, right, Ranker().reranker.weights)))


def both_ways(pairs: np.ndarray) -> np.ndarray:
    return np.vstack([pairs, pairs[:, ::-1]])
