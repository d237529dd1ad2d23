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
from hubless.papers.skipgram.classifier import classify, run_controls
from hubless.papers.skipgram.cosines import compare_cosines, count_senses
from hubless.papers.skipgram.samples import SVM_FOLDS, Sampler
from hubless.vectors.words import rows_by_key

MIN_PAIRS = 2 * SVM_FOLDS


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
        **classify(labelled, vectors),
        "controls": run_controls(labelled, sampler, vectors),
    }


def usable_pairs(
    words: list[str], known: list[tuple[str, str]]
) -> tuple[np.ndarray, dict[str, int]]:
    """The pairs with two vectors, as word ids in their listed order, and the fate of all pairs."""
    ids = {word: number for number, word in enumerate(words)}
    different = [pair for pair in known if pair[0] != pair[1]]
    distinct: dict[frozenset[str], tuple[str, str]] = {}
    for pair in different:
        distinct.setdefault(frozenset(pair), pair)
    pairs = [(ids[a], ids[b]) for a, b in distinct.values() if a in ids and b in ids]
    return np.array(pairs, int).reshape(-1, 2), {
        "listed": len(known),
        "usable": len(pairs),
        "without_vector": len(distinct) - len(pairs),
        "same_word": len(known) - len(different),
        "repeated": len(different) - len(distinct),
    }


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
