"""What the earlier rules have stored about the two corpora, as kinds of evidence."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hubless.evidence import Evidence
from hubless.evidence.alignment import Alignment, aligned_keys
from hubless.evidence.context import Surroundings
from hubless.evidence.encoder import Meaning
from hubless.evidence.parts import Makeup
from hubless.evidence.sound import Sound
from hubless.evidence.traits import Traits
from hubless.terms.settled import Pair
from hubless.terms.side import Side
from hubless.vectors.contexts import Contexts


class Materials:
    """All that does not depend on which pairs are known."""

    def __init__(self, files: Mapping[str, Any], entries: Sequence[Pair]) -> None:
        """`files` are a rule's named inputs, and `entries` any typed pairs that may be known."""
        self.source, self.target = map(Side.load, files["stores"], files["catalogues"])
        source, target = terms = self.source.terms, self.target.terms
        self.shape = len(source), len(target)
        self.surroundings = [*map(Surroundings.of, terms, map(Contexts.load, files["contexts"]))]
        typed = ([*dict.fromkeys(pair[side] for pair in entries)] for side in (0, 1))
        self.makeup = [*map(Makeup, terms, typed)]
        self.sound = Sound.load(files["sounds"])
        self.kinds: list[Evidence] = [Traits(source, target), self.sound]
        # Whether a target is found in the text, and is not there only because a list names it.
        self.found = target.mined.copy()
        if spans := aligned_keys(files["votes"]):
            self.kinds.append(Alignment(source, target, files["segments"], files["votes"]))
            self.found[[target.row[key] for key in spans if key in target.row]] = True
        if files["encoded"]:
            vectors = map(np.load, files["encoded"])
            self.kinds.append(Meaning(next(vectors), next(vectors), files["meanings"]))
        self.is_translated, self.is_encoded = bool(spans), bool(files["encoded"])
        alike = self.sound.sure_pairs()  # of which those of single words teach parts
        self.alike = alike[np.array([len(source.words[row]) == 1 for row in alike[:, 0]], bool)]

    def rows(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Typed pairs as rows of the catalogues, with -1 for a side that its corpus lacks."""
        rows = [(self.source.row(source), self.target.row(target)) for source, target in pairs]
        return np.array([[-1 if r is None else r for r in pair] for pair in rows], int).reshape(
            -1, 2
        )
