"""Between the user's words and a catalogue's rows: queries in, ranked suggestions out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hubless.corpus.spans import Spans
from hubless.corpus.store import TokenStore
from hubless.corpus.terms import find_terms
from hubless.formats.suggestions import Suggestion
from hubless.formats.tables import StrPath, write_table
from hubless.ranking.catalogue import Catalogue
from hubless.ranking.reranker import SHOWN, Ranking

Query = tuple[str, int]  # as typed, and its row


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

    def look_up(self, typed: Sequence[str]) -> tuple[list[Query], list[tuple[str, str]]]:
        """The queries that can be answered, and the others with the reason."""
        rows = {word: self.row(word) for word in typed}
        missing = {word: self.store.key(word) for word, row in rows.items() if row is None}
        counts = {}
        if keys := [*filter(None, missing.values())]:
            found = find_terms(Spans(self.store), keys)
            counts = dict(zip(found.keys, found.counts.tolist(), strict=True))
        reasons = [
            (word, f"too rare: its count, {count}, is below min_count")
            if (count := counts.get(key))
            else (word, "not in the corpus")
            for word, key in missing.items()
        ]
        return [(word, row) for word, row in rows.items() if row is not None], reasons


def decided_rows(
    decisions: Mapping[tuple[str, str], bool], source: Side, target: Side
) -> dict[tuple[int, int], bool]:
    """The decisions about terms that are in the catalogues."""
    rows = (((source.row(s), target.row(t)), verdict) for (s, t), verdict in decisions.items())
    return {(s, t): verdict for (s, t), verdict in rows if s is not None and t is not None}


def suggest(
    queries: Sequence[Query],
    ranking: Ranking,
    names: Sequence[str],
    decided: Mapping[tuple[int, int], bool],
) -> Iterator[Suggestion]:
    """Each query's accepted answers as certain, then its best undecided ones.

    `ranking` has a row per query, with ranks to spare in place of the rejected.
    """
    accepted: dict[int, list[tuple[int, float]]] = {}
    for (row, candidate), verdict in decided.items():
        if verdict:
            accepted.setdefault(row, []).append((candidate, 1.0))
    for (typed, row), candidates, confidence in zip(queries, *ranking, strict=True):
        ranked = zip(candidates.tolist(), np.round(confidence, 4).tolist(), strict=True)
        undecided = [(c, chance) for c, chance in ranked if c >= 0 and (row, c) not in decided]
        for rank, (candidate, chance) in enumerate((accepted.get(row, []) + undecided)[:SHOWN], 1):
            yield Suggestion(typed, rank, names[candidate], chance)


def write_unanswered(path: StrPath, reasons: Iterable[tuple[str, str]]) -> None:
    write_table(path, ["query", "reason"], reasons)
