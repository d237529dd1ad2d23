"""How well the ranker finds the known synonyms of words that it was not trained on."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from hubless.formats.embeddings import read_embeddings
from hubless.formats.tables import StrPath, write_table
from hubless.formats.wordlists import read_synonym_pairs
from hubless.neighbors.search import search
from hubless.progress import Progress
from hubless.ranking.reranker import SHOWN
from hubless.ranking.shortlist import among_pairs
from hubless.synonyms.evidence import vector_rows
from hubless.synonyms.lists import usable_pairs
from hubless.synonyms.ranker import Ranker, both_ways, train_ranker
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.side import Side

COLUMNS = ["method", "split", "mrr", "p1", "p10", "queries", "coverage"]
PARTS, SPLITS = 8, 3  # split K holds out part K; the built-in weights saw only the other parts


def part_of(keys: Sequence[str]) -> np.ndarray:
    """A word is in the same part in every corpus, list and run."""
    return np.array([zlib.crc32(key.encode()) % PARTS for key in keys])


def training_pairs(pairs: np.ndarray, held_out: np.ndarray) -> np.ndarray:
    return pairs[~held_out[pairs].any(axis=1)]


def accuracy(ranked: np.ndarray, queries: np.ndarray, answers: np.ndarray) -> list[float | str]:
    """MRR over the top ten, P@1 and P@10, in percent; blanks if there is no query."""
    if not len(queries):
        return [""] * 3
    right = among_pairs(answers, queries, ranked)
    reciprocal = (right / np.arange(1, right.shape[1] + 1)).max(axis=1)
    figures = reciprocal, reciprocal == 1, reciprocal > 0
    return [round(100 * float(figure.mean()), 2) for figure in figures]


class Evaluation:
    def __init__(self, side: Side, vocabulary: Vocabulary, vectors: StrPath) -> None:
        self.side, self.vocabulary, self.part = side, vocabulary, part_of(side.terms.keys)
        words, self.vectors = read_embeddings(vectors)
        self.vector_row = vector_rows(side, words)

    def train(self, pairs: np.ndarray, split: int, seed: int) -> Ranker:
        return train_ranker(self.vocabulary, training_pairs(pairs, self.part == split), seed)

    def by_cosine(self, queries: np.ndarray) -> np.ndarray:
        """The nearest among all the vectors, with -1 for a word that is no term."""
        term_of_vector = np.full(len(self.vectors) + 1, -1)
        term_of_vector[self.vector_row] = np.arange(len(self.vector_row))
        rows = self.vector_row[queries]
        return term_of_vector[search(self.vectors[rows], self.vectors, SHOWN, exclude=rows).indices]

    def rows(self, typed: Sequence[tuple[str, str]], rankers: Sequence[Ranker]) -> Iterator[list]:
        """Each split's figures on a word list, given a ranker that did not train on its words."""
        every = both_ways(usable_pairs(self.side, typed))
        # Cosine can answer only where both words have vectors, so methods are compared there.
        common = every[(self.vector_row[every] >= 0).all(axis=1)]
        listed = part_of([*{self.side.store.key(word) for pair in typed for word in pair}])
        for split, trained in enumerate(rankers):
            for method, ranker, answers in [
                ("synonyms", trained, common),
                ("without_pairs", Ranker(), common),
                ("cosine", None, common),
                ("synonyms_all_terms", trained, every),
            ]:
                queries = np.unique(answers[self.part[answers[:, 0]] == split, 0])
                if ranker:
                    ranked = ranker.rank(self.vocabulary, queries).candidates
                else:
                    ranked = self.by_cosine(queries)
                coverage = round(100 * len(queries) / max(1, int((listed == split).sum())), 2)
                yield [method, split, *accuracy(ranked, queries, answers), len(queries), coverage]


def write_evaluation(evaluation: Evaluation, pairs: StrPath, table: StrPath, seed: int) -> None:
    typed = read_synonym_pairs(pairs)
    known, rankers = usable_pairs(evaluation.side, typed), []
    progress = Progress("Training without held-out words", SPLITS, "splits")
    for split in range(SPLITS):
        rankers.append(evaluation.train(known, split, seed))
        progress.advance()
    write_table(table, COLUMNS, evaluation.rows(typed, rankers))
