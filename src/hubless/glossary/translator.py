"""Learn to translate from the known pairs, and from the pairs that the evidence leads to."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import compress
from pathlib import Path

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence, feature_table, rank, shortlist
from hubless.evidence.context import FEWEST_ANCHORS, Context
from hubless.evidence.parts import Parts
from hubless.evidence.rivals import Rivals
from hubless.glossary.catalogues import GUESSED
from hubless.glossary.materials import Materials
from hubless.languages.tokens import Pos
from hubless.ranking.model import SHOWN, Model, Ranking
from hubless.ranking.shortlist import among_pairs
from hubless.ranking.training import Lessons, adapt
from hubless.terms.settled import Pair, Settled

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")  # by benchmarks/glossary_weights.py
GUESSES = 5  # for each source
LEAST_BELIEF = 0.1
ENOUGH_SEEDS = 800  # with fewer, guessing has more to find
NAME_DISCOUNT = 0.85  # names are easy to match, and say little about other words' contexts
SOUND_BELIEF = 0.3  # of a word and one that sounds like it, for learning parts
HELD_OUT_SHARE, FEWEST_HELD_OUT, MOST_HELD_OUT = 0.25, 50, 1_000
ABSENT_SHARE = 0.3  # of the held-out sources, at least, have no translation to find
PULL_TO_BUILT_IN = 20.0


class Translator:
    """The evidence in the light of some known pairs and of the last pass's `guesses`."""

    def __init__(
        self, materials: Materials, known: Sequence[Pair], guesses: sparse.csr_array | None = None
    ) -> None:
        self.materials, self.known = materials, known
        rows = materials.rows(known)
        seeds = _matrix(rows[(rows >= 0).all(axis=1)], materials.shape).sign()
        self.unknown = seeds.sum(axis=1) == 0
        used = np.isin(np.arange(materials.shape[1]), rows[:, 1])
        self.allowed = materials.comparison.found | used
        guesses = seeds if guesses is None else guesses
        guesses = sparse.csr_array(guesses * self.unknown[:, None])
        guesses.eliminate_zeros()
        believed = _believed(guesses)
        self.kinds: list[Evidence] = [
            *materials.comparison.kinds,
            materials.comparison.sound,
            Rivals(guesses, believed, used),
            self._parts(believed),
            *self._context(seeds, believed),
        ]

    def _parts(self, believed: sparse.csr_array) -> Parts:
        """It learns from the known pairs as typed, so also from those that the corpora lack."""
        source, target = self.materials.makeup
        alike = SOUND_BELIEF * _matrix(self.materials.comparison.alike_words, believed.shape)
        memory = sparse.csr_array(believed.maximum(alike))
        memory.resize(source.parts.shape[0], target.parts.shape[0])
        entries = [(source.row_of_entry[s], target.row_of_entry[t]) for s, t in self.known]
        return Parts(source, target, memory + _matrix(np.array(entries, int), memory.shape))

    def _context(self, seeds: sparse.csr_array, believed: sparse.csr_array) -> list[Context]:
        """None, if too few of the pairs have contexts."""
        source, target = self.materials.surroundings
        discount = 1 - NAME_DISCOUNT * self.materials.source.terms.share([Pos.NAME])
        anchors = sparse.csr_array(seeds + believed * discount[:, None], dtype=np.float32)
        anchors = anchors[: len(source.vectors), : len(target.vectors)]
        if anchors.nnz < FEWEST_ANCHORS:
            return []
        return [Context(source, target, anchors, self.allowed)]

    def rank(self, model: Model, queries: np.ndarray, size: int = SHOWN) -> Ranking:
        return rank(self.kinds, model, queries, size, self.allowed)

    def among(self, allowed: np.ndarray) -> "Translator":
        """The same evidence, with only these targets as candidates."""
        other = copy(self)
        other.allowed = allowed
        other.kinds = [k.among(allowed) if isinstance(k, Context) else k for k in self.kinds]
        return other

    def guess(self, model: Model, size: int = GUESSED) -> sparse.csr_array:
        """What the commonest unknown sources would choose, whatever the queries are."""
        sources = np.flatnonzero(self.materials.source.terms.mined & self.unknown)[:size]
        candidates, chances, _ = self.rank(model, sources, GUESSES)
        rows, places = np.nonzero(candidates >= 0)
        pairs = np.column_stack([sources[rows], candidates[rows, places]])
        return _matrix(pairs, self.materials.shape, chances[rows, places])

    def lessons(self, pairs: np.ndarray, names: list[str]) -> Lessons:
        """Shortlists for the sources of these rows. A target of -1 is absent from the text."""
        queries = np.unique(pairs[:, 0])
        candidates, features = shortlist(self.kinds, queries, self.allowed)
        right = among_pairs(pairs[pairs[:, 1] >= 0], queries, candidates)
        table = feature_table(candidates, features, names)
        return Lessons(table, candidates >= 0, right, np.ones(len(queries)))


def guess_in_passes(
    materials: Materials, known: Sequence[Pair], model_for: Callable[[Translator], Model]
) -> sparse.csr_array:
    """The last guesses of a few passes, each in the light of the one before."""
    translator = Translator(materials, known)
    earlier = [GUESSED // 2] if (~translator.unknown).sum() >= ENOUGH_SEEDS else [GUESSED] * 2
    for size in [] if materials.comparison.is_translated else earlier:
        translator = Translator(materials, known, translator.guess(model_for(translator), size))
    return translator.guess(model_for(translator))


def train_translator(
    materials: Materials, settled: Settled, model: Model, seed: int
) -> tuple[Translator, Model]:
    """Some listed sources are held out at first, to fit the model to this job.

    Accepted pairs are no fair sample, since the model chose them. They only teach the evidence.
    """
    listed, rng = sorted(settled.listed), np.random.default_rng(seed)
    rows = materials.rows(listed)
    sources = rng.permutation(np.unique(rows[rows[:, 0] >= 0, 0]))
    sources = sources[: min(MOST_HELD_OUT, int(HELD_OUT_SHARE * len(sources)))]
    held = np.isin(rows[:, 0], sources) & (len(sources) >= FEWEST_HELD_OUT)
    rest = [*compress(listed, ~held), *settled.accepted]

    def fitted(translator: Translator) -> Model:
        if not held.any():
            return model
        return adapt(model, _fair_lessons(translator, rows[held], model.features), PULL_TO_BUILT_IN)

    guesses, rejected = guess_in_passes(materials, rest, fitted), materials.rows(settled.rejected)
    guesses -= guesses * _matrix(rejected[(rejected >= 0).all(axis=1)], guesses.shape).sign()
    final = Translator(materials, [*listed, *settled.accepted], guesses)
    return final, fitted(Translator(materials, rest, guesses)) if held.any() else model


def _fair_lessons(translator: Translator, pairs: np.ndarray, names: list[str]) -> Lessons:
    """A list of pairs that all occur must not teach that all terms have a translation.

    So the sources are asked a second time, with their translations hidden.
    """
    hidden = np.isin(np.arange(len(translator.allowed)), pairs[:, 1])
    first = translator.lessons(pairs, names)
    second = translator.among(translator.allowed & ~hidden).lessons(pairs, names)
    present = float(np.mean(pairs[:, 1] >= 0))
    first.importance[:] = (1 - ABSENT_SHARE) / max(1 - ABSENT_SHARE, present)
    second.importance[:] = 1 - first.importance
    return Lessons(*map(np.concatenate, zip(first, second, strict=True)))


def _believed(guesses: sparse.csr_array) -> sparse.csr_array:
    """The likely pairs in which each side is the other's best."""
    pairs = guesses.tocoo()
    order = np.argsort(-pairs.data, kind="stable")[: (pairs.data > LEAST_BELIEF).sum()]
    for side in pairs.coords:
        order = order[np.sort(np.unique(side[order], return_index=True)[1])]
    return _matrix(np.column_stack(pairs.coords)[order], guesses.shape, pairs.data[order])


def _matrix(
    pairs: np.ndarray, shape: tuple[int, int], values: np.ndarray | float = 1.0
) -> sparse.csr_array:
    entries = np.full(len(pairs), values, np.float32), pairs.reshape(-1, 2).T
    return sparse.csr_array(entries, shape=shape)
