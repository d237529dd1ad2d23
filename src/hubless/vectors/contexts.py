"""The contexts of a corpus's terms as dense vectors, built once and stored."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath
from hubless.languages.tokens import CONTENT
from hubless.neighbors.arrays import unit_rows
from hubless.progress import Progress
from hubless.vectors.svd import principal_components
from hubless.vectors.views import context_numbers, ppmi_views

DIMENSIONS = 200


class Contexts(NamedTuple):
    views: dict[str, np.ndarray]  # unit vectors
    collocates: sparse.csr_array  # terms by other terms: PPMI in the wide view

    def save(self, folder: StrPath) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        np.savez(Path(folder, "views.npz"), allow_pickle=False, **self.views)
        sparse.save_npz(Path(folder, "collocates.npz"), self.collocates, compressed=False)

    @classmethod
    def load(cls, folder: StrPath) -> "Contexts":
        views = dict(np.load(Path(folder, "views.npz")))
        return cls(views, sparse.load_npz(Path(folder, "collocates.npz")))


def describe_contexts(
    store: TokenStore,
    occurrences: sparse.csr_array,
    counts: np.ndarray,
    seed: int,
    keys: list[str] | None = None,
) -> Contexts:
    """With the terms' `keys`, their collocates are kept too."""
    weights, rng = np.log(counts / counts.min()) + 1, np.random.default_rng(seed)
    views, progress = {}, Progress("Counting contexts", 4, "views")
    collocates = sparse.csr_array((len(counts), 0), dtype=np.float32)
    for name, view in ppmi_views(store, occurrences):
        views[name] = unit_rows(principal_components(view, DIMENSIONS, weights, rng))
        if name == "wide" and keys:
            collocates = _among_terms(view, context_numbers(store, CONTENT)[1], keys)
        progress.advance()
    return Contexts(views, collocates)


def _among_terms(view: sparse.csr_array, contexts: list[str], keys: list[str]) -> sparse.csr_array:
    """A view with a column per term, without the contexts that are no terms or the term itself."""
    row_of_key = {key: row for row, key in enumerate(keys)}
    columns = np.array([*(row_of_key.get(key, -1) for key in contexts), -1], np.int32)[view.indices]
    own = np.arange(len(keys), dtype=np.int32).repeat(np.diff(view.indptr))
    values = view.data * ((columns >= 0) & (columns != own))
    kept = sparse.csr_array((values, columns.clip(0), view.indptr.copy()), shape=(len(keys),) * 2)
    kept.eliminate_zeros()
    return kept
