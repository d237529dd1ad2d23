"""The first paper's methods and the later hub reducers, on the paper's features."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np

from hubless.errors import InputError
from hubless.glossary.evaluation import Row, result
from hubless.glossary.splits import Split
from hubless.neighbors.search import REDUCERS, score_blocks
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.projection import Selection, select_words, selected_task
from hubless.papers.sparsification.task import judge
from hubless.progress import Progress

# The features have a column for each seed pair; past this size, they are evenly thinned.
MOST_FEATURES = 100_000_000

logger = logging.getLogger(__name__)


def selections(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> list[tuple[str, Selection]]:
    """Both sets of candidates, by name."""
    others = {"dictionary": distractors, "all": target.keys}
    try:
        return [(name, select_words(source, target, split, others[name])) for name in others]
    except InputError:
        logger.info("This method takes no phrases, and so has nothing to rank.")
        return []


def compare_reducers(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """All by cosine; sparsification at the derived a = 2, smallest first."""
    for name, words in selections(source, target, split, distractors):
        step = -(-len(words.seeds) * (len(words.queries) + len(words.candidates)) // MOST_FEATURES)
        task = selected_task(source, target, words._replace(seeds=words.seeds[::step]))
        vectors = [side.astype(np.float32) for side in (task.queries, task.candidates)]
        progress = Progress("Comparing reducers", 1 + len(REDUCERS), "methods")
        for reducer in (None, *REDUCERS):
            outcome = judge(score_blocks(*vectors, reducer=reducer), task.answers)
            progress.advance()
            yield result(reducer or "raw", name, outcome, len(split.queries))
