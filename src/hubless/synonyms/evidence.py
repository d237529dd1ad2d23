"""What the corpus says about which terms are synonyms, gathered before any pair is known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from scipy import sparse

from hubless.formats.tables import StrPath
from hubless.neighbors.arrays import unit_rows
from hubless.neighbors.search import search
from hubless.progress import Progress
from hubless.ranking.sets import set_rows
from hubless.ranking.shortlist import best_columns, merge_candidates, pair_dots
from hubless.synonyms.patterns import LINKS, count_links, first_sentences
from hubless.synonyms.spaces import context_space, piece_space
from hubless.synonyms.spelling import variant_keys
from hubless.terms.side import Side
from hubless.vectors.contexts import describe_contexts
from hubless.vectors.words import rows_by_key

BY_CONTEXT, BY_PIECES, BY_KEY, BY_LINK = 40, 40, 8, 4  # places on a shortlist
LARGEST_GROUP = 30  # the commonest terms that are offered for one key
SAME_SHAPE = 0.3  # keeps a word's own compounds from filling its shortlist
QUERIES_PER_SEARCH = 5_000
PAIRS_PER_BLOCK = 50_000


@dataclass(frozen=True)
class Evidence:
    """Every array has a row per term of the catalogue."""

    candidates: np.ndarray  # -1 marks an empty place
    nearest: np.ndarray  # the best cosines in `contexts`, best first
    contexts: np.ndarray
    pieces: np.ndarray
    skipgram: np.ndarray  # zeros for a term without a vector
    variants: dict[str, np.ndarray]
    links: dict[str, sparse.csr_array]
    sentences: sparse.csr_array
    views: dict[str, np.ndarray]

    def save(self, folder: StrPath) -> None:
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, rows in (arrays.pop("links") | {"sentences": arrays.pop("sentences")}).items():
            sparse.save_npz(folder / f"{name}.npz", rows, compressed=False)
        np.savez(folder / "variants.npz", **arrays.pop("variants"))
        np.savez(folder / "views.npz", **arrays.pop("views"))
        np.savez(folder / "arrays.npz", **arrays)

    @classmethod
    def load(cls, folder: StrPath) -> "Evidence":
        folder = Path(folder)
        return cls(
            **np.load(folder / "arrays.npz"),
            variants=dict(np.load(folder / "variants.npz")),
            views=dict(np.load(folder / "views.npz")),
            links={name: sparse.load_npz(folder / f"{name}.npz") for name in LINKS},
            sentences=sparse.load_npz(folder / "sentences.npz"),
        )


def gather_evidence(side: Side, words: Sequence[str], vectors: np.ndarray) -> Evidence:
    """Shortlist every term's candidates from its contexts, pieces, variants and glosses."""
    store, terms = side
    links = count_links(store, terms.occurrences)
    rows = vector_rows(side, words)
    skipgram = unit_rows(vectors[rows].astype(np.float32)) * (rows >= 0)[:, None]
    views = describe_contexts(store, terms.occurrences, terms.counts, 0).views
    contexts = context_space(views, skipgram)
    pieces = piece_space(terms, contexts)
    variants = variant_keys(terms)

    progress = Progress("Shortlisting synonyms", 2 * len(terms), "terms")
    compound = np.array([len(term) > 1 for term in terms.words])[:, None]
    shape = np.float32(SAME_SHAPE) * np.hstack([compound, ~compound])
    by_context = _nearest(np.hstack([contexts, shape / 2]), BY_CONTEXT, progress)
    candidates = merge_candidates(
        by_context,
        _nearest(np.hstack([unit_rows(contexts + pieces), shape]), BY_PIECES, progress),
        _likeliest(_shared_keys(variants.values()), contexts, BY_KEY),
        _likeliest(links["renamed"] + links["glossed"] + links["either"], contexts, BY_LINK),
    ).astype(np.int32)
    nearest = -np.sort(-pair_dots(contexts, contexts, by_context), axis=1)
    sentences = first_sentences(store, terms.occurrences)
    return Evidence(
        candidates, nearest, contexts, pieces, skipgram, variants, links, sentences, views
    )


def vector_rows(side: Side, words: Sequence[str]) -> np.ndarray:
    """Each term's place among the words of a vector file, or -1."""
    row = rows_by_key(side.store, words)
    return np.array([row.get(key, -1) for key in side.terms.keys])


def _nearest(space: np.ndarray, size: int, progress: Progress) -> np.ndarray:
    found = np.full((len(space), size), -1)
    for rows in np.array_split(np.arange(len(space)), -(-len(space) // QUERIES_PER_SEARCH)):
        best = search(space[rows], space, size, metric="dot", exclude=rows).indices
        found[rows, : best.shape[1]] = best
        progress.advance(len(rows))
    return found


def _shared_keys(variants: Iterable[np.ndarray]) -> sparse.csr_array:
    """Terms by the commonest terms that have one of their keys."""
    keys = np.column_stack([*variants]).tolist()
    members = set_rows([(kind, key) for kind, key in enumerate(own) if key >= 0] for own in keys)
    offered = sparse.csr_array(members.T)
    places = np.arange(offered.nnz) - offered.indptr[:-1].repeat(np.diff(offered.indptr))
    offered.data *= places < LARGEST_GROUP
    offered.eliminate_zeros()
    return members @ offered


def _likeliest(hints: sparse.csr_array, contexts: np.ndarray, size: int) -> np.ndarray:
    """Of each term's hinted partners, those with the most hints and the closest contexts."""
    entries = hints.tocoo()
    others = entries.row != entries.col
    rows, columns = entries.row[others], entries.col[others]
    scores = 0.1 * np.log(entries.data[others])
    for start in range(0, len(rows), PAIRS_PER_BLOCK):
        block = slice(start, start + PAIRS_PER_BLOCK)
        scores[block] += np.einsum("ij,ij->i", contexts[rows[block]], contexts[columns[block]])
    return best_columns(sparse.coo_array((scores, (rows, columns)), shape=hints.shape), size)
