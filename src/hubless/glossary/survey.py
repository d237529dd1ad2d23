"""One pass over the frequent sources: what each would choose, and so each choice's rivals."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.glossary.evidence import Alignment, Evidence, Features
from hubless.glossary.mapping import Anchors
from hubless.ranking.reranker import log_chances
from hubless.ranking.shortlist import Shortlist, among_pairs, make_shortlist

# Where training starts: fitted to the seed and dev pairs of three English-Japanese dictionaries
# (benchmarks/glossary_quality.py). The user's own pairs move it, as far as their number justifies.
PRIOR = {
    "constant": -1.88,
    "context": 1.88,
    "target's hubness": -0.69,
    "source's hubness": -1.19,
    "collocates": 1.37,
    "target's usual collocates": -1.08,
    "parts": 2.88,
    "same sound": 0.40,
    "similar sound": 2.10,
    "loan": 1.77,
    "katakana": -0.60,
    "sound of words": 2.46,
    "gap in spread": -0.59,
    "gap in name": -0.81,
    "gap in standing whole": -1.38,
    "gap in action": -0.68,
    "squared gap in frequency": -0.08,
    "source's frequency": -0.43,
    "target's frequency": 0.45,
    "target's name": -0.54,
    "target's standing whole": 0.80,
    "target's action": -0.04,
    "used": -1.98,
    "rivals": -0.91,
}
SOURCES = 12_000  # the commonest; more bring no gain
LEAST_CHANCE = 0.3  # of a pair that is taken as an anchor
NAME_DISCOUNT = 0.85  # names are easy to match, and say little about other words


class Knowledge(NamedTuple):
    """Rows of (source, target)."""

    seeds: np.ndarray
    rejected: np.ndarray


class Survey:
    """The commonest mined sources that are no seeds are surveyed, whatever the queries are."""

    def __init__(
        self, evidence: Evidence, known: Knowledge, induced: Anchors, weights: np.ndarray
    ) -> None:
        self.evidence, self.known = evidence, known
        source, target = evidence.source, evidence.target
        self.alignment = Alignment(evidence, induced.beside(known.seeds))
        self.used = np.isin(np.arange(len(target)), known.seeds[:, 1])
        self.allowed = target.mined | self.used
        self.sources = np.setdiff1d(np.flatnonzero(source.mined), known.seeds[:, 0])[:SOURCES]

        candidates, features = self._gather(self.sources, self.allowed)
        filled, places = candidates >= 0, np.nonzero(candidates >= 0)[0]
        totals = np.bincount(candidates[filled], features["collocates"][filled], len(target))
        self.usual = totals / (np.bincount(candidates[filled], minlength=len(target)) + 1)
        self.claims = sparse.csr_array((len(source), len(target)))
        unrivalled = self._shortlist(self.sources, candidates, features)
        chances = np.exp(log_chances(unrivalled, weights)[:, :-1])[filled]
        pairs = self.sources[places], candidates[filled]
        self.claims = sparse.csr_array((chances, pairs), shape=self.claims.shape)
        self.surveyed = self._shortlist(self.sources, candidates, features)

    def shortlist(self, queries: np.ndarray, allowed: np.ndarray | None = None) -> Shortlist:
        allowed = self.allowed if allowed is None else allowed
        return self._shortlist(queries, *self._gather(queries, allowed))

    def induce(self, weights: np.ndarray) -> Anchors:
        """The likely pairs in which each side is the other's best."""
        chances = np.exp(log_chances(self.surveyed, weights)[:, :-1])
        targets = self.surveyed.candidates[np.arange(len(chances)), chances.argmax(axis=1)]
        best = chances.max(axis=1)
        order = np.argsort(-best, kind="stable")[: (best > LEAST_CHANCE).sum()]
        kept = order[np.unique(targets[order], return_index=True)[1]]
        names = self.evidence.profiles[0]["name"][self.sources[kept]]
        return Anchors(self.sources[kept], targets[kept], best[kept] * (1 - NAME_DISCOUNT * names))

    def _gather(self, queries: np.ndarray, allowed: np.ndarray) -> tuple[np.ndarray, Features]:
        candidates, features = self.alignment.gather(queries, allowed)
        candidates[among_pairs(self.known.rejected, queries, candidates)] = -1
        return candidates, features

    def _shortlist(
        self, queries: np.ndarray, candidates: np.ndarray, features: Features
    ) -> Shortlist:
        rows, columns = queries.repeat(candidates.shape[1]), candidates.ravel()
        rivals = self.claims.sum(axis=0)[columns] - self.claims[rows, columns]
        more = {
            "target's usual collocates": self.usual[candidates],
            "used": self.used[candidates],
            "rivals": np.log1p(rivals.reshape(candidates.shape)),
        }
        return make_shortlist(candidates, features | more, PRIOR)
