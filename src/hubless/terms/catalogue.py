"""A corpus's terms with all that ranking needs to know of them, built once and stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.languages.tokens import CONTENT, Pos
from hubless.neighbors.arrays import unit_rows
from hubless.progress import Progress
from hubless.terms.mining import find_terms, mine_keys, spell, usual_form
from hubless.terms.spans import Spans
from hubless.vectors.svd import principal_components
from hubless.vectors.views import context_numbers, count_documents, ppmi_views

DIMENSIONS = 200
LEAST_NOUN_SHARE = 0.1  # below it, the noun uses of a word such as "become" are tagging errors
SPARSE_FIELDS = ("collocates", "occurrences")


@dataclass(frozen=True)
class Catalogue:
    """Every field but `language` has a row per term, most frequent first."""

    language: str
    keys: list[str]
    names: list[str]  # as the corpus usually spells them
    words: list[list[str]]  # the key of each token
    readings: list[list[str]]  # each token in katakana if that is known, else as it is written
    mined: np.ndarray  # False for a term that is here only because a word list names it
    whole: np.ndarray  # occurrences outside any longer phrase
    classes: np.ndarray  # occurrences by the Pos of the last token
    documents: np.ndarray  # how many hold it, per occurrence
    views: dict[str, np.ndarray]  # unit vectors
    collocates: sparse.csr_array  # terms by other terms: PPMI in the wide view
    occurrences: sparse.csr_array  # as in `Terms`

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def row(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def row_of_name(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    @cached_property
    def counts(self) -> np.ndarray:
        return self.classes.sum(axis=1)

    @cached_property
    def frequency(self) -> np.ndarray:
        """The log count from the median, so that built-in weights suit a corpus of any size."""
        return np.log(self.counts / np.median(self.counts))

    @cached_property
    def spread(self) -> np.ndarray:
        return np.log(self.documents)

    @cached_property
    def standing(self) -> np.ndarray:
        """The share of occurrences outside any longer phrase."""
        return self.whole / self.counts

    def share(self, classes: Sequence[Pos]) -> np.ndarray:
        return self.classes[:, classes].sum(axis=1) / self.counts

    def save(self, folder: StrPath) -> None:
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in SPARSE_FIELDS:
            sparse.save_npz(folder / f"{name}.npz", values.pop(name), compressed=False)
        np.savez(folder / "views.npz", **values.pop("views"))
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        np.savez(folder / "arrays.npz", allow_pickle=False, **arrays)
        write_json(folder / "terms.json", {k: v for k, v in values.items() if k not in arrays})

    @classmethod
    def load(cls, folder: StrPath) -> "Catalogue":
        folder = Path(folder)
        return cls(
            **read_json(folder / "terms.json"),
            **np.load(folder / "arrays.npz"),
            views=dict(np.load(folder / "views.npz")),
            **{name: sparse.load_npz(folder / f"{name}.npz") for name in SPARSE_FIELDS},
        )


def build_catalogue(
    store: TokenStore,
    listed: Iterable[str],
    *,
    compounds: str,
    min_count: int,
    nouns_only: bool,
    seed: int,
    with_collocates: bool = True,
) -> Catalogue:
    """Catalogue the terms that mining finds and the `listed` keys, if they are frequent enough."""
    spans, listed = Spans(store), set(listed)
    whole = mine_keys(spans, compounds, min_count, nouns_only=nouns_only)
    terms = find_terms(spans, listed.union(whole))
    uses = terms.noun_counts if nouns_only else terms.counts
    mined = np.array([key in whole for key in terms.keys])
    mined &= uses >= np.maximum(min_count, LEAST_NOUN_SHARE * terms.counts)
    kept = mined | np.array([key in listed for key in terms.keys]) & (terms.counts >= min_count)
    rows = np.flatnonzero(kept)[np.argsort(-terms.counts[kept], kind="stable")]
    terms = terms.select(rows)

    forms = [usual_form(store, terms.occurrences, row) for row in range(len(rows))]
    weights = np.log(terms.counts / min_count) + 1
    rng = np.random.default_rng(seed)
    views, progress = {}, Progress("Counting contexts", 4, "views")
    collocates = sparse.csr_array((len(rows), 0), dtype=np.float32)
    for name, view in ppmi_views(store, terms.occurrences):
        views[name] = unit_rows(principal_components(view, DIMENSIONS, weights, rng))
        if name == "wide" and with_collocates:
            collocates = _among_terms(view, context_numbers(store, CONTENT)[1], terms.keys)
        progress.advance()
    documents = np.diff(count_documents(store, terms.occurrences).indptr)
    return Catalogue(
        language=store.language,
        keys=terms.keys,
        names=[spell(store, form) for form in forms],
        words=[[store.keys[t] for t in form] for form in forms],
        readings=[[store.readings[t] or store.surfaces[t] for t in form] for form in forms],
        mined=mined[rows],
        whole=np.array([whole.get(key, 0) for key in terms.keys]),
        classes=terms.classes,
        documents=documents / np.diff(terms.occurrences.indptr),
        views=views,
        collocates=collocates,
        occurrences=terms.occurrences,
    )


def _among_terms(view: sparse.csr_array, contexts: list[str], keys: list[str]) -> sparse.csr_array:
    """A view with a column per term, without the contexts that are no terms or the term itself."""
    row_of_key = {key: row for row, key in enumerate(keys)}
    columns = np.array([*(row_of_key.get(key, -1) for key in contexts), -1], np.int32)[view.indices]
    own = np.arange(len(keys), dtype=np.int32).repeat(np.diff(view.indptr))
    values = view.data * ((columns >= 0) & (columns != own))
    kept = sparse.csr_array((values, columns.clip(0), view.indptr.copy()), shape=(len(keys),) * 2)
    kept.eliminate_zeros()
    return kept
