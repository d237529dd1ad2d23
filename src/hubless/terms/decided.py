"""From any number of files of decisions to those that count."""

import logging
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path

from hubless.errors import InputError
from hubless.formats.decisions import (
    UNDECIDED,
    UNDONE,
    Decision,
    DecisionTable,
    NotDecisionsError,
    Subject,
    read_decision_tables,
)
from hubless.formats.tables import StrPath
from hubless.languages import language_for

logger = logging.getLogger(__name__)


def subject_of(product: str, languages: Sequence[str]) -> Subject:
    return Subject(product, language_for(languages[0]).code, language_for(languages[-1]).code)


def read_decisions(paths: Iterable[StrPath], subject: Subject) -> list[Decision]:
    """The subject's decisions in its direction, oldest first; rows without a time as listed.

    Other files are passed over, as `check_files` has already told the user of them.
    """
    decisions: list[Decision] = []
    for path in paths:
        try:
            tables = read_decision_tables(path)
        except NotDecisionsError:
            continue
        for table in tables:
            decisions += _fitted(table, subject, path) or []
    return sorted(decisions, key=lambda decision: decision.time)


def check_files(
    paths: Iterable[Path], subject: Subject, *, named: Sequence[Path], others: dict[Path, Subject]
) -> None:
    """Refuse a `named` file that holds no decisions, and any whose decisions nothing would use.

    `others` are the other product's files, as both products may share one folder.
    """
    for path in paths:
        try:
            tables = read_decision_tables(path)
        except NotDecisionsError as error:
            if path in named:
                raise
            if path.suffix.lower() in (".tsv", ".csv", ".xlsx"):
                logger.warning(f"Passed over {error}.")
            continue
        takers = [subject, others[path]] if path in others else [subject]
        for table in tables:
            if all(_fitted(table, taker, path) is None for taker in takers):
                raise InputError(
                    f"{path}: holds decisions on {_described(table.subject)}, not on "
                    f"{_described(subject)}; name it under its own product, or move it away"
                )


def _described(subject: Subject | None) -> str:
    if subject is None:
        return "another product"
    if subject.product == "synonyms":
        return f"synonyms in {subject.source}"
    return f"a glossary from {subject.source} to {subject.target}"


def _fitted(table: DecisionTable, subject: Subject, path: StrPath) -> list[Decision] | None:
    """The decisions in the subject's direction, or None if they are about something else."""
    stated = table.subject or _likely_subject(table.decisions, subject, Path(path).name)
    if stated == subject:
        return table.decisions
    if stated == (subject.product, subject.target, subject.source):
        return [decision.turned() for decision in table.decisions]
    return None


def _likely_subject(decisions: list[Decision], wanted: Subject, name: str) -> Subject | None:
    """Version 1 does not state its subject, but its scripts and the download's name show it."""
    source, target = (language_for(code).script == "LATIN" for code in wanted[1:])
    rows = Counter((_is_latin(d.term), _is_latin(d.candidate)) for d in decisions)
    straight, turned = rows[source, target], rows[target, source]
    if source != target and (straight or turned or rows[False, False]):
        if rows[False, False] > straight + turned:
            return None
        if not name.startswith("synonyms-decisions"):
            return wanted if straight >= turned else Subject(wanted[0], wanted[2], wanted[1])
    download = name.partition("-decisions")[0]
    return None if download in {"lexicon", "synonyms"} - {wanted.branch} else wanted


def _is_latin(word: str) -> bool:
    """Whether it lacks letters of other scripts, apart from Greek, which any science uses."""
    names = (unicodedata.name(letter, "") for letter in word if letter.isalpha())
    return all("LATIN" in name or "GREEK" in name for name in names)


def histories(
    decisions: Sequence[Decision], about: Callable[[Decision], Hashable]
) -> list[list[Decision]]:
    """The decisions about each thing, oldest first, without those that were undone."""
    undone = {(about(d), d.time, d.reviewer) for d in decisions if d.verdict == UNDONE}
    groups = defaultdict(list)
    for decision in decisions:
        if (about(decision), decision.time, decision.reviewer) not in undone:
            groups[about(decision)].append(decision)
    return list(groups.values())


def overruled(history: list[Decision]) -> list[Decision]:
    """The last word of each other reviewer who decided otherwise than the newest decision."""

    def person(decision: Decision) -> str:
        return decision.reviewer or decision.file

    def meaning(decision: Decision) -> object:
        return decision.accepts or (decision.verdict, decision.correction)

    last_words = {person(decision): decision for decision in history}
    return [
        decision
        for decision in last_words.values()
        if decision.verdict != UNDECIDED and meaning(decision) != meaning(history[-1])
    ]
