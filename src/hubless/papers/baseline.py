"""What the glossary is compared with: the hub reducers, and skip-gram with a rotation and CSLS."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.linalg import orthogonal_procrustes

from hubless.corpus.store import TokenStore
from hubless.glossary.evaluation import Row, result
from hubless.glossary.splits import Pair, Split
from hubless.languages.tokens import END
from hubless.neighbors.arrays import unit_rows
from hubless.neighbors.search import REDUCERS, score_blocks, search
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.nouns import unit_stream
from hubless.papers.sparsification.projection import Selection, select_words, selected_task
from hubless.papers.sparsification.task import outcome_of
from hubless.progress import Progress
from hubless.vectors.word_stream import WordStream

TRAINING = {"sg": 1, "vector_size": 200, "window": 5, "negative": 10, "sample": 1e-4}
EPOCHS = 15
FEWEST_USES = 5
# The features have a column for each seed pair; past this size, they are evenly thinned.
MOST_FEATURES = 100_000_000


def selections(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> Iterator[tuple[str, Selection]]:
    """Both sets of candidates, by name; none if no seed or no test pair is of frequent nouns."""
    for name, others in {"dictionary": distractors, "all": target.keys}.items():
        words = select_words(source, target, split, others)
        if words.seeds and words.queries:
            yield name, words


def compare_reducers(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    """On the first paper's features, by cosine; sparsification at a = 2, smallest first."""
    for name, words in selections(source, target, split, distractors):
        step = -(-len(words.seeds) * (len(words.queries) + len(words.candidates)) // MOST_FEATURES)
        task = selected_task(source, target, words._replace(seeds=words.seeds[::step]))
        vectors = [side.astype(np.float32) for side in (task.queries, task.candidates)]
        progress = Progress("Comparing reducers", 1 + len(REDUCERS), "methods")
        for reducer in (None, *REDUCERS):
            outcome = outcome_of(score_blocks(*vectors, reducer=reducer), task.answers)
            progress.advance()
            yield result(reducer or "raw", name, outcome, len(split.queries))


def skipgram_nouns(
    store: TokenStore, *, compounds: str, min_count: int, seed: int
) -> ContextVectors:
    """The frequent nouns' vectors, trained on the first paper's tokens, and centred."""
    from hubless.vectors.skipgram_gensim import Word2Vec, fit  # gensim may be absent

    tokens, keys, nouns = unit_stream(store, compounds, min_count)
    counts = np.bincount(tokens)
    kept = (counts >= min(FEWEST_USES, min_count)) & (np.arange(len(counts)) != END)
    words = np.where(kept, kept.cumsum() - 1, -1)
    sentences = np.append(0, np.flatnonzero(tokens == END) + 1)
    stream = WordStream(tokens, sentences, words, counts[kept])
    model = Word2Vec(**TRAINING, min_count=1, seed=seed, workers=1)
    fit(model, stream, EPOCHS, Progress("Training skip-gram", EPOCHS * len(tokens), "tokens"))
    rows = [model.wv.key_to_index[word] for word in words[nouns].tolist()]
    vectors = unit_rows(model.wv.vectors[rows])
    return ContextVectors(keys, sparse.csr_array(unit_rows(vectors - vectors.mean(axis=0))))


def aligned(
    source: ContextVectors, target: ContextVectors, seeds: Sequence[Pair]
) -> tuple[np.ndarray, np.ndarray]:
    """Both sides, such that dot products rank each source's targets as CSLS does."""
    sources, targets = source.vectors.toarray(), target.vectors.toarray()
    left, right = source.rows(s for s, _ in seeds), target.rows(t for _, t in seeds)
    sources = sources @ orthogonal_procrustes(sources[left], targets[right])[0]
    crowding = search(targets, sources).scores.mean(axis=1)
    return np.insert(2 * sources, 0, -1, axis=1), np.insert(targets, 0, crowding, axis=1)


def evaluate_baseline(
    source: ContextVectors, target: ContextVectors, split: Split, distractors: Sequence[str]
) -> Iterator[Row]:
    for name, words in selections(source, target, split, distractors):
        sources, targets = aligned(source, target, words.seeds)
        vectors = sources[source.rows(words.queries)], targets[target.rows(words.candidates)]
        outcome = outcome_of(score_blocks(*vectors, metric="dot"), words.answers)
        yield result("skipgram", name, outcome, len(split.queries))
