"""Which paragraphs of two documents translate each other, if the documents do at all."""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from hubless.ranking.sets import best_overlaps
from hubless.ranking.shortlist import sparse_pair_dots

REACH = 20  # paragraphs on each side of the expected place
STRAY_PARAGRAPHS = 5  # imagined among them, which share no cue
LANDMARKS, LANDMARK_HOLDERS = 2, 30
# The gain of pairing two paragraphs, roughly in log odds. These are set by hand.
CUE_WEIGHT, PAIRING_COST, RUN_BONUS = 12.0, 2.5, 2.0
LENGTH_VARIANCE, SHORT_VARIANCE = 0.04, 1.0  # of the log ratio; the second is divided by the length
WORST_LENGTH = -5.0
# Translated documents gain more than a multiple of what they gain with one read backwards: by so
# much a paragraph, and so much in all. A short one borrows some paragraphs from all the others.
CHANCE_FACTOR, LEAST_MARGIN, SURE_MARGIN = 1.5, 0.25, 3.0
BORROWED, MOST_BORROWED = 6, 4.5


class Paragraphs(NamedTuple):
    """The paragraphs of one side's documents, which stand in the order of their partners."""

    cues: sparse.csr_array  # weighted words, in columns that both sides share
    lengths: np.ndarray  # log tokens, without what the languages differ by
    documents: np.ndarray  # each paragraph's pair of documents


def pair_paragraphs(source: Paragraphs, target: Paragraphs) -> np.ndarray:
    """Rows of (source, target) paragraphs, from the documents whose text bears the pairing out."""
    backwards = np.lexsort((-np.arange(len(target.documents)), target.documents))
    pairs, gains = _align(source, target)
    _, chance_gains = _align(source, Paragraphs(*(field[backwards] for field in target)))
    sizes = np.minimum(np.bincount(source.documents), np.bincount(target.documents))
    margins = gains - CHANCE_FACTOR * chance_gains - LEAST_MARGIN * sizes
    translated = margins + min(MOST_BORROWED, BORROWED * margins.sum() / sizes.sum()) > SURE_MARGIN
    return pairs[translated[source.documents[pairs[:, 0]]]]


def _align(source: Paragraphs, target: Paragraphs) -> tuple[np.ndarray, np.ndarray]:
    """The best chain of pairs in order, and each document's gain from it."""
    band = _band(source, target)
    cosines = sparse_pair_dots(source.cues, target.cues, band)
    compared = (band >= 0).sum(axis=1, keepdims=True)
    usual = cosines.sum(axis=1, keepdims=True) / (compared + STRAY_PARAGRAPHS)
    variance = LENGTH_VARIANCE + SHORT_VARIANCE / np.exp(source.lengths[:, None])
    misfit = (source.lengths[:, None] - target.lengths[band]) ** 2 / variance
    by_length = (-(np.log(variance) + misfit) / 2).clip(WORST_LENGTH)
    worth = CUE_WEIGHT * (cosines - usual) + by_length - PAIRING_COST
    pairs, gains = best_chain(band, worth, RUN_BONUS)
    return pairs, np.bincount(source.documents[pairs[:, 0]], gains, source.documents[-1] + 1)


def _band(source: Paragraphs, target: Paragraphs) -> np.ndarray:
    """Each source paragraph's possible partners: those near a line through the landmarks."""
    found = best_overlaps(*_by_document(source, target), LANDMARKS, LANDMARK_HOLDERS)
    landmarks, _ = best_chain(found, sparse_pair_dots(source.cues, target.cues, found) ** 2, 0.0)
    numbers = np.arange(source.documents[-1] + 2)
    edges = np.column_stack([side.documents.searchsorted(numbers) for side in (source, target)])
    points = np.sort(np.vstack([landmarks, edges - 0.5]), axis=0)
    expected = np.interp(np.arange(len(found)), *points.T).round().astype(np.int32)
    band = expected[:, None] + np.arange(-REACH, REACH + 1, dtype=np.int32)
    own = edges[source.documents, 1:], edges[source.documents + 1, 1:]
    return np.where((band >= own[0]) & (band < own[1]), band, -1)


def _by_document(
    source: Paragraphs, target: Paragraphs
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The cues with columns of their own for each pair of documents."""
    cues = sparse.vstack([source.cues, target.cues], format="csr")
    documents = np.append(source.documents, target.documents).repeat(np.diff(cues.indptr))
    distinct, columns = np.unique(documents * cues.shape[1] + cues.indices, return_inverse=True)
    rows = sparse.csr_array((cues.data, columns, cues.indptr), (cues.shape[0], len(distinct) + 1))
    return rows[: len(source.documents)], rows[len(source.documents) :]


def best_chain(
    partners: np.ndarray, gains: np.ndarray, bonus: float
) -> tuple[np.ndarray, np.ndarray]:
    """The rising pairs of (row, partner) with the highest gain, and what each adds to it."""
    rows, places = np.nonzero((partners >= 0) & (gains > -2 * bonus))
    order = np.lexsort((-partners[rows, places], rows))
    rows, places = rows[order], places[order]
    pairs = np.column_stack([rows, partners[rows, places]])
    chosen, totals = _rising_chain(pairs, gains[rows, places].astype(np.float32), bonus)
    return pairs[chosen], np.diff(totals[chosen], prepend=0)


@njit(cache=True, nogil=True)
def _rising_chain(
    pairs: np.ndarray, gains: np.ndarray, bonus: float
) -> tuple[np.ndarray, np.ndarray]:
    """Gaps are free, and a pair that directly follows another gets the bonus.

    Pairs come by row, and within one by falling partner. A Fenwick tree over the partners holds
    the pair that ends the best chain so far. Pair -1 stands for the empty chain.
    """
    width = pairs[:, 1].max() + 2 if len(pairs) else 0
    totals, previous = np.zeros(len(pairs) + 1), np.full(len(pairs), -1)
    tree, latest = np.full(width, -1), np.full(width, -1)
    for number, (row, partner) in enumerate(pairs):
        best, node = -1, partner
        while node > 0:
            if totals[tree[node]] > totals[best]:
                best = tree[node]
            node -= node & -node
        total, diagonal = totals[best], latest[partner - 1]
        if diagonal >= 0 and pairs[diagonal, 0] == row - 1 and totals[diagonal] + bonus > total:
            best, total = diagonal, totals[diagonal] + bonus
        totals[number], previous[number], latest[partner] = total + gains[number], best, number
        node = partner + 1
        while node < width:
            if totals[number] > totals[tree[node]]:
                tree[node] = number
            node += node & -node
    chosen, last = np.zeros(len(pairs), np.bool_), totals.argmax()
    while 0 <= last < len(pairs):
        chosen[last], last = True, previous[last]
    return chosen, totals[:-1]
