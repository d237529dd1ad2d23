"""The words of a token store that get skip-gram vectors."""

import logging
from collections.abc import Sequence

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import Pos
from hubless.vectors.word_stream import WordStream

# The second paper's limits, and about the size of its corpus.
PAPER_TOKENS, PAPER_MIN_COUNT, PAPER_MAX_COUNT = 416e6, 100, 300_000

logger = logging.getLogger(__name__)


def default_min_count(store: TokenStore) -> int:
    """The paper's limit at its size, and 10 at a twentieth of it."""
    scaled = PAPER_MIN_COUNT * (len(store.tokens) / PAPER_TOKENS) ** 0.77
    return min(PAPER_MIN_COUNT, max(5, round(scaled)))


def default_max_count(store: TokenStore) -> int:
    """The paper's share of the corpus; in a small one that would take ordinary words too."""
    return max(2_000, round(PAPER_MAX_COUNT * len(store.tokens) / PAPER_TOKENS))


def word_stream(
    store: TokenStore, min_count: int | None, max_count: int | None
) -> tuple[list[str], WordStream]:
    """The base forms within the limits, each in its commonest spelling, and the corpus as them."""
    least = min_count or default_min_count(store)
    most = max_count or max(default_max_count(store), 100 * least)
    word_of_type, _, counts = store.words(store.pos != Pos.END)
    first, last = (counts >= most).sum(), (counts >= least).sum()
    logger.info(f"{last - first:,} words occur from {least:,} to {most - 1:,} times.")
    kept = (word_of_type >= first) & (word_of_type < last)
    word_of_type = np.where(kept, word_of_type - first, -1).astype(np.int32)
    types = np.flatnonzero(kept)[np.argsort(store.counts[kept], kind="stable")]
    spelling = dict(zip(word_of_type[types].tolist(), types.tolist(), strict=True))
    words = [store.bases[spelling[word]] for word in range(last - first)]
    return words, WordStream(store.tokens, store.sentences, word_of_type, counts[first:last])


def rows_by_key(store: TokenStore, words: Sequence[str]) -> dict[str, int]:
    """Each key's row in a vector file. A word that is itself a key comes before its forms."""
    loose = {store.key(word): row for row, word in reversed([*enumerate(words)])}
    return loose | {word: row for row, word in enumerate(words) if word in loose}
