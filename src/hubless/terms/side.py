"""A corpus with the catalogue of its terms: from the user's words to the catalogue's rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.formats.stored import load
from hubless.formats.tables import StrPath
from hubless.terms.catalogue import Catalogue
from hubless.terms.mining import FoundTerms, find_terms
from hubless.terms.spans import Spans


class Side(NamedTuple):
    store: TokenStore
    terms: Catalogue

    @classmethod
    def load(cls, store: StrPath, catalogue: StrPath) -> "Side":
        return cls(TokenStore(store), load(catalogue))

    def key(self, typed: str) -> str:
        """What all spellings of a term have in common, whether or not the catalogue has it."""
        if typed in self.terms.row_of_name:
            return self.terms.keys[self.terms.row_of_name[typed]]
        key = self.store.key(typed)
        return self.terms.variants.get(key, key)

    def row(self, typed: str) -> int | None:
        return self.terms.row.get(self.key(typed))

    def find(self, typed: Sequence[str]) -> tuple[sparse.csr_array, np.ndarray]:
        """The occurrences and the count of each word. Those that the catalogue lacks are sought."""
        keys, row, terms = [*map(self.key, typed)], self.terms.row, self.terms
        found: list[Catalogue | FoundTerms] = [terms]
        if lacking := {*keys} - row.keys() - {""}:
            found.append(find_terms(Spans(self.store), lacking))
            row = row | {key: number for number, key in enumerate(found[1].keys, len(terms))}
        nowhere = sparse.csr_array((1, len(self.store.tokens)), dtype=np.uint8)  # for the key ""
        occurrences = sparse.vstack([*(part.occurrences for part in found), nowhere], format="csr")
        rows = np.array([row.get(key, -1) for key in keys], int)
        return occurrences[rows], np.hstack([*(part.counts for part in found), 0])[rows]

    def why_missing(self, typed: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of these words, with the reason that the catalogue lacks it."""
        words = [*typed]
        for word, count in zip(words, self.find(words)[1], strict=True):
            too_rare = f"too rare: its count, {count}, is below min_count"
            yield word, too_rare if count else "not in the corpus"
