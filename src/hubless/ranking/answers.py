"""A ranking of catalogue rows, as a table of the user's words."""

from collections.abc import Mapping
from itertools import chain

from hubless.formats.suggestions import GENERAL, SUGGESTED, UNANSWERED, Suggestion
from hubless.formats.tables import StrPath, write_table
from hubless.ranking.model import Ranking
from hubless.terms.side import Side


def write_ranked(
    table: StrPath,
    rows: Mapping[str, int | None],
    ranking: Ranking,
    source: Side,
    target: Side,
    general: frozenset[str] = frozenset(),
) -> None:
    """`rows` has each query's row, if any, and `ranking` a line for each query that has one."""
    missing = dict(source.why_missing(query for query, row in rows.items() if row is None))
    lines = zip(ranking.candidates, ranking.confidence.round(4), ranking.why, strict=True)

    def answers(query: str) -> list[tuple]:
        line = [] if query in missing else [values.tolist() for values in next(lines)]
        status = GENERAL if query in general else SUGGESTED
        return [
            (query, rank, target.terms.names[candidate], chance, status, why)
            for rank, (candidate, chance, why) in enumerate(zip(*line, strict=True), 1)
            if candidate >= 0
        ] or [(query, 0, "", 0, UNANSWERED, missing.get(query, "no candidate"))]

    write_table(table, Suggestion._fields, chain.from_iterable(map(answers, rows)))
