"""Shortlist each source term's translations, and gather the evidence for each."""

import re
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from hubless.glossary.mapping import Anchors, joined_views, shared_space
from hubless.glossary.parts import Parts
from hubless.glossary.soundalikes import Sounds
from hubless.languages.tokens import Pos
from hubless.neighbors.search import search
from hubless.ranking.sets import best_overlaps
from hubless.ranking.shortlist import merge_candidates, pair_dots, sparse_pair_dots
from hubless.terms.catalogue import Catalogue
from hubless.vectors.contexts import Contexts
from hubless.vectors.svd import unit_sparse_rows

NEAREST = 30
HUB_SAMPLE, HUB_NEIGHBOURS = 4_000, 3
FREQUENCY_PULL = 0.01
ACTION = re.compile(r".{3}(ion|ment|ing|ance|al)$")

Features = dict[str, np.ndarray]


class Evidence:
    """What can be known about two catalogues before any pair is given."""

    def __init__(self, source: Catalogue, target: Catalogue, contexts: list[Contexts]) -> None:
        self.source, self.target, self.contexts = source, target, contexts
        self.vectors = joined_views(contexts[0]), joined_views(contexts[1])
        self.parts, self.sounds = Parts(source, target), Sounds(source, target)
        self.profiles = dict(_profile(source)), dict(_profile(target))


class Alignment:
    """The evidence in the light of some anchors."""

    def __init__(self, evidence: Evidence, anchors: Anchors) -> None:
        self.evidence = evidence
        source, target = evidence.source, evidence.target
        self.sources, self.targets = shared_space(*evidence.vectors, anchors)
        sample = self.sources[:: -(-len(source) // HUB_SAMPLE)]
        self.hubness = search(self.targets, sample, HUB_NEIGHBOURS, metric="dot").scores.mean(
            axis=1
        )
        matrix = anchors.matrix((len(source), len(target)))
        self.parts = evidence.parts.translate(matrix)
        anchored = sparse.diags_array(matrix.sum(axis=0).clip(max=1))
        self.collocates = (
            matrix,
            unit_sparse_rows(sparse.csr_array(evidence.contexts[1].collocates @ anchored)),
        )
        # How often the target corpus uses a word, against its translation in the source corpus.
        frequencies = (profile["frequency"] for profile in evidence.profiles)
        ratios = -np.subtract(*(f[rows] for f, rows in zip(frequencies, anchors, strict=False)))
        self.frequency_shift = np.float32(np.average(ratios, weights=anchors.weights))

    def gather(self, queries: np.ndarray, allowed: np.ndarray) -> tuple[np.ndarray, Features]:
        """Each query's candidates among the allowed targets, and their features."""
        evidence, vectors, rows = self.evidence, self.sources[queries], np.flatnonzero(allowed)
        own = {name: values[queries, None] for name, values in evidence.profiles[0].items()}
        own["frequency"] = own["frequency"] + self.frequency_shift
        # CSLS and a squared gap in log frequency, both written as dot products.
        frequency = evidence.profiles[1]["frequency"]
        offset = -self.hubness / 2 - FREQUENCY_PULL * frequency**2
        nearest = search(
            np.column_stack(
                [vectors, 2 * FREQUENCY_PULL * own["frequency"], np.ones_like(own["frequency"])]
            ),
            np.column_stack([self.targets, frequency, offset])[rows],
            NEAREST,
            metric="dot",
        ).indices
        parts = self.parts[0][queries]
        by_parts = np.append(rows, -1)[best_overlaps(parts, self.parts[1][rows], 0.4, 4)]
        candidates = merge_candidates(rows[nearest], by_parts, evidence.sounds.candidates[queries])
        candidates[~allowed[candidates]] = -1

        other = {name: values[candidates] for name, values in evidence.profiles[1].items()}
        crowding = np.sort(pair_dots(vectors, self.targets, rows[nearest]))[:, -10:]
        translated = sparse.csr_array(evidence.contexts[0].collocates[queries] @ self.collocates[0])
        collocates = sparse_pair_dots(unit_sparse_rows(translated), self.collocates[1], candidates)
        return candidates, {
            "constant": np.ones(1),
            "context": 10 * pair_dots(vectors, self.targets, candidates),
            "target's hubness": 10 * self.hubness[candidates],
            "source's hubness": 10 * crowding.mean(axis=1, keepdims=True),
            "collocates": 10 * collocates,
            "parts": np.sqrt(sparse_pair_dots(parts, self.parts[1], candidates).clip(0)),
            **evidence.sounds.features(queries, candidates),
            **{f"gap in {name}": abs(own[name] - other[name]) for name in own},
            **{f"target's {name}": other[name] for name in other},
            "source's frequency": own["frequency"],
            "squared gap in frequency": (own["frequency"] - other["frequency"]) ** 2 / 4,
        }


def _profile(terms: Catalogue) -> Iterator[tuple[str, np.ndarray]]:
    """Traits that a term tends to share with its translation."""
    action = [terms.language == "en" and bool(ACTION.search(key)) for key in terms.keys]
    traits = {
        "frequency": terms.frequency,
        "spread": terms.spread,
        "name": terms.share([Pos.NAME]),
        "standing whole": terms.whole_share,
        "action": np.maximum(terms.share([Pos.VERBAL_NOUN, Pos.VERB]), 0.7 * np.array(action)),
    }
    return ((name, values.astype(np.float32)) for name, values in traits.items())
