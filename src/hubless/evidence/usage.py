"""Synonyms are used alike: among the same words, in the same grammar, and about as widely."""

from collections.abc import Iterable

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.evidence import Evidence, Features
from hubless.evidence.pairs import Pairs
from hubless.evidence.pieces import piece_vectors
from hubless.languages.tokens import Pos
from hubless.neighbors.approximate import Index
from hubless.neighbors.arrays import unit_rows
from hubless.ranking.shortlist import pair_dots
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import main_axes, principal_components
from hubless.vectors.views import ppmi_view

VIEW_DIMENSIONS, DIMENSIONS = 176, 256
AXES_SAMPLED = 20_000  # the commonest terms
LEAST_SPREAD = 0.1  # of the widest axis's: narrower axes hold mostly noise
VIEWS = ("narrow", "grammar")  # wider ones tell a word's topic, and found no more synonyms
# For an ordinary word; and for a name, compound or rare variant, whose synonyms are spelt alike:
BY_CONTEXT, BY_PIECES = (14, 10), (44, 16)  # places on a shortlist
CELLS_FOR_A_PLACE = 1.4, 0.8  # how much of the index is searched
SAME_SHAPE = 0.3  # a bonus in the search, so that a word's compounds do not fill its shortlist
HUB_NEIGHBOURS = 10
FEW_TERMS, MANY_TERMS = 1_000, 50_000
CLASSES = [
    [Pos.NOUN, Pos.ADVERBIAL_NOUN],
    [Pos.NAME],
    [Pos.VERBAL_NOUN],
    [Pos.ADJECTIVAL_NOUN, Pos.ADJECTIVE],
    [Pos.VERB],
    [Pos.ADVERB],
    [Pos.SUFFIX, Pos.COUNTER],
]


class Usage(Evidence):
    def __init__(self, terms: Catalogue, views: dict[str, np.ndarray]) -> None:
        # A query that the text lacks passes for a noun that stands there once.
        absent, counts = terms.counts == 0, terms.counts.clip(1)
        self.contexts = _joined(views.values(), terms.mined)
        self.pieces = piece_vectors(terms, self.contexts)
        self.views = {name: _flattened(view) for name, view in views.items()}
        uses = np.column_stack([terms.classes[:, group].sum(axis=1) for group in CLASSES])
        uses[absent, 0] = 1
        self.classes = np.sqrt(uses / counts[:, None], dtype=np.float32)
        # Among few terms, the nearest is near for want of a better one.
        self.fewness = np.log([MANY_TERMS / terms.mined.sum().clip(FEW_TERMS, MANY_TERMS)])

        compound = _is_compound(terms)[:, None]
        shape = np.float32(SAME_SHAPE) * np.hstack([compound, ~compound])
        by_context = _nearest(np.hstack([self.contexts, shape / 2]), terms, BY_CONTEXT)
        self.blend = unit_rows(self.contexts + self.pieces)
        by_pieces = _nearest(np.hstack([self.blend, shape]), terms, BY_PIECES)
        self.proposed = np.hstack([by_context, by_pieces])
        traits = {
            **_closest("context", self.contexts, by_context),
            **_closest("blend", self.blend, by_pieces),
            "count": np.log(counts),
            "spread": terms.documents + absent,
            "outside phrases": terms.whole / counts + absent,
            "name": uses[:, CLASSES.index([Pos.NAME])] / counts,
            "compound": compound[:, 0],
        }
        self.traits = {name: values.astype(np.float32) for name, values in traits.items()}

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        pairs = Pairs(queries, candidates)
        return {
            "context": pairs.cosines(self.contexts),
            **{f"context, {name}": pairs.cosines(view) for name, view in self.views.items()},
            "context of pieces": pairs.cosines(self.pieces),
            "blend": pairs.cosines(self.blend),
            "same class": pairs.cosines(self.classes),
            "few terms": self.fewness,
            **{f"{name}, least": pairs.least(values) for name, values in self.traits.items()},
            **{f"{name}, most": pairs.most(values) for name, values in self.traits.items()},
        }

    def reasons(self, features: Features) -> Features:
        return {
            "used in similar contexts": features["context"] >= features["context, hubness, least"]
        }


def context_views(store: TokenStore, terms: Catalogue, seed: int) -> dict[str, np.ndarray]:
    """The `VIEWS` of each term, on their main axes."""
    weights, rng = np.log1p(terms.counts) * terms.mined, np.random.default_rng(seed)
    rows = ((name, ppmi_view(store, terms.occurrences, name)) for name in VIEWS)
    return {name: principal_components(view, VIEW_DIMENSIONS, weights, rng) for name, view in rows}


def _flattened(rows: np.ndarray) -> np.ndarray:
    """Unit rows with the axes' spreads evened out, so that fine detail counts."""
    spread = rows[:AXES_SAMPLED].std(axis=0)
    return unit_rows(rows / (spread + LEAST_SPREAD * (spread.max() or 1)))


def _joined(views: Iterable[np.ndarray], frequent: np.ndarray) -> np.ndarray:
    """All the views side by side, reduced to their main axes."""
    joined = np.hstack([*map(unit_rows, views)])
    joined -= joined[frequent].mean(axis=0)
    return _flattened(joined @ main_axes(joined[:AXES_SAMPLED], DIMENSIONS))


def _nearest(space: np.ndarray, terms: Catalogue, sizes: tuple[int, int]) -> np.ndarray:
    """Each term's nearest among the frequent terms, with -1 in place of itself."""
    frequent, found = np.flatnonzero(terms.mined), np.full((len(terms), max(sizes) + 1), -1, "i")
    index, ordinary = Index(space[frequent], len(space)), is_ordinary_word(terms)
    for group, size, cells in zip((ordinary, ~ordinary), sizes, CELLS_FOR_A_PLACE, strict=True):
        best = index.nearest(space[group], size + 1, round(cells * size)).indices
        found[group, : best.shape[1]] = frequent[best]
    return np.where(found == np.arange(len(found))[:, None], -1, found)


def is_ordinary_word(terms: Catalogue) -> np.ndarray:
    is_name = 2 * terms.classes[:, Pos.NAME] > terms.counts
    return terms.mined & ~is_name & ~_is_compound(terms)


def _is_compound(terms: Catalogue) -> np.ndarray:
    return np.array([len(words) > 1 for words in terms.words])


def _closest(name: str, space: np.ndarray, nearest: np.ndarray) -> dict[str, np.ndarray]:
    """How close each term's nearest are, beside which one pair's closeness can be judged."""
    best = -np.sort(-pair_dots(space, space, nearest), axis=1)
    return {f"{name}, best": best[:, 0], f"{name}, hubness": best[:, :HUB_NEIGHBOURS].mean(axis=1)}
