"""The kinds of evidence for synonyms, gathered before any pair is known."""

import numpy as np

from hubless.evidence import Evidence, Features
from hubless.evidence.encoder import Meaning
from hubless.evidence.patterns import Patterns
from hubless.evidence.sisters import Sisters
from hubless.evidence.spelling import Spelling
from hubless.evidence.usage import Usage, context_views
from hubless.evidence.variants import Variants
from hubless.formats.embeddings import read_embeddings
from hubless.formats.tables import StrPath
from hubless.neighbors.arrays import unit_rows
from hubless.terms.side import Side
from hubless.vectors.words import rows_by_key

# Features that `Meaning` gives for the query and for the candidate.
SIDED = {
    "meaning, hubness": ("meaning, source's hubness", "meaning, target's hubness"),
    "meaning, gap": ("meaning, gap to best", "meaning, gap to target's best"),
}


class MutualMeaning(Meaning):
    """The encoder's evidence, the same whichever term is the query."""

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        features = super().features(queries, candidates)
        for name, sides in SIDED.items():
            ours, theirs = map(features.pop, sides)
            features[f"{name}, least"] = np.minimum(ours, theirs)
            features[f"{name}, most"] = np.maximum(ours, theirs)
        return features


class OwnVectors(Meaning):
    """The user's word vectors, on any scale: by how much a pair is closer than its neighbours."""

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        features = super().features(queries, candidates)
        hubness = sum(features[name] for name in SIDED["meaning, hubness"]) / 2
        return {"own vectors": (features["meaning"] - hubness).clip(0)}

    def reasons(self, features: Features) -> Features:
        return {"close in your vectors": features["own vectors"] > 0}


def gather_kinds(
    side: Side, seed: int, own_vectors: StrPath | None = None, encoded: StrPath | None = None
) -> list[Evidence]:
    """`own_vectors` is a file of word vectors, and `encoded` has the encoder's for each term."""
    store, terms = side
    usage, patterns = Usage(terms, context_views(store, terms, seed)), Patterns(store, terms)
    sisters = Sisters(terms, usage.contexts, patterns.links["joined"])
    meanings: list[Evidence] = [MutualMeaning(np.load(encoded))] if encoded else []
    if own_vectors:
        words, vectors = read_embeddings(own_vectors)
        rows = vector_rows(side, words)
        if len(np.unique(vectors[rows[rows >= 0]], axis=0)) > 1:
            meanings.append(OwnVectors(unit_rows(vectors[rows]) * (rows >= 0)[:, None]))
    return [Variants(terms), patterns, *meanings, usage, Spelling(terms), sisters]


def vector_rows(side: Side, words: list[str]) -> np.ndarray:
    """Each term's place among the words of a vector file, or -1."""
    row = rows_by_key(side.store, words)
    return np.array([row.get(key, -1) for key in side.terms.keys])
