"""Translate a compound by its parts."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from hubless.ranking.sets import set_rows
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import unit_sparse_rows

STEM = 5  # letters
KANJI = re.compile("[一-鿿]")


class Parts:
    """Words, stems and kanji, aligned by the anchors that hold them."""

    def __init__(self, source: Catalogue, target: Catalogue) -> None:
        self.source, self.target = (set_rows(map(_parts, side.words)) for side in (source, target))

    def translate(self, anchors: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Both sides over the target's parts. A source learns nothing from its own anchors."""
        source, _ = _weighted(self.source, anchors.sum(axis=1))
        target, scale = _weighted(self.target, anchors.sum(axis=0))
        own = anchors @ self.target
        translated = source @ (self.source.T @ own) - sparse.diags_array(source.sum(axis=1)) @ own
        translated = sparse.csr_array(translated)
        translated.data[translated.data * scale[translated.indices] < 0.02] = 0
        translated.eliminate_zeros()
        return translated, target


def _parts(words: Sequence[str]) -> list[str]:
    words = " ".join(words).split()
    stems = [KANJI.findall(word) or [word[:STEM]] for word in words]
    return [*words, *(f"{stem}~" for group in stems for stem in group)]


def _weighted(parts: sparse.csr_array, anchored: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """Unit rows, with each part discounted by the number of anchors that hold it."""
    scale = (parts.T @ anchored + 1) ** -0.5
    return sparse.csr_array(unit_sparse_rows(parts.copy()) @ sparse.diags_array(scale)), scale
