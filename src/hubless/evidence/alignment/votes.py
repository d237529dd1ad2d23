"""What each source term is linked to: every occurrence votes for spans of the other side."""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from hubless.evidence.alignment.text import Text, span_around
from hubless.evidence.alignment.words import CERTAIN, Links
from hubless.languages.tokens import Pos
from hubless.ranking.shortlist import distinct_pairs
from hubless.terms.spans import SpanNumbers, Spans

MOST_VOTERS = 120  # occurrences of a term
LONGEST_SPAN = 12  # tokens
JOINERS = [*"・-‐'’/&"]  # the symbols that a span may hold
VOTES = 3  # spans that one occurrence votes for
SPANS_KEPT = 8  # for a term
LEAST_VOTE, LEAST_SHARE = 0.03, 0.01
DOUBT = 0.03  # no word is surer than this to lie inside or outside a span
HOPELESS = DOUBT**1.5  # odds from which a span is not made longer
# What a span's odds are multiplied by: for a token inside it that is no content word, and for an
# edge that cuts a run of content words.
GAP_ODDS, CUT_ODDS = 0.4, 0.3
# Each span's share of the votes, and then means over its votes.
TALLIES = ("share", "source linked", "target linked", "source whole", "target whole", "alone")


class Votes(NamedTuple):
    keys: list[str]  # of the target's spans
    spans: np.ndarray  # terms by places: a span's number, or -1
    tallies: np.ndarray  # terms by places by `TALLIES`


def vote(source: Text, target: Text, occurrences: sparse.csr_array, links: Links) -> Votes:
    terms, voters = _voters(source, occurrences, links)
    joins = np.isin(target.store.surfaces, JOINERS) | (target.store.pos > Pos.SYMBOL)
    text = source.positions, target.positions, target.store.tokens
    places, ballots = _vote(voters, links, *text, GAP_ODDS * joins)
    cast = np.nonzero(ballots[..., 0] >= LEAST_VOTE)
    number = SpanNumbers(Spans(target.store))

    # Add up the ballots for each term and span.
    rows, spans, pair = distinct_pairs(terms[cast[0]], number(*places[cast].T))
    weights, *measures = ballots[cast].T
    totals = np.bincount(pair, weights)
    means = (np.bincount(pair, weights * measure) / totals for measure in measures)
    tallies = np.column_stack([totals / np.bincount(terms)[rows], *means])

    order = np.lexsort((-totals, rows))
    ranks = np.arange(len(order)) - rows.searchsorted(rows)
    kept = (ranks < SPANS_KEPT) & (tallies[order, 0] >= LEAST_SHARE)
    distinct, numbers = np.unique(spans[order[kept]], return_inverse=True)
    shape, cells = (occurrences.shape[0], SPANS_KEPT), (rows[kept], ranks[kept])
    chosen, chosen_tallies = np.full(shape, -1), np.zeros((*shape, len(TALLIES)), np.float32)
    chosen[cells], chosen_tallies[cells] = numbers, tallies[order[kept]]
    return Votes(number.keys(distinct), chosen, chosen_tallies)


def _voters(
    source: Text, occurrences: sparse.csr_array, links: Links
) -> tuple[np.ndarray, np.ndarray]:
    """The terms of some translated occurrences, and their (segment, start, end) in words."""
    found = occurrences.tocoo()
    starts, ends = source.within(found.col + 1 - found.data), source.within(found.col + 1)
    segments = span_around(links.spans[:, :2], starts, ends)
    kept = np.flatnonzero(segments >= 0)
    strides = -(-np.bincount(found.row[kept]) // MOST_VOTERS)
    kept = kept[np.arange(len(kept)) % strides[found.row[kept]] == 0]
    return found.row[kept], np.column_stack([segments, starts, ends])[kept]


@njit(cache=True, nogil=True)
def _vote(
    voters: np.ndarray,
    links: Links,
    source_positions: np.ndarray,
    positions: np.ndarray,
    tokens: np.ndarray,
    gap_odds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each voter's best spans, in tokens, with their chances and the other tallies."""
    spans = np.zeros((len(voters), VOTES, 2), np.int64)
    tallies = np.zeros((len(voters), VOTES, len(TALLIES)), np.float32)
    for voter, (segment, start, end) in enumerate(voters):
        first, last, other_first, other_last = links.spans[segment]
        cells = links.chances[links.first_cells[segment] : links.first_cells[segment + 1]]
        own = cells.reshape(last - first, other_last - other_first, 2)[start - first : end - first]
        inside = _inside(own)
        places = positions[other_first:other_last]
        best, chances = _best_spans(inside, places, tokens, gap_odds)
        for rank, (left, right) in enumerate(best):
            if chances[rank] < LEAST_VOTE:
                break
            spans[voter, rank] = places[left], places[right - 1] + 1
            least_linked = min([own[word, left:right].sum() for word in range(len(own))])
            tallies[voter, rank] = (
                chances[rank],
                min(1.0, least_linked / (2 * CERTAIN)),
                inside[left:right].min(),
                1.0 - (_cuts(source_positions, start, end) > 0),
                1.0 - (_cuts(places, left, right) > 0),
                1.0 * (last - first - len(own) <= 1 and len(places) - (right - left) <= 1),
            )
    return spans, tallies


@njit(cache=True, nogil=True)
def _inside(own: np.ndarray) -> np.ndarray:
    """For each target word, the chance that it translates a word of the term."""
    inside = np.zeros(own.shape[1])
    for place in range(len(inside)):
        forth = back = 0
        for word in range(len(own)):
            forth += own[word, place, 0]
            back += own[word, place, 1]
        chance = (2 * forth + min(back, CERTAIN)) / (3 * CERTAIN)
        inside[place] = min(max(chance, DOUBT), 1 - DOUBT)
    return inside


@njit(cache=True, nogil=True)
def _best_spans(
    inside: np.ndarray, places: np.ndarray, tokens: np.ndarray, gap_odds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A span's odds are the product of its words' odds; those of "no span" are 1."""
    best, odds, total = np.zeros((VOTES, 2), np.int64), np.zeros(VOTES), 1.0
    for left in range(len(inside)):
        product = 1.0
        for right in range(left + 1, len(inside) + 1):
            product *= inside[right - 1] / (1 - inside[right - 1])
            if right > left + 1:
                for token in tokens[places[right - 2] + 1 : places[right - 1]]:
                    product *= gap_odds[token]
            if product < HOPELESS or places[right - 1] - places[left] >= LONGEST_SPAN:
                break
            if right == left + 1 and inside[left] <= DOUBT:
                continue
            own = product * CUT_ODDS ** _cuts(places, left, right)
            total += own
            if own > odds.min():
                weakest = odds.argmin()
                best[weakest], odds[weakest] = (left, right), own
    order = np.argsort(-odds)
    return best[order], odds[order] / total


@njit(cache=True, nogil=True)
def _cuts(places: np.ndarray, left: int, right: int) -> int:
    """How many edges of a span of words touch another content word."""
    before = left > 0 and places[left - 1] + 1 == places[left]
    after = right < len(places) and places[right - 1] + 1 == places[right]
    return int(before) + int(after)
