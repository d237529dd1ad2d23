"""Terms of a corpus: mine the frequent words and phrases, and find where any term occurs."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.store import TOKENS_PER_CHUNK
from hubless.languages.tokens import CONTENT, NOUNS, PLAIN_NOUNS, Pos
from hubless.terms.finder import Finder
from hubless.terms.phrases import PhraseReader
from hubless.terms.spans import SpanNumbers, Spans, span_places, tally

# A phrase must stand whole, outside any longer one, for this share of min_count.
SHARE_WHOLE = 0.3
# Past about this many occurrences, more of them no longer change a term's vector.
OCCURRENCES_KEPT = 20_000


class FoundTerms(NamedTuple):
    keys: list[str]
    # Terms by the positions of their last tokens; each value is a length in tokens.
    occurrences: sparse.csr_array
    classes: np.ndarray  # terms by Pos: how often the last token has that class

    @property
    def counts(self) -> np.ndarray:
        return self.classes.sum(axis=1)

    @property
    def noun_counts(self) -> np.ndarray:
        return self.classes[:, NOUNS].sum(axis=1)


def mine_keys(spans: Spans, compounds: str, min_count: int, *, nouns_only: bool) -> dict[str, int]:
    """Words and noun phrases that may be terms, with how often each stands whole."""
    store = spans.store
    number, counts = SpanNumbers(spans), np.empty(0, np.int64)
    read = PhraseReader(store, compounds, nouns_only=nouns_only)
    for offset, tokens in store.chunks("Joining words"):
        starts, ends = read(tokens)
        counts = tally(counts, number(starts + offset, ends + offset))
    often = np.flatnonzero(counts >= min_count * SHARE_WHOLE)
    _, words, uses = store.words(store.is_any(PLAIN_NOUNS if nouns_only else CONTENT))
    frequent_words = dict.fromkeys(words[: (uses >= min_count).sum()], 0)
    return frequent_words | dict(zip(number.keys(often), counts[often].tolist(), strict=True))


def find_terms(
    spans: Spans, keys: Iterable[str], variants: Mapping[str, str] | None = None
) -> FoundTerms:
    """Where the keys occur. Each of `variants` is counted as the key that it stands for."""
    store, distinct = spans.store, sorted(dict.fromkeys(keys))  # quicker to sort than a set
    find, content = Finder(spans, distinct, variants or {}), store.is_any([*CONTENT, Pos.NUMBER])
    quota = max(100, int(OCCURRENCES_KEPT * min(1, TOKENS_PER_CHUNK / len(store.tokens))))
    classes = np.zeros(len(distinct) * len(Pos), np.int64)
    parts = []
    for _, tokens in store.chunks("Finding terms"):
        found = find(tokens)
        sizes = np.diff(found.indptr)
        rows = np.arange(len(distinct)).repeat(sizes)
        pos = store.pos[tokens[found.indices]]
        # A phrase is a noun as it is (vitamin A), unless it is all function words (か, も).
        odd = np.flatnonzero((found.data > 1) & ~np.isin(pos, NOUNS))
        content_before, ends = np.append(0, content[tokens].cumsum()), found.indices[odd] + 1
        pos[odd[content_before[ends] > content_before[ends - found.data[odd]]]] = Pos.NOUN
        classes += np.bincount(rows * len(Pos) + pos, minlength=len(classes))
        strides = np.ceil(sizes / quota).astype(int)
        found.data[np.arange(found.nnz) % strides[rows] > 0] = 0
        found.eliminate_zeros()
        parts.append(found)
    return FoundTerms(distinct, sparse.hstack(parts, format="csr"), classes.reshape(-1, len(Pos)))


def sample_occurrences(
    occurrences: sparse.csr_array, rows: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray]:
    """Some from all over the corpus: for each, which of `rows` owns it, and its start and end."""
    sizes = np.diff(occurrences.indptr)[rows].astype(np.int64)
    taken = sizes.clip(max=most)
    owners, turns = np.arange(len(rows)).repeat(taken), span_places(0 * taken, taken)[0]
    chosen = occurrences.indptr[rows[owners]] + turns * sizes[owners] // taken[owners]
    ends = occurrences.indices[chosen].astype(np.int64) + 1
    return owners, np.column_stack([ends - occurrences.data[chosen], ends])
