"""Between the user's words and a catalogue's rows: queries in, ranked suggestions out."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hubless.formats.tables import StrPath, write_table
from hubless.ranking.reranker import SHOWN, Ranking
from hubless.terms.side import Side

logger = logging.getLogger(__name__)


class Verdicts(NamedTuple):
    """What is settled. An accepted pair is kept even if a corpus lacks it."""

    rows: dict[tuple[int, int], bool]  # whether each pair of rows is accepted
    beyond: dict[str, list[str]]  # by a term's key, accepted answers that make no pair of rows
    terms: list[str]  # those with an accepted answer, as typed

    @classmethod
    def place(
        cls, decisions: Mapping[tuple[str, str], bool], source: Side, target: Side
    ) -> "Verdicts":
        rows, beyond = {}, defaultdict(list)
        for (term, candidate), accepted in decisions.items():
            row, column = source.row(term), target.row(candidate)
            if row is not None and column is not None:
                rows[row, column] = accepted
            elif accepted:
                beyond[source.store.key(term)].append(candidate)
        return cls(rows, beyond, [term for (term, _), accepted in decisions.items() if accepted])


def write_answers(
    queries: Iterable[str],
    source: Side,
    target: Side,
    verdicts: Verdicts,
    rank: Callable[[np.ndarray, int], Ranking],
    *,
    columns: Sequence[str],
    table: StrPath,
    unanswered: StrPath,
) -> None:
    """For each query its accepted answers as certain, then the best that are undecided."""
    rows = {query: source.row(query) for query in queries}
    present = np.array([row for row in rows.values() if row is not None], int)
    spare = max(Counter(row for row, _ in verdicts.rows).values(), default=0)
    rankings = zip(*rank(present, SHOWN + spare), strict=True)
    names, missing = target.terms.names, []
    accepted: dict[int | None, list[str]] = defaultdict(list)
    for (row, column), verdict in verdicts.rows.items():
        accepted[row] += [names[column]] * verdict

    def suggestions() -> Iterator[tuple]:
        for query, row in rows.items():
            beyond = verdicts.beyond.get(source.store.key(query), []) if verdicts.beyond else []
            answers = [(name, 1.0) for name in accepted.get(row, []) + beyond]
            if row is not None:
                ranked = zip(*(array.tolist() for array in next(rankings)), strict=True)
                answers += [
                    (names[column], round(chance, 4))
                    for column, chance in ranked
                    if column >= 0 and (row, column) not in verdicts.rows
                ]
            if not answers:
                missing.append(query)
            for place, answer in enumerate(answers[:SHOWN], 1):
                yield query, place, *answer

    write_table(table, columns, suggestions())
    reasons = dict.fromkeys(missing, "no candidate is left")
    reasons.update(source.why_missing(query for query in missing if rows[query] is None))
    write_table(unanswered, ["query", "reason"], reasons.items())
    logger.info(f"Answered {len(rows) - len(missing):,} terms.")
    if missing:
        logger.warning(f"{len(missing):,} have no answer: {unanswered} says why.")
