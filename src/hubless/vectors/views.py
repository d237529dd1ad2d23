"""Several ways to see a term's contexts, each as PPMI."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.corpus.tokens import CONTENT, Pos
from hubless.vectors.cooccurrence import count_contexts, ppmi
from hubless.vectors.svd import unit_sparse_rows

SMOOTHING = 0.75
FEWEST_USES = 3  # rarer words share one context
MOST_CONTEXTS = 50_000
LONGEST_DOCUMENT = 2_000  # tokens; longer ones, such as whole books, are cut


def context_numbers(store: TokenStore, classes: Iterable[Pos]) -> tuple[np.ndarray, list[str]]:
    """Each type's context (-1 outside the classes), and the keys of the unshared contexts."""
    wanted = store.is_any(classes)
    word_of_type, keys, counts = store.words(wanted)
    kept = min(MOST_CONTEXTS, int((counts >= FEWEST_USES).sum()))
    return np.where(wanted, word_of_type.clip(max=kept), -1), keys[:kept]


def count_documents(store: TokenStore, occurrences: sparse.csr_array) -> sparse.csr_array:
    starts, sizes = store.documents[:-1], np.diff(store.documents)
    first_piece = np.append(0, np.cumsum(-(-sizes // LONGEST_DOCUMENT)))
    document = starts.searchsorted(occurrences.indices, "right") - 1
    piece = first_piece[document] + (occurrences.indices - starts[document]) // LONGEST_DOCUMENT
    # Past the limit, pieces share columns, which blurs them a little and bounds the memory.
    columns = min(int(first_piece[-1]), 4 * MOST_CONTEXTS)
    counts = sparse.csr_array(
        (np.ones(len(piece), np.float32), (piece % columns).astype("i"), occurrences.indptr.copy()),
        shape=(occurrences.shape[0], columns),
    )
    counts.sum_duplicates()
    return counts


def ppmi_views(
    store: TokenStore, occurrences: sparse.csr_array
) -> Iterator[tuple[str, sparse.csr_array]]:
    """Each view's name and rows of unit length, one view at a time."""
    content, _ = context_numbers(store, CONTENT)
    everything, _ = context_numbers(store, set(Pos) - {Pos.END})
    counters = {
        "wide": lambda: count_contexts(store.tokens, content, occurrences, 10),
        "narrow": lambda: count_contexts(store.tokens, content, occurrences, 2),
        "grammar": lambda: count_contexts(
            store.tokens, everything, occurrences, 2, positional=True
        ),
        "documents": lambda: count_documents(store, occurrences),
    }
    for name, count in counters.items():
        yield name, unit_sparse_rows(ppmi(count(), SMOOTHING))
