"""Translations are used alike: in one space for both languages, learnt by regularised CCA."""

from copy import copy
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.evidence import Evidence, Features
from hubless.evidence.pieces import piece_vectors
from hubless.languages.tokens import CONTENT
from hubless.neighbors.arrays import unit_rows
from hubless.neighbors.search import search
from hubless.ranking.shortlist import gap_to_best, pair_dots, sparse_pair_dots
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import main_axes, principal_components, unit_sparse_rows
from hubless.vectors.views import context_numbers, ppmi_view

VIEW_WEIGHTS = {"wide": 1.0, "narrow": 0.8, "grammar": 1.3, "documents": 0.7}
VIEW_DIMENSIONS, SVD_PASSES = 200, 4
PIECE_WEIGHT = 0.3  # of what the terms with the same kanji or stems add to a term's own contexts
RIDGE = 4.0
DIMENSIONS = 140
PROPOSED = 30
DESCRIBED = 40_000  # the commonest terms of each side
SEARCHED = 25_000  # the commonest targets; the contexts of rarer ones say too little to find them
HUB_SAMPLE, HUB_NEIGHBOURS = 4_000, 3
FREQUENCY_PULL = 0.01  # towards targets that are about as frequent as the source
FEWEST_ANCHORS = 20
ALIKE = 0.05  # a margin over the target's usual neighbours that is worth telling the reviewer about


class Surroundings(NamedTuple):
    """One side's commonest terms, which alone have contexts."""

    vectors: np.ndarray
    collocates: sparse.csr_array  # terms by other terms: PPMI in the wide view
    frequency: np.ndarray


def describe_surroundings(store: TokenStore, terms: Catalogue, seed: int) -> Surroundings:
    occurrences, counts = terms.occurrences[:DESCRIBED], terms.counts[:DESCRIBED]
    weights, rng = np.log(counts / counts.min()) + 1, np.random.default_rng(seed)
    views = []
    for name, weight in VIEW_WEIGHTS.items():
        view = ppmi_view(store, occurrences, name)
        reduced = principal_components(view, VIEW_DIMENSIONS, weights, rng, SVD_PASSES)
        views.append(unit_rows(reduced) * weight**0.5)
        if name == "wide":
            collocates = _among_terms(view, context_numbers(store, CONTENT)[1], terms)
    vectors = unit_rows(np.hstack(views))
    vectors += PIECE_WEIGHT * piece_vectors(terms, vectors)
    return Surroundings(unit_rows(vectors), collocates, np.log(counts, dtype=np.float32))


def _among_terms(view: sparse.csr_array, contexts: list[str], terms: Catalogue) -> sparse.csr_array:
    """A view with a column for each described term, without a term's own column."""
    size, found = view.shape[0], view.tocoo()
    columns = np.array([*(terms.row.get(key, size) for key in contexts), size])[found.col]
    kept = (columns < size) & (columns != found.row)
    places = found.row[kept], columns[kept].astype(np.int32)
    return sparse.csr_array((found.data[kept], places), shape=(size, size))


class Context(Evidence):
    def __init__(
        self,
        source: Surroundings,
        target: Surroundings,
        anchors: sparse.csr_array,
        allowed: np.ndarray,
    ) -> None:
        """`anchors` weighs the pairs that are known or believed; `allowed` targets are proposed."""
        self.source, self.target, self.anchors = source, target, anchors
        pairs = anchors.tocoo()
        scale = np.sqrt(pairs.data)[:, None]
        self.to_shared, to_shared = _shared_axes(
            source.vectors[pairs.row] * scale, target.vectors[pairs.col] * scale
        )
        self.targets = unit_rows(target.vectors @ to_shared)
        sample = _sample(len(source.vectors))
        nearest = search(self.targets, self._sources(sample), HUB_NEIGHBOURS, metric="dot")
        self.hubness = nearest.scores.mean(axis=1)
        self.target_sample = self.targets[_sample(len(self.targets))]
        self.allowed = allowed
        anchored = sparse.diags_array(anchors.sum(axis=0).clip(max=1))
        self.collocates = unit_sparse_rows(sparse.csr_array(target.collocates @ anchored))
        self.usual_collocates = self.collocates @ self._translated_collocates(sample).mean(axis=0)
        # How often the target corpus uses a word, against its translation in the source corpus.
        ratios = target.frequency[pairs.col] - source.frequency[pairs.row]
        self.frequency_shift = np.float32(np.average(ratios, weights=pairs.data))

    def among(self, allowed: np.ndarray) -> "Context":
        other = copy(self)
        other.allowed = allowed
        return other

    def propose(self, queries: np.ndarray) -> np.ndarray:
        """The nearest by CSLS less a squared gap in frequency, both written as one dot product."""
        proposed, common = np.full((len(queries), PROPOSED), -1), queries < len(self.source.vectors)
        searched = np.flatnonzero(self.allowed[: len(self.targets)])[:SEARCHED]
        if common.any() and len(searched):
            own = self.source.frequency[queries[common]] + self.frequency_shift
            other = self.target.frequency[searched]
            offset = -self.hubness[searched] / 2 - FREQUENCY_PULL * other**2
            left = self._sources(queries[common]), 2 * FREQUENCY_PULL * own, np.ones_like(own)
            right = self.targets[searched], other, offset
            found = search(np.column_stack(left), np.column_stack(right), PROPOSED, metric="dot")
            proposed[common, : found.indices.shape[1]] = searched[found.indices]
        return proposed

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        described = (queries[:, None] < len(self.source.vectors)) & (candidates < len(self.targets))
        queries = queries.clip(max=len(self.source.vectors) - 1)
        candidates = np.where(described, candidates, -1)
        sources = self._sources(queries)
        cosine = pair_dots(sources, self.targets, candidates)
        crowding = search(sources, self.target_sample, HUB_NEIGHBOURS, metric="dot").scores
        margin = np.where(candidates >= 0, cosine - self.hubness[candidates] / 2, -1)
        own = self.source.frequency[queries, None] + self.frequency_shift
        collocates = self._translated_collocates(queries)
        features = {
            "has context": 1,
            "context, anchors": np.log(self.anchors.sum()),
            "context": cosine,
            "context, gap to best": gap_to_best(margin),
            "context, target's hubness": self.hubness[candidates],
            "context, source's hubness": crowding.mean(axis=1, keepdims=True),
            "collocates": sparse_pair_dots(collocates, self.collocates, candidates),
            "collocates, target's usual": self.usual_collocates[candidates],
            "gap in frequency": (own - self.target.frequency[candidates]) ** 2,
        }
        return {name: values * described for name, values in features.items()}

    def reasons(self, features: Features) -> Features:
        margin = features["context"] - features["context, target's hubness"]
        return {"used in similar contexts": margin > ALIKE}

    def _sources(self, rows: np.ndarray) -> np.ndarray:
        return unit_rows(self.source.vectors[rows] @ self.to_shared)

    def _translated_collocates(self, rows: np.ndarray) -> sparse.csr_array:
        return unit_sparse_rows(sparse.csr_array(self.source.collocates[rows] @ self.anchors))


def _sample(terms: int) -> np.ndarray:
    """Rows spread evenly over the commonest terms."""
    common = min(SEARCHED, terms)
    return np.arange(0, common, -(-common // HUB_SAMPLE))


def _shared_axes(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each side's projection on the axes along which the paired rows agree most."""
    to_left, to_right = _whitening(left), _whitening(right)
    agreement = to_left.T @ (left.T @ right) @ to_right
    axes = main_axes(agreement, DIMENSIONS)
    correlations = np.linalg.norm(agreement @ axes, axis=0)
    return to_left @ (agreement @ axes), to_right @ (axes * correlations)


def _whitening(rows: np.ndarray) -> np.ndarray:
    ridge = RIDGE * np.eye(rows.shape[1], dtype=rows.dtype)
    return np.linalg.inv(np.linalg.cholesky(rows.T @ rows + ridge)).T
