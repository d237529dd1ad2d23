"""The first paper's shared space: a word is described by its cosines with the seed words."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from hubless.errors import InputError
from hubless.lexicon.contexts import ContextVectors
from hubless.lexicon.splits import Split
from hubless.lexicon.task import Task

ROWS_PER_BLOCK = 2_000


def project(side: ContextVectors, words: Sequence[str], seeds: Sequence[str]) -> np.ndarray:
    row = {key: number for number, key in enumerate(side.keys)}

    def unit_vectors(keys: Sequence[str]) -> sparse.csr_array:
        vectors = side.vectors[[row[key] for key in keys]].astype(np.float64)
        lengths = np.sqrt(vectors.power(2).sum(axis=1))
        return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ vectors

    columns = sparse.csr_array(unit_vectors(seeds).T)
    features = np.empty((len(words), len(seeds)))
    for start in range(0, len(words), ROWS_PER_BLOCK):
        block = slice(start, start + ROWS_PER_BLOCK)
        cosines = (unit_vectors(words[block]) @ columns).toarray()
        lengths = np.linalg.norm(cosines, axis=1, keepdims=True)
        features[block] = cosines / np.where(lengths > 0, lengths, 1)
    return features


def paper_task(
    source: ContextVectors, target: ContextVectors, split: Split, others: Sequence[str]
) -> Task:
    """The test sources as queries; the test targets and `others` as candidates.

    Only the paper's own tokens take part, so a pair with a phrase on either side is left out.
    """
    sources, targets = set(source.keys), set(target.keys)
    seeds, tests = (
        sorted((s, t) for s, t in pairs if s in sources and t in targets)
        for pairs in (split.seed, split.test)
    )
    if not seeds or not tests:
        raise InputError(
            f"Too few usable pairs for the paper's methods, which take no phrases: {len(seeds)} "
            f"seed and {len(tests)} test pairs. Add single nouns to the dictionary, or build only "
            "the `glossary` target."
        )
    queries = sorted({s for s, _ in tests})
    candidates = sorted({t for _, t in tests} | targets.intersection(others))
    query_row, candidate_row = (
        {k: i for i, k in enumerate(keys)} for keys in (queries, candidates)
    )
    return Task(
        queries=project(source, queries, [s for s, _ in seeds]),
        candidates=project(target, candidates, [t for _, t in seeds]),
        answers=np.array([(query_row[s], candidate_row[t]) for s, t in tests]),
        names=np.array(candidates),
    )
