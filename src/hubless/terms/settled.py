"""What the user has settled, as typed: their list, and any number of files of decisions."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.decisions import (
    REJECTED,
    UNDONE,
    Decision,
    DecisionTable,
    NotDecisionsError,
    Subject,
    read_decision_tables,
)
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import Pair, read_synonyms
from hubless.languages import language_for

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")  # such a file may have been meant as decisions
TELLING_ROWS = 10  # fewer may all be exceptions, such as DNA for DNA
# Greek letters are no sign of a language, since any science uses them.
NOT_LATIN = re.compile(r"[^\W\d_A-Za-zª-ϿḀ-῿Ａ-ｚ]")

logger = logging.getLogger(__name__)


class Settled(NamedTuple):
    """The first three fields are for a ranker to learn from: no pair is both right and wrong."""

    listed: list[Pair]  # from the dictionary or the known synonyms
    accepted: list[Pair]
    rejected: list[Pair]  # in review, or forbidden by the list
    whole_list: Sequence[Pair] = ()  # in the user's order; a synonym goes one way
    forbidden: Sequence[Pair] = ()  # an empty term forbids the candidate everywhere
    decisions: Sequence[Decision] = ()  # oldest first

    @classmethod
    def of_glossary(
        cls, coverage: StrPath, decisions: Sequence[StrPath], languages: Sequence[str]
    ) -> "Settled":
        rows = sorted(read_table(coverage), key=lambda row: int(row["row"]))
        pairs = [((row["source"], row["target"]), row["status"] == "forbidden") for row in rows]
        allowed = [pair for pair, is_forbidden in pairs if all(pair) and not is_forbidden]
        forbidden = [pair for pair, is_forbidden in pairs if is_forbidden]
        return cls._of(allowed, forbidden, decisions, subject_of("lexicon", languages))

    @classmethod
    def of_synonyms(
        cls, pairs: StrPath | None, decisions: Sequence[StrPath], language: str
    ) -> "Settled":
        allowed, forbidden = read_synonyms(pairs) if pairs else ([], [])
        return cls._of(allowed, forbidden, decisions, subject_of("synonyms", [language]))

    @classmethod
    def _of(
        cls, allowed: list[Pair], forbidden: list[Pair], files: Sequence[StrPath], subject: Subject
    ) -> "Settled":
        """Files on other subjects are passed over: `check_file` has refused any stray one."""
        fitted = [_fitted(table, subject, file) for file in files for table in _tables(file)]
        decisions = sorted(chain(*filter(None, fitted)), key=lambda decision: decision.time)
        same = frozenset if subject.branch == "synonyms" else tuple
        newest = [history[-1] for history in histories(decisions, lambda d: same(d.pair))]
        rejected = [d.pair for d in newest if d.choice == REJECTED] + [*filter(all, forbidden)]
        wrong = set(map(same, rejected))
        accepted = [d.pair for d in newest if d.accepts and same(d.pair) not in wrong]
        distinct: dict[object, Pair] = {}
        for pair in allowed:
            distinct.setdefault(same(pair), pair)
        listed = [pair for pair in distinct.values() if same(pair) not in wrong]
        return cls(listed, accepted, rejected, allowed, forbidden, decisions)


def histories(
    decisions: Sequence[Decision], about: Callable[[Decision], Hashable]
) -> list[list[Decision]]:
    """The decisions about each thing, oldest first, without those that were undone."""
    undone = {(about(d), d.time, d.reviewer) for d in decisions if d.choice == UNDONE}
    groups = defaultdict(list)
    for decision in decisions:
        if (about(decision), decision.time, decision.reviewer) not in undone:
            groups[about(decision)].append(decision)
    return list(groups.values())


def subject_of(branch: str, languages: Sequence[str]) -> Subject:
    return Subject(branch, language_for(languages[0]).code, language_for(languages[-1]).code)


def passes_for(path: StrPath, subject: Subject) -> bool:
    """Whether a file that does not state its subject would be taken for this one."""
    return any(not table.subject and _fitted(table, subject, path) for table in _tables(path))


def check_file(path: Path, subjects: Sequence[Subject], *, by_name: bool) -> None:
    """Refuse decisions that none of the subjects would use. A folder may hold other files too."""
    for table in read_decision_tables(path) if by_name else _tables(path, warn=False):
        if all(_fitted(table, subject, path) is None for subject in subjects):
            raise InputError(
                f"{path}: holds decisions on {table.subject or 'another product'}, not on "
                f"{subjects[0]}; name it under its own product, or move it away"
            )


def _tables(path: StrPath, *, warn: bool = True) -> list[DecisionTable]:
    try:
        return read_decision_tables(path)
    except NotDecisionsError as error:
        if warn and Path(path).suffix.lower() in TABLE_SUFFIXES:
            logger.warning(f"Passed over {error}.")
        return []


def _fitted(table: DecisionTable, subject: Subject, path: StrPath) -> list[Decision] | None:
    """The decisions in the subject's direction, or None if they are about something else."""
    stated = table.subject or _likely_subject(table.decisions, subject, Path(path).name)
    if stated == subject:
        return table.decisions
    return [d.turned() for d in table.decisions] if stated == subject.turned() else None


def _likely_subject(decisions: list[Decision], wanted: Subject, name: str) -> Subject | None:
    """Version 1 does not state its subject, but the download's name and its scripts show it."""
    download = name.partition("-decisions")[0]
    if download in {"lexicon", "synonyms"} - {wanted.branch}:
        return None
    # Each of these says whether its side is in another script than Latin.
    source, target = (language_for(code).script != "LATIN" for code in wanted[1:])
    rows = Counter(tuple(bool(NOT_LATIN.search(word)) for word in d.pair) for d in decisions)
    straight, turned = rows[source, target], rows[target, source]
    if download != wanted.branch:
        in_one_foreign_script = source != target and rows[True, True] > straight + turned
        if in_one_foreign_script or (len(decisions) >= TELLING_ROWS and not straight + turned):
            return None
    return wanted if straight >= turned else wanted.turned()
