"""What a multilingual encoder makes of two terms, whatever the corpus says."""

from pathlib import Path

import numpy as np

from hubless.evidence import Evidence, Features
from hubless.formats.stored import load
from hubless.formats.tables import StrPath
from hubless.neighbors.approximate import nearest_rows
from hubless.neighbors.arrays import unit_rows
from hubless.ranking.shortlist import best_first, pair_dots
from hubless.vectors.svd import main_axes

TO_ENCODE = "to-encode.npy"
SEARCHED, PROPOSED = 30, 16
HUB_NEIGHBOURS = 5
SEARCH_DIMENSIONS = 256
AXES_SAMPLED = 20_000  # the commonest terms of each side
CLOSE = 0.65  # a cosine that is worth telling the reviewer about


def names_to_encode(catalogue: StrPath) -> list[str]:
    """A name for each term; empty where the catalogue's folder marks it as not worth the time."""
    names, marks = load(catalogue).names, Path(catalogue, TO_ENCODE)
    if not marks.exists():
        return names
    return [name if wanted else "" for name, wanted in zip(names, np.load(marks), strict=True)]


class Meaning(Evidence):
    """Between two corpora, or within one. A term that was not encoded has a row of zeros."""

    def __init__(self, source: np.ndarray, target: np.ndarray | None = None) -> None:
        self.source = _centred(source)
        self.target = self.source if target is None else _centred(target)
        sample = np.vstack([self.source[:AXES_SAMPLED], self.target[:AXES_SAMPLED]])
        axes = main_axes(sample, SEARCH_DIMENSIONS)
        nearest, cosines = _nearest(self.source, self.target, axes, SEARCHED)
        self.source_best = self.target_best = _highest(cosines)
        if target is not None:
            backwards = _nearest(self.target, self.source, axes, 2 * HUB_NEIGHBOURS)[1]
            self.target_best = _highest(backwards)
        hubness = self.target_best.mean(axis=1)
        self.proposed = best_first(nearest, 2 * cosines - hubness[nearest], PROPOSED)  # by CSLS

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        cosine = pair_dots(self.source[queries], self.target, candidates)
        source, target = self.source_best[queries, None], self.target_best[candidates]
        features = {
            "has encoder": 1,
            "meaning": cosine,
            "meaning, source's hubness": source.mean(axis=-1),
            "meaning, target's hubness": target.mean(axis=-1),
            "meaning, gap to best": (source[..., 0] - cosine).clip(0),
            "meaning, gap to target's best": (target[..., 0] - cosine).clip(0),
        }
        return {name: values * (cosine != 0) for name, values in features.items()}

    def reasons(self, features: Features) -> Features:
        return {"close in meaning": features["meaning"] >= CLOSE}


def _highest(cosines: np.ndarray) -> np.ndarray:
    return best_first(cosines, cosines, HUB_NEIGHBOURS)


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Centring takes out what all the terms of a language share."""
    rows, encoded = vectors.astype(np.float32), vectors.any(axis=1)
    rows[encoded] -= rows.sum(axis=0) / encoded.sum()
    return unit_rows(rows)


def _nearest(
    queries: np.ndarray, others: np.ndarray, axes: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """Found on the main axes, and measured in full. No term finds itself."""
    rows, columns = (np.flatnonzero(side.any(axis=1)) for side in (queries, others))
    best = nearest_rows(unit_rows(queries[rows] @ axes), unit_rows(others[columns] @ axes), size)
    found = np.full((len(queries), best.indices.shape[1]), -1)
    found[rows] = columns[best.indices]
    if queries is others:
        found[found == np.arange(len(found))[:, None]] = -1
    return found, pair_dots(queries, others, found)
