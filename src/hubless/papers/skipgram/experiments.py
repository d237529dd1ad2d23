"""The experiments of Joko, Matsuda and Yamaguchi's "Evaluation of Word Vectors by Synonym
Identification", with controls."""

from typing import Any

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.embeddings import read_embeddings
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_synonym_pairs
from hubless.neighbors.arrays import unit_rows
from hubless.papers.skipgram.controls import run_controls
from hubless.papers.skipgram.cosines import compare_cosines, count_senses
from hubless.papers.skipgram.samples import LabelledPairs, Sampler
from hubless.papers.skipgram.svm import SVM_FOLDS, Validation, cross_validate, fit
from hubless.vectors.words import rows_by_key

MIN_PAIRS = 2 * SVM_FOLDS
COMPONENT_COUNTS = (1, 2, 5, 10, 20, 40, 100, 200)


def vectors_and_pairs(
    store: StrPath, vectors: StrPath, pairs: StrPath
) -> tuple[list[str], np.ndarray, list[tuple[str, str]]]:
    """The words, their vectors, and the pairs spelled as those words are where they can be."""
    corpus, (words, rows) = TokenStore(store), read_embeddings(vectors)
    known, row = set(words), rows_by_key(corpus, words)

    def spell(typed: str) -> str:
        return typed if typed in known or (key := corpus.key(typed)) not in row else words[row[key]]

    return words, rows, [(spell(a), spell(b)) for a, b in read_synonym_pairs(pairs)]


def run_experiments(
    words: list[str], vectors: np.ndarray, known: list[tuple[str, str]], *, seed: int
) -> dict[str, Any]:
    """Both experiments' figures, ready for JSON. `known` is spelled as `words` is.

    Accuracies and their spreads are in percent; precision, recall and F1 are fractions.
    """
    synonyms, coverage = usable_pairs(words, known)
    _require_enough(coverage, len(words))
    vectors = unit_rows(vectors).astype(np.float32, copy=False)
    sampler = Sampler(synonyms, len(words), seed)
    labelled = sampler.in_random_folds(sampler.random_negatives(synonyms, np.arange(len(words))))
    return {
        "pairs": len(synonyms),
        "vocabulary": len(words),
        "dimensions": vectors.shape[1],
        "coverage": coverage,
        **compare_cosines(labelled, words, vectors, count_senses(known)),
        **_classify(labelled, vectors),
        "controls": run_controls(labelled, sampler, vectors),
    }


def usable_pairs(
    words: list[str], known: list[tuple[str, str]]
) -> tuple[np.ndarray, dict[str, int]]:
    """The pairs with two vectors, as word ids in their listed order, and the fate of all pairs."""
    ids = {word: number for number, word in enumerate(words)}
    coverage = dict.fromkeys(["usable", "without_vector", "same_word", "repeated"], 0)
    pairs, seen = [], set()
    for first, second in known:
        if first == second:
            fate = "same_word"
        elif (first, second) in seen:
            fate = "repeated"
        elif first in ids and second in ids:
            fate = "usable"
            pairs.append((ids[first], ids[second]))
        else:
            fate = "without_vector"
        coverage[fate] += 1
        seen |= {(first, second), (second, first)}
    return np.array(pairs, int).reshape(-1, 2), {"listed": len(known), **coverage}


def _require_enough(coverage: dict[str, int], words: int) -> None:
    usable = coverage["usable"]
    if usable < MIN_PAIRS:
        raise InputError(
            f"The synonym experiments need {MIN_PAIRS} usable pairs, and synonyms.pairs has "
            f"{usable} among its {coverage['listed']:,}: {coverage['without_vector']:,} have a "
            f"word that is not among the {words:,} with vectors, {coverage['same_word']:,} pair a "
            f"word with itself and {coverage['repeated']:,} are repeats. Add text or pairs in the "
            "corpus's language, or lower synonyms.min_count."
        )
    others = words * (words - 1) // 2 - usable
    if others < usable:
        raise InputError(
            f"The synonym experiments need {usable:,} pairs that are not synonyms, and the "
            f"{words:,} words with vectors make only {others:,}. Add text, or lower "
            "synonyms.min_count."
        )


def _classify(labelled: LabelledPairs, vectors: np.ndarray) -> dict[str, Any]:
    """Experiment 2: a linear SVM on each pair's joined vectors."""
    features, labels = labelled.joined(vectors), labelled.labels
    validation = cross_validate(features, labels, labelled.folds)
    confusion = np.bincount(2 * ~labels + ~validation.predictions, minlength=4).reshape(2, 2)
    (found, missed), (mistaken, _) = confusion.tolist()
    return {
        **validation.accuracy(),
        "fold_accuracies": validation.fold_accuracies(),
        "precision": found / max(found + mistaken, 1),
        "recall": found / (found + missed),
        "f1": 2 * found / (2 * found + missed + mistaken),
        "confusion": confusion.tolist(),  # rows are the truth; synonyms come first
        "weights": fit(features, labels, np.ones((1, len(labels)), bool))[0, :-1].tolist(),
        "components": _accuracy_by_components(features, validation),
    }


def _accuracy_by_components(features: np.ndarray, full: Validation) -> list[dict[str, float]]:
    """Each fold trains again on the components that its own SVM weighted most."""
    ranks = np.argsort(np.argsort(-np.abs(full.weights), axis=1), axis=1)
    validations = {
        kept: cross_validate(features, full.labels, full.folds, ranks < kept)
        for kept in COMPONENT_COUNTS
        if kept < features.shape[1]
    }
    validations[features.shape[1]] = full
    return [{"kept": kept, **validation.accuracy()} for kept, validation in validations.items()]
