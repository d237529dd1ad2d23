"""The usual recipe: skip-gram for each language, a Procrustes rotation, and CSLS."""

from collections.abc import Iterator, Sequence

import numpy as np
from gensim.models import Word2Vec
from scipy import sparse
from scipy.linalg import orthogonal_procrustes

from hubless.corpus.store import TokenStore
from hubless.glossary.evaluation import Row, result
from hubless.glossary.splits import Pair, Split
from hubless.languages.tokens import END
from hubless.neighbors.arrays import unit_rows
from hubless.neighbors.search import score_blocks, search
from hubless.papers.comparison import selections
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.nouns import unit_stream
from hubless.papers.sparsification.task import judge
from hubless.progress import Progress
from hubless.vectors.skipgram_gensim import fit
from hubless.vectors.word_stream import WordStream

TRAINING = {"sg": 1, "vector_size": 200, "window": 5, "negative": 10, "sample": 1e-4}
EPOCHS = 15
FEWEST_USES = 5


def skipgram_nouns(
    store: TokenStore, *, compounds: str, min_count: int, seed: int
) -> ContextVectors:
    """The frequent nouns' vectors, trained on the first paper's tokens, and centred."""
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
    selected = dict(selections(source, target, split, distractors))
    if not selected:
        return
    sources, targets = aligned(source, target, selected["all"].seeds)  # both have the same seeds
    for name, words in selected.items():
        vectors = sources[source.rows(words.queries)], targets[target.rows(words.candidates)]
        outcome = judge(score_blocks(*vectors, metric="dot"), words.answers)
        yield result("skipgram", name, outcome, len(split.queries))
