"""A ranking of catalogue rows, as a table of the user's words."""

from collections.abc import Iterator, Mapping

from hubless.formats.suggestions import Suggestion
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
    write_table(table, Suggestion._fields, _suggestions(rows, ranking, source, target, general))


def _suggestions(
    rows: Mapping[str, int | None],
    ranking: Ranking,
    source: Side,
    target: Side,
    general: frozenset[str],
) -> Iterator[Suggestion]:
    missing = dict(source.why_missing(query for query, row in rows.items() if row is None))
    lines = zip(ranking.candidates, ranking.confidence.round(4), ranking.why, strict=True)
    for query in rows:
        line = [] if query in missing else [values.tolist() for values in next(lines)]
        answers = [answer for answer in zip(*line, strict=True) if answer[0] >= 0]
        status = "general" if query in general else "suggested"
        for rank, (column, chance, why) in enumerate(answers, 1):
            yield Suggestion(query, rank, target.terms.names[column], chance, status, why)
        if not answers:
            yield Suggestion(query, 0, "", 0, "unanswered", missing.get(query, "no candidate"))
