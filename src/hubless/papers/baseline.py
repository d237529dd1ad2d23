"""What the glossary is compared with: the hub reducers, and skip-gram with a rotation and CSLS."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
from scipy.linalg import orthogonal_procrustes

from hubless.glossary.splits import Split
from hubless.neighbors.rescorers import Rescorers
from hubless.neighbors.search import BETA, NEIGHBORHOOD, REDUCERS, RESCORERS, score_blocks, search
from hubless.neighbors.space import Space
from hubless.papers.sparsification.projection import Nouns, Selection, project, select_words
from hubless.papers.sparsification.sweep import Row, measure
from hubless.progress import Progress

LARGEST_MATRIX = 100_000_000  # numbers

Blocks = Iterator[np.ndarray]


def compare_reducers(
    source: Nouns, target: Nouns, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """On the first paper's features, by cosine; sparsification at a = 2, smallest first."""
    if not (selections := _selections(source, target, split, distractors)):
        return
    seeds, asked, offered, _ = selections["all"]
    # The features have a column for each seed pair, so too many seeds are evenly thinned.
    seeds = seeds[:: ceil(len(seeds) * (len(asked) + len(offered)) / LARGEST_MATRIX)]
    queries = project(source.vectors[asked], source.vectors[seeds[:, 0]], np.float32)
    targets = project(target.vectors, target.vectors[seeds[:, 1]], np.float32)
    progress = Progress("Comparing reducers", len(selections) * (1 + len(REDUCERS)), "methods")
    for name, words in selections.items():
        for method, blocks in _by_each_reducer(queries, targets[words.candidates]):
            yield _row(method, name, blocks, words, split)
            progress.advance()


def _by_each_reducer(queries: np.ndarray, candidates: np.ndarray) -> Iterator[tuple[str, Blocks]]:
    """The reducers that rescore share one matrix of cosines, and one search of it."""
    plain = Space([queries, candidates], "cosine")
    if len(queries) * len(candidates) <= LARGEST_MATRIX:
        plain.keep_products()
    rescorers = Rescorers(plain, NEIGHBORHOOD, BETA)
    yield "raw", plain.row_blocks()
    for reducer in REDUCERS:
        if reducer in RESCORERS:
            yield reducer, getattr(rescorers, reducer)().row_blocks()
        else:
            yield reducer, score_blocks(queries, candidates, reducer=reducer)


def evaluate_baseline(
    source: Nouns, target: Nouns, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """The source's skip-gram vectors are rotated onto the target's, and ranked by CSLS."""
    sources, targets = source.vectors.toarray(), target.vectors.toarray()
    for name, words in _selections(source, target, split, distractors).items():
        rotation, _ = orthogonal_procrustes(sources[words.seeds[:, 0]], targets[words.seeds[:, 1]])
        rotated, candidates = sources @ rotation, targets[words.candidates]
        crowding = search(candidates, rotated).scores.mean(axis=1)
        cosines = score_blocks(rotated[words.queries], candidates)
        yield _row("skipgram", name, (2 * block - crowding for block in cosines), words, split)


def _selections(
    source: Nouns, target: Nouns, split: Split, distractors: Sequence[str]
) -> dict[str, Selection]:
    """Both sets of candidates, by name; none if no seed or no test pair is of frequent nouns."""
    few, every = (select_words(source, target, split, keys) for keys in (distractors, target.keys))
    return {"dictionary": few, "all": every} if len(few.seeds) and len(few.queries) else {}


def _row(method: str, candidates: str, blocks: Blocks, words: Selection, split: Split) -> Row:
    figures, _ = measure(blocks, words.answers, asked=len(split.queries))
    sizes = {"queries": len(split.queries), "answered": len(words.queries)}
    return {"method": method, "candidates": candidates, **figures, **sizes}
