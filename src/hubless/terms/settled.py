"""What the user has settled. It is applied after ranking, by text, so nothing can lose it."""

from collections.abc import Sequence
from typing import NamedTuple

from hubless.formats.decisions import read_decisions
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_synonym_pairs

Pair = tuple[str, str]


class Settled(NamedTuple):
    """Pairs as typed. Decisions overrule the user's list, so no pair is both right and wrong."""

    listed: list[Pair]  # from the dictionary or the known synonyms
    accepted: list[Pair]
    rejected: list[Pair]  # in review, or forbidden by the list

    @classmethod
    def of_glossary(
        cls, coverage: StrPath, decisions: Sequence[StrPath], languages: Sequence[str]
    ) -> "Settled":
        entries = [(row["source"], row["target"]) for row in read_table(coverage)]
        return cls._with([pair for pair in entries if all(pair)], decisions)

    @classmethod
    def of_synonyms(
        cls, pairs: StrPath | None, decisions: Sequence[StrPath], language: str
    ) -> "Settled":
        return cls._with(read_synonym_pairs(pairs) if pairs else [], decisions)

    @classmethod
    def _with(cls, listed: list[Pair], decisions: Sequence[StrPath]) -> "Settled":
        decided = read_decisions(decisions)
        return cls(
            [pair for pair in listed if decided.get(pair, True)],
            [pair for pair, accepted in decided.items() if accepted],
            [pair for pair, accepted in decided.items() if not accepted],
        )
