"""Several ways to see a term's contexts, each as PPMI."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import CONTENT, Pos
from hubless.vectors.cooccurrence import count_contexts, ppmi
from hubless.vectors.svd import unit_sparse_rows

SMOOTHING = 0.75
# Which words count as contexts, how many on each side, and whether their places are told apart.
WINDOWS = {
    "wide": (CONTENT, 10, False),
    "narrow": (CONTENT, 2, False),
    "grammar": (tuple(set(Pos) - {Pos.END}), 2, True),
}
FEWEST_USES = 3  # rarer words share one context
MOST_CONTEXTS = 12_000  # more take longer, and found no more translations or synonyms
MOST_DOCUMENTS = 200_000
LONGEST_DOCUMENT = 2_000  # tokens; longer ones, such as whole books, are cut
MOST_ENTRIES = 100_000_000  # of one view, at 8 bytes each
OCCURRENCES_PER_BLOCK = 2_000_000


def context_numbers(store: TokenStore, classes: Iterable[Pos]) -> tuple[np.ndarray, list[str]]:
    """Each type's context (-1 outside the classes), and the keys of the unshared contexts."""
    wanted = store.is_any(classes)
    word_of_type, keys, counts = store.words(wanted)
    kept = min(MOST_CONTEXTS, int((counts >= FEWEST_USES).sum()))
    return np.where(wanted, word_of_type.clip(max=kept), -1), keys[:kept]


def count_documents(store: TokenStore, occurrences: sparse.csr_array) -> sparse.csr_array:
    starts, sizes = store.documents[:-1], np.diff(store.documents)
    first_piece = np.append(0, np.cumsum(-(-sizes // LONGEST_DOCUMENT)))
    # Past the limit, pieces share columns, which blurs them a little and bounds the memory.
    columns = min(int(first_piece[-1]), MOST_DOCUMENTS)
    parts = []
    for block in _row_blocks(occurrences):
        document = starts.searchsorted(block.indices, "right") - 1
        piece = first_piece[document] + (block.indices - starts[document]) // LONGEST_DOCUMENT
        counts = sparse.csr_array(
            (np.ones(len(piece), np.float32), (piece % columns).astype("i"), block.indptr.copy()),
            shape=(block.shape[0], columns),
        )
        counts.sum_duplicates()
        parts.append(counts)
    return sparse.vstack(parts, format="csr")


def ppmi_view(store: TokenStore, occurrences: sparse.csr_array, name: str) -> sparse.csr_array:
    """Rows of unit length, for the view `documents` or one of `WINDOWS`."""
    count, window = partial(count_documents, store), 1
    if name != "documents":
        classes, window, by_place = WINDOWS[name]
        contexts = context_numbers(store, classes)[0]
        count = partial(count_contexts, store.tokens, contexts, window=window, positional=by_place)
    if occurrences.nnz * 2 * window <= MOST_ENTRIES:
        return unit_sparse_rows(ppmi(count(occurrences), SMOOTHING))
    return unit_sparse_rows(_bounded_ppmi(count, occurrences))


def _row_blocks(occurrences: sparse.csr_array) -> Iterator[sparse.csr_array]:
    marks = np.arange(OCCURRENCES_PER_BLOCK, occurrences.nnz, OCCURRENCES_PER_BLOCK)
    for start, end in pairwise([0, *occurrences.indptr.searchsorted(marks), occurrences.shape[0]]):
        yield occurrences[start:end]


def _bounded_ppmi(
    count: Callable[[sparse.csr_array], sparse.csr_array], occurrences: sparse.csr_array
) -> sparse.csr_array:
    """PPMI with at most MOST_ENTRIES: past them, the longest rows keep their surest contexts."""
    totals, sizes = np.zeros(1), []
    for counts in map(count, _row_blocks(occurrences)):
        totals = totals + np.bincount(counts.indices, counts.data, counts.shape[1])
        sizes.append(np.diff(counts.indptr))
    longest = _fair_share(np.concatenate(sizes), MOST_ENTRIES)
    parts = []
    for counts in map(count, _row_blocks(occurrences)):
        parts.append(_surest(ppmi(counts.copy(), SMOOTHING, totals), counts, longest))
    return sparse.vstack(parts, format="csr")


def _surest(weights: sparse.csr_array, counts: sparse.csr_array, size: int) -> sparse.csr_array:
    """In each row, the `size` weights that are highest when multiplied by their counts."""
    kept = weights.multiply(counts)
    for start, end in pairwise(kept.indptr.tolist()):
        if end - start > size:
            kept.data[start + kept.data[start:end].argpartition(-size)[:-size]] = 0
    kept.data = np.sign(kept.data)
    return weights.multiply(kept).copy()  # a copy gives back the room of what was dropped


def _fair_share(sizes: np.ndarray, total: int) -> int:
    """The highest limit on each size that keeps their sum within the total."""
    limits = range(int(sizes.max()) + 1)
    return max(1, bisect_right(limits, total, key=lambda n: np.minimum(sizes, n).sum()) - 1)
