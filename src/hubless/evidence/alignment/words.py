"""Which words of two segments translate each other.

A hidden Markov model runs in each direction, and both learn from the links on which they agree. A
segment is judged by the counts of all the others, so a rare word cannot collect its neighbours.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from hubless.evidence.alignment.text import Text
from hubless.progress import Progress
from hubless.ranking.shortlist import CODE_BASE, pair_codes

# From one word's partner to the next one's: the chance of each step from -2 to 3 words. The rest
# of the chance goes to all places alike. The first passes ignore the order.
STEPS = np.array([0.04, 0.13, 0.16, 0.4, 0.07, 0.03])
FIRST_STEP = -2
PASSES = [0 * STEPS] * 3 + [STEPS] * 3
UNLINKED = 0.1  # the chance that a word translates nothing
SMOOTHING = 2.0  # imagined links of each word, to words drawn at random
EVIDENT_LINKS = 0.5  # imagined links between words that are spelt or read alike
LEXICON_LINKS, LEXICON_DICE = 1.5, 0.15  # that two words need to enter the lexicon
CERTAIN = 255  # chances are stored as bytes
SCATTER, POOR_BITS = np.uint64(0x9E3779B97F4A7C15), np.uint64(20)  # of the hash


class Links(NamedTuple):
    """A cell for each source word and target word of each pair of segments, row by row."""

    spans: np.ndarray  # segments by (source start, end, target start, end), in words
    first_cells: np.ndarray
    chances: np.ndarray  # cells by 2: that the target word takes this source, and the reverse
    lexicon: np.ndarray  # rows of (source, target) that mostly translate each other


def link_words(source: Text, target: Text, segments: np.ndarray, evident: np.ndarray) -> Links:
    """`segments` has the spans of tokens that translate each other."""
    spans = np.hstack([source.within(segments[:, :2]), target.within(segments[:, 2:])])
    first_cells = np.append(0, ((spans[:, 1] - spans[:, 0]) * (spans[:, 3] - spans[:, 2])).cumsum())
    pair_of_cell, codes = _number_pairs(source.words, target.words, spans, first_cells[-1])
    pairs = np.column_stack(np.divmod(codes, CODE_BASE))
    counts = np.isin(codes, pair_codes(*evident.T)) * np.float32(EVIDENT_LINKS)
    uses, other_uses = _uses(source, spans[:, :2]), _uses(target, spans[:, 2:])
    sides = (source.words, uses), (target.words, other_uses)
    links = np.zeros(len(pair_of_cell), np.float32)
    chances = np.zeros((len(links), 2), np.uint8)
    _start(spans, pair_of_cell, links, counts)
    progress = Progress("Aligning words", len(PASSES), "passes")
    for steps in PASSES:
        _learn(*sides, spans, pair_of_cell, links, counts, chances, steps)
        progress.advance()
    dice = 2 * counts / (uses[pairs[:, 0]] + other_uses[pairs[:, 1]])
    lexicon = pairs[(counts > LEXICON_LINKS) & (dice > LEXICON_DICE)]
    return Links(spans, first_cells, chances, lexicon)


def _uses(text: Text, spans: np.ndarray) -> np.ndarray:
    """How often each word occurs inside the spans."""
    edges = [np.bincount(edge, minlength=len(text.words) + 1) for edge in spans.T]
    return np.bincount(text.words, (edges[0] - edges[1]).cumsum()[:-1], len(text.keys))


@njit(cache=True, nogil=True)
def _number_pairs(
    source: np.ndarray, target: np.ndarray, spans: np.ndarray, cells: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's pair of words, and the distinct pairs, through an open hash table."""
    table = np.full(cells + cells // 4 + 1, -1, np.int32)
    pair_of_cell, codes = np.empty(cells, np.int32), np.empty(cells, np.int64)
    cell = distinct = 0
    for first, last, other_first, other_last in spans:
        for word in source[first:last]:
            for other in target[other_first:other_last]:
                code = np.int64(word) * CODE_BASE + other
                slot = np.int64(np.uint64(code) * SCATTER >> POOR_BITS) % len(table)
                while table[slot] >= 0 and codes[table[slot]] != code:
                    slot = (slot + 1) % len(table)
                if table[slot] < 0:
                    table[slot], codes[distinct] = distinct, code
                    distinct += 1
                pair_of_cell[cell] = table[slot]
                cell += 1
    return pair_of_cell, codes[:distinct]


@njit(cache=True, nogil=True)
def _start(
    spans: np.ndarray, pair_of_cell: np.ndarray, links: np.ndarray, counts: np.ndarray
) -> None:
    """At first, all the cells of two segments are linked alike."""
    cell = 0
    for first, last, other_first, other_last in spans:
        height, width = last - first, other_last - other_first
        for _ in range(height * width):
            links[cell] = 1 / max(height, width)
            counts[pair_of_cell[cell]] += links[cell]
            cell += 1


@njit(cache=True, nogil=True, fastmath=True)
def _learn(
    source: tuple[np.ndarray, np.ndarray],
    target: tuple[np.ndarray, np.ndarray],
    spans: np.ndarray,
    pair_of_cell: np.ndarray,
    links: np.ndarray,
    counts: np.ndarray,
    chances: np.ndarray,
    steps: np.ndarray,
) -> None:
    """Take each segment's links out of the counts, judge it again, and put the new ones in."""
    totals, start = (source[1].sum(), target[1].sum()), 0
    for first, last, other_first, other_last in spans:
        height, width = last - first, other_last - other_first
        cells = range(start, start + height * width)
        start += height * width
        if not height * width:
            continue
        for cell in cells:
            counts[pair_of_cell[cell]] -= links[cell]
        linked = np.array([max(0, counts[pair_of_cell[cell]]) for cell in cells])
        linked = linked.reshape(height, width)
        uses = source[1][source[0][first:last]]
        other_uses = target[1][target[0][other_first:other_last]]
        by_target = partner_chances(linked.T, other_uses / totals[1], uses, steps)
        by_source = partner_chances(linked, uses / totals[0], other_uses, steps)
        for place, cell in enumerate(cells):
            row, column = divmod(place, width)
            forth, back = by_target[column, row], by_source[row, column]
            links[cell] = np.sqrt(forth * back)
            chances[cell, 0], chances[cell, 1] = forth * CERTAIN, back * CERTAIN
            counts[pair_of_cell[cell]] += links[cell]


@njit(cache=True, nogil=True, fastmath=True)
def partner_chances(
    linked: np.ndarray, shares: np.ndarray, partner_uses: np.ndarray, steps: np.ndarray
) -> np.ndarray:
    """For each word (a row) the chance of each partner, by the forward-backward algorithm."""
    words, places = linked.shape
    translated, emitted = np.empty((words, places)), np.empty((words, places))
    for word in range(words):
        for place in range(places):
            links = linked[word, place] + SMOOTHING * shares[word]
            translated[word, place] = links / (partner_uses[place] - 1 + SMOOTHING)
            emitted[word, place] = translated[word, place] + UNLINKED * shares[word]
    before, after = _reach(emitted, steps, 1), _reach(emitted, steps, -1)
    for word in range(words):
        total = 0.0
        for place in range(places):
            both = before[word, place] * after[word, place]
            translated[word, place] *= both
            total += emitted[word, place] * both
        translated[word] /= total
    return translated


@njit(cache=True, nogil=True, fastmath=True)
def _reach(emitted: np.ndarray, steps: np.ndarray, direction: int) -> np.ndarray:
    """How likely each place is for each word, given the words before it, or those after it."""
    words, places = emitted.shape
    reach, last = np.full((words, places), (1 - steps.sum()) / places), np.empty(places)
    for count in range(1, words if steps.any() else 0):
        word = count if direction > 0 else words - 1 - count
        total = 0.0
        for place in range(places):
            last[place] = reach[word - direction, place] * emitted[word - direction, place]
            total += last[place]
        for number, chance in enumerate(steps):
            step = direction * (number + FIRST_STEP)
            for place in range(max(0, step), min(places, places + step)):
                reach[word, place] += chance / total * last[place - step]
    return reach
