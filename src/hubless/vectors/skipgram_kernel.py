"""The inner loop of skip-gram: several context words against a whole tree path at once.

word2vec takes one word and one node at a time, and spends its time moving vectors. Here a step
takes up to `TILE` words in two passes over the path, one for the scores and one for the updates,
with the sums in registers. The result is word2vec's all the same. An earlier word a moves a node
by its gradient times a, so a later word b scores higher by that gradient times a·b. Leaving this
correction out measurably harms the vectors. Only a word that occurs twice in one step differs: it
sees its own first update a step late.

The step's code shares this file with its caller, because numba's cache watches this file alone.
"""

from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, njit, types

from hubless.vectors.simd import FLOAT_BYTES, INT64, LANES, Simd, constant

# Six words, their six changes, a node and a gradient fit in AVX2's 16 registers.
TILE = 6
# Nodes scored in one pass, by the number of words: enough sums to keep the multipliers busy.
NODES_AT_ONCE = {1: 4, 2: 4, 3: 3, 4: 3, 5: 2, 6: 2}
# Room for a path and its padding. A Huffman path of 90 nodes would take over 2**62 tokens.
MAX_DEPTH = 96
# As in word2vec, a score beyond this teaches nothing.
MAX_SCORE = 6

# Numba's annotations overlook that callers leave out an intrinsic's first argument.
intrinsic: Any = extending.intrinsic


def workspace() -> tuple[np.ndarray, np.ndarray]:
    """A thread's scratch arrays. Allocating them in the kernel would add to its compile time."""
    return np.zeros((3, MAX_DEPTH), np.int64), np.zeros((1 + TILE) * MAX_DEPTH, np.float32)


@njit(cache=True, nogil=True, error_model="numpy")
def train_sentences(
    words: np.ndarray,
    sentences: np.ndarray,
    reaches: np.ndarray,
    steps: np.ndarray,
    offsets: np.ndarray,
    vectors: np.ndarray,
    nodes: np.ndarray,
    top_nodes: np.ndarray,
    rate: float,
    addresses: np.ndarray,
    numbers: np.ndarray,
) -> None:
    """Teach the words within `reaches[i]` of each word i to predict it.

    `steps` and `offsets` are a Huffman tree's. `top_nodes` stands in for the first rows of
    `nodes`. Rows are a multiple of `LANES` long. The last two arguments are a `workspace`.
    """
    row_bytes = vectors.strides[0]
    vectors_at = np.int64(vectors.ctypes.data)
    nodes_at, top_at = np.int64(nodes.ctypes.data), np.int64(top_nodes.ctypes.data)
    steps_at, offsets_at = np.int64(steps.ctypes.data), np.int64(offsets.ctypes.data)
    context, path, upcoming = addresses[0], addresses[1], addresses[2]
    last = len(words) - 1
    for sentence in range(len(sentences) - 1):
        start, stop = sentences[sentence], sentences[sentence + 1]
        for centre in range(start, stop):
            first = offsets[words[centre]]
            depth = offsets[words[centre] + 1] - first
            # The next path's rare end and a word soon to come are fetched during this step.
            following = offsets[words[min(centre + 1, last)]]
            upcoming[0] = vectors_at + words[min(centre + TILE, last)] * row_bytes
            _prefetch(steps_at + offsets[words[min(centre + 2, last)]] * steps.itemsize)
            _prefetch(offsets_at + words[min(centre + 3, last)] * offsets.itemsize)
            for level in range(depth):
                node = steps[first + level] >> 1
                path[level] = (top_at if node < len(top_nodes) else nodes_at) + node * row_bytes
                numbers[level] = steps[first + level] & 1
                node = steps[min(following + level, len(steps) - 1)] >> 1
                base = top_at if node < len(top_nodes) else nodes_at
                upcoming[level + 1] = base + node * row_bytes
            path[depth] = path[depth + 1] = path[depth + 2] = path[0]  # fills the last pass

            position = max(start, centre - reaches[centre])
            left = min(stop - 1, centre + reaches[centre]) - position
            while left:
                width = left if left <= TILE else min(TILE, left // 2)
                for slot in range(width):
                    position += position == centre
                    context[slot] = vectors_at + words[position] * row_bytes
                    position += 1
                _step(context, path, upcoming, numbers, width, depth, row_bytes, rate)
                left -= width


@intrinsic
def _prefetch(typing: Any, address: Any) -> Any:
    def generate(target: Any, builder: ir.IRBuilder, _: Any, arguments: Any) -> None:
        simd = Simd(builder)
        simd.prefetch(simd.part(arguments[0], INT64(0)))

    return types.void(types.int64), generate


@intrinsic
def _step(
    typing: Any,
    context: Any,
    path: Any,
    upcoming: Any,
    numbers: Any,
    width: Any,
    depth: Any,
    row_bytes: Any,
    rate: Any,
) -> Any:
    """Train `width` words on `depth` nodes, with unrolled code for each width."""
    arrays = (context, path, upcoming, numbers)

    def generate(target: Any, builder: ir.IRBuilder, _: Any, arguments: Any) -> None:
        context, path, upcoming, numbers = (
            target.make_array(kind)(target, builder, value).data
            for kind, value in zip(arrays, arguments, strict=False)
        )
        width, depth, row_bytes, rate = arguments[len(arrays) :]
        done = builder.append_basic_block()
        switch = builder.switch(width, done)
        for case in range(1, TILE + 1):
            builder.position_at_end(builder.append_basic_block())
            switch.add_case(INT64(case), builder.block)
            words = [Simd(builder).get(context, INT64(slot)) for slot in range(case)]
            step = _Step(builder, words, path, numbers, depth, row_bytes)
            step.score()
            step.turn_scores_into_gradients(rate)
            step.update(upcoming)
            builder.branch(done)
        builder.position_at_end(done)

    return types.void(*arrays, types.int64, types.int64, types.int64, types.float32), generate


@dataclass
class _Step(Simd):
    """Emits the step for one number of words."""

    builder: ir.IRBuilder
    words: list[ir.Value]
    path: ir.Value
    numbers: ir.Value
    """Rows of `MAX_DEPTH`: the path's branches, then each word's scores or gradients."""
    depth: ir.Value
    row_bytes: ir.Value

    def cell(self, slot: int, level: ir.Value, offset: int = 0) -> ir.Value:
        return self.item(self.numbers, level, (1 + slot) * MAX_DEPTH + offset)

    def score(self) -> None:
        count = NODES_AT_ONCE[len(self.words)]
        with self.loop(self.depth, count) as level:
            nodes = [self.get(self.path, level, offset) for offset in range(count)]
            scores = self.dots(list(product(self.words, nodes)), self.row_bytes)
            for index, score in enumerate(scores):
                self.builder.store(score, self.cell(index // count, level, index % count))

    def turn_scores_into_gradients(self, rate: ir.Value) -> None:
        pairs = list(combinations(self.words, 2))
        overlaps = dict(zip(pairs, self.dots(pairs, self.row_bytes), strict=True))
        with self.loop(self.depth, LANES) as level:
            branch = self.load(self.item(self.numbers, level))
            gradients: dict[ir.Value, ir.Value] = {}
            for slot, word in enumerate(self.words):
                score = self.load(self.cell(slot, level))
                for earlier, gradient in gradients.items():
                    score = self.multiply_add(gradient, self.spread(overlaps[earlier, word]), score)
                gradients[word] = self.builder.fmul(self.error(score, branch), self.spread(rate))
                self.store(gradients[word], self.cell(slot, level))

    def error(self, score: ir.Value, branch: ir.Value) -> ir.Value:
        """branch - sigmoid(score), by a Padé approximant that is within 0.0003 of it."""
        builder = self.builder
        square = builder.fmul(score, score)
        odd_part = builder.fdiv(
            builder.fmul(score, self.polynomial(square, [1, 420, 15120])),
            self.polynomial(square, [60, 6720, 60480]),
        )
        error = builder.fsub(builder.fsub(branch, constant(0.5)), odd_part)
        in_range = builder.fcmp_ordered("<", square, constant(MAX_SCORE**2))
        return builder.select(in_range, error, constant(0))

    def update(self, upcoming: ir.Value) -> None:
        builder = self.builder
        with self.loop(self.row_bytes, LANES * FLOAT_BYTES) as column:
            places = [self.part(word, column) for word in self.words]
            words = [self.load(place) for place in places]
            changes = [self.accumulator() for _ in places]
            with self.loop(self.depth) as level:
                self.prefetch(self.part(self.get(upcoming, level), column))
                node_place = self.part(self.get(self.path, level), column)
                node = self.load(node_place)
                for slot, (word, change) in enumerate(zip(words, changes, strict=True)):
                    gradient = self.spread(builder.load(self.cell(slot, level)))
                    self.accumulate(change, gradient, node)
                    node = self.multiply_add(gradient, word, node)
                self.store(node, node_place)
            # Loading afresh keeps both changes of a word that occurs twice.
            for place, change in zip(places, changes, strict=True):
                self.store(builder.fadd(self.load(place), builder.load(change)), place)
