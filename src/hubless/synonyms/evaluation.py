"""How well the ranker finds the known synonyms of words that it was not trained on."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from hubless.evidence import Evidence, rank
from hubless.ranking.metrics import accuracy, first_right
from hubless.ranking.model import Model
from hubless.ranking.shortlist import among_pairs
from hubless.synonyms.ranker import built_in, pair_rows, train
from hubless.terms.side import Side

COLUMNS = ["method", "split", "mrr", "p1", "p10", "queries", "coverage"]
PARTS, SPLITS = 8, 3  # split K holds out part K; the built-in weights saw only the other parts

Method = Callable[[np.ndarray], np.ndarray]  # from queries to their best candidates


def part_of(keys: Iterable[str]) -> np.ndarray:
    """A word is in the same part in every corpus, list and run."""
    return np.array([zlib.crc32(key.encode()) % PARTS for key in keys], int)


class Evaluation:
    def __init__(
        self, side: Side, typed: Sequence[tuple[str, str]], has_vector: np.ndarray
    ) -> None:
        self.terms, self.part = side.terms, part_of(side.terms.keys)
        self.listed = part_of({side.store.key(word) for pair in typed for word in pair})
        self.every = pair_rows(side, typed)
        # Cosine can answer only where both words have vectors, so methods are compared there,
        # and among the frequent terms: no rare one could be right.
        self.common = self.every[has_vector[self.every].all(axis=1)]

    def rows(
        self, kinds: Sequence[Evidence], baselines: dict[str, Method], seed: int
    ) -> Iterator[list]:
        def ranker(model: Model, allowed: np.ndarray) -> Method:
            return lambda queries: rank(kinds, model, queries, allowed=allowed).candidates

        for split in range(SPLITS):
            known = self.every[(self.part[self.every] != split).all(axis=1)]
            trained = train(kinds, known, known[:0], seed)
            models = {"synonyms": trained, "without_pairs": built_in()}
            methods = {name: ranker(model, self.terms.mined) for name, model in models.items()}
            for name, method in (methods | baselines).items():
                yield [name, split, *self._figures(method, self.common, split)]
            in_full = ranker(trained, self.terms.counts > 0)
            yield ["synonyms_all_terms", split, *self._figures(in_full, self.every, split)]

    def _figures(self, method: Method, answers: np.ndarray, split: int) -> list:
        queries = np.unique(answers[self.part[answers[:, 0]] == split, 0])
        if not len(queries):
            return ["", "", "", 0, 0.0]
        figures = accuracy(first_right(among_pairs(answers, queries, method(queries))))
        coverage = 100 * len(queries) / max(len(queries), (self.listed == split).sum())
        percentages = [round(figures[name], 2) for name in ("mrr", "p1", "p10")]
        return [*percentages, len(queries), round(float(coverage), 2)]
