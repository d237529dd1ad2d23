"""The first paper's methods and the later hub reducers, on the paper's features."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np

from hubless.errors import InputError
from hubless.lexicon.contexts import ContextVectors
from hubless.lexicon.evaluation import Row, result
from hubless.lexicon.projection import paper_task
from hubless.lexicon.splits import Split
from hubless.lexicon.task import judge
from hubless.neighbors.search import REDUCERS, score_blocks

logger = logging.getLogger(__name__)


def compare_reducers(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """All by cosine; sparsification at the derived a = 2, smallest first."""
    queries = len({source for source, _ in split.test})
    for name, others in {"dictionary": distractors, "all": target.keys}.items():
        try:
            task = paper_task(source, target, split, others)
        except InputError:
            logger.info("The paper's methods take no phrases, and so have nothing to rank.")
            return
        vectors = [side.astype(np.float32) for side in (task.queries, task.candidates)]
        for reducer in (None, *REDUCERS):
            outcome = judge(score_blocks(*vectors, reducer=reducer), task.answers)
            yield result(reducer or "raw", name, outcome, queries)
