"""What the user has settled, as typed. `settling` applies it after ranking, by text."""

from collections.abc import Sequence
from typing import NamedTuple

from hubless.formats.decisions import REJECTED, Decision
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_synonym_rules
from hubless.terms.decided import histories, read_decisions, subject_of

Pair = tuple[str, str]


class Settled(NamedTuple):
    """The first three fields are for a ranker to learn from: no pair is both right and wrong."""

    listed: list[Pair]  # from the dictionary or the known synonyms
    accepted: list[Pair]
    rejected: list[Pair]  # in review, or forbidden by the list
    entries: Sequence[Pair] = ()  # the whole list in the user's order; a synonym goes one way
    forbidden: Sequence[Pair] = ()  # an empty term forbids the candidate everywhere
    decisions: Sequence[Decision] = ()  # oldest first

    @classmethod
    def of_glossary(
        cls, coverage: StrPath, decisions: Sequence[StrPath], languages: Sequence[str]
    ) -> "Settled":
        rows = sorted(read_table(coverage), key=lambda row: int(row["row"]))
        pairs = [((row["source"], row["target"]), row["status"] == "forbidden") for row in rows]
        return cls._of(
            [pair for pair, forbidden in pairs if all(pair) and not forbidden],
            [pair for pair, forbidden in pairs if forbidden],
            read_decisions(decisions, subject_of("lexicon", languages)),
            both_ways=False,
        )

    @classmethod
    def of_synonyms(
        cls, pairs: StrPath | None, decisions: Sequence[StrPath], language: str
    ) -> "Settled":
        return cls._of(
            read_synonym_rules(pairs) if pairs else [],
            read_synonym_rules(pairs, forbidden=True) if pairs else [],
            read_decisions(decisions, subject_of("synonyms", [language])),
            both_ways=True,
        )

    @classmethod
    def _of(
        cls, entries: list[Pair], forbidden: list[Pair], decisions: list[Decision], both_ways: bool
    ) -> "Settled":
        same = frozenset if both_ways else tuple
        newest = [history[-1] for history in histories(decisions, lambda d: same(d[:2]))]
        rejected = [d[:2] for d in newest if d.verdict == REJECTED] + [*filter(all, forbidden)]
        wrong = set(map(same, rejected))
        accepted = [d[:2] for d in newest if d.accepts and same(d[:2]) not in wrong]
        distinct: dict[object, Pair] = {}
        for pair in entries:
            distinct.setdefault(same(pair), pair)
        listed = [pair for pair in distinct.values() if same(pair) not in wrong]
        return cls(listed, accepted, rejected, entries, forbidden, decisions)
