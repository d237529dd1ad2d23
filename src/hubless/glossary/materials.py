"""All that is known of two corpora before any pair is given."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hubless.evidence import Evidence
from hubless.evidence.alignment import Alignment
from hubless.evidence.alignment.votes import Votes
from hubless.evidence.encoder import Meaning
from hubless.evidence.parts import Makeup
from hubless.evidence.sound import Sound
from hubless.evidence.traits import Traits
from hubless.formats.stored import load
from hubless.terms.catalogue import Catalogue
from hubless.terms.settled import Pair
from hubless.terms.side import Side


class Comparison:
    """The kinds of evidence that learn nothing from pairs, which a rule stores."""

    def __init__(
        self,
        source: Catalogue,
        target: Catalogue,
        translated: np.ndarray,
        votes: Votes,
        encoded: Sequence[np.ndarray],
    ) -> None:
        self.sound = Sound(source, target)
        self.kinds: list[Evidence] = [Traits(source, target)]
        if votes.keys:
            self.kinds.append(Alignment(source, target, translated, votes))
        if encoded:
            self.kinds.append(Meaning(*encoded))
        self.is_translated, self.is_encoded = bool(votes.keys), bool(encoded)
        # Whether the text leads to a target, which is then not there only because a list names it.
        self.found = target.mined.copy()
        self.found[[target.row[key] for key in votes.keys if key in target.row]] = True
        alike = self.sound.sure_pairs()
        self.alike_words = alike[[len(source.words[row]) == 1 for row in alike[:, 0]]]


class Materials:
    """What the earlier rules have stored."""

    def __init__(self, files: Mapping[str, Any], entries: Sequence[Pair]) -> None:
        """`files` are a rule's named inputs, and `entries` any typed pairs that may be known."""
        self.source, self.target = map(Side.load, files["stores"], files["catalogues"])
        self.shape = len(self.source.terms), len(self.target.terms)
        self.surroundings = [*map(load, files["contexts"])]
        self.comparison: Comparison = load(files["comparison"])
        sources, targets = ([*dict.fromkeys(pair[side] for pair in entries)] for side in (0, 1))
        self.makeup = Makeup(self.source.terms, sources), Makeup(self.target.terms, targets)

    def rows(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Typed pairs as rows of the catalogues, with -1 for a side that its corpus lacks."""
        rows = [(self.source.row(source), self.target.row(target)) for source, target in pairs]
        return np.array([-1 if r is None else r for pair in rows for r in pair], int).reshape(-1, 2)
