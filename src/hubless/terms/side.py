"""A corpus with the catalogue of its terms: from the user's words to the catalogue's rows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath
from hubless.terms.catalogue import Catalogue
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans


class Side(NamedTuple):
    """A corpus and the catalogue of its terms."""

    store: TokenStore
    terms: Catalogue

    @classmethod
    def load(cls, store: StrPath, catalogue: StrPath) -> "Side":
        return cls(TokenStore(store), Catalogue.load(catalogue))

    def row(self, typed: str) -> int | None:
        rows = self.terms.row_of_name
        return rows[typed] if typed in rows else self.terms.row.get(self.store.key(typed))

    def why_missing(self, typed: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of these words, with the reason that the catalogue lacks it."""
        keys, counts = {word: self.store.key(word) for word in typed}, {}
        if any(keys.values()):
            found = find_terms(Spans(self.store), filter(None, keys.values()))
            counts = dict(zip(found.keys, found.counts.tolist(), strict=True))
        for word, key in keys.items():
            if count := counts.get(key):
                yield word, f"too rare: its count, {count}, is below min_count"
            else:
                yield word, "not in the corpus"
