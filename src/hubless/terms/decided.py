"""From any number of files of decisions to those that count."""

import logging
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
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

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")  # such a file may have been meant as decisions
TELLING_ROWS = 10  # fewer may all be exceptions, such as DNA for DNA

logger = logging.getLogger(__name__)


def subject_of(branch: str, languages: Sequence[str]) -> Subject:
    return Subject(branch, language_for(languages[0]).code, language_for(languages[-1]).code)


def _tables(path: StrPath) -> list[DecisionTable]:
    try:
        return read_decision_tables(path)
    except NotDecisionsError as error:
        if Path(path).suffix.lower() in TABLE_SUFFIXES:
            logger.warning(f"Passed over {error}.")
        return []


def read_decisions(paths: Iterable[StrPath], subject: Subject) -> list[Decision]:
    """The subject's decisions in its direction, oldest first; rows without a time as listed.

    Other files are passed over, since `check_file` has refused any that should not be there.
    """
    fitted = [_fitted(table, subject, path) or [] for path in paths for table in _tables(path)]
    return sorted(chain(*fitted), key=lambda decision: decision.time)


def passes_for(path: StrPath, subject: Subject) -> bool:
    """Whether a file that does not state its subject would be taken for this one."""
    return any(not table.subject and _fitted(table, subject, path) for table in _tables(path))


def check_file(path: Path, subjects: Sequence[Subject], *, by_name: bool) -> None:
    """Refuse decisions that none of the subjects would use. A folder may hold other files too."""
    try:
        tables = read_decision_tables(path)
    except NotDecisionsError:
        if by_name:
            raise
        return
    for table in tables:
        if all(_fitted(table, subject, path) is None for subject in subjects):
            raise InputError(
                f"{path}: holds decisions on {_described(table.subject)}, not on "
                f"{_described(subjects[0])}; name it under its own product, or move it away"
            )


def _described(subject: Subject | None) -> str:
    if subject is None:
        return "another product"
    if subject.branch == "synonyms":
        return f"synonyms in {subject.source}"
    return f"a glossary from {subject.source} to {subject.target}"


def _fitted(table: DecisionTable, subject: Subject, path: StrPath) -> list[Decision] | None:
    """The decisions in the subject's direction, or None if they are about something else."""
    stated = table.subject or _likely_subject(table.decisions, subject, Path(path).name)
    if stated == subject:
        return table.decisions
    if stated == (subject.branch, subject.target, subject.source):
        return [decision.turned() for decision in table.decisions]
    return None


def _likely_subject(decisions: list[Decision], wanted: Subject, name: str) -> Subject | None:
    """Version 1 does not state its subject, but the download's name and its scripts show it."""
    download = name.partition("-decisions")[0]
    if download in {"lexicon", "synonyms"} - {wanted.branch}:
        return None
    source, target = (language_for(code).script == "LATIN" for code in wanted[1:])
    rows = Counter((_is_latin(d.term), _is_latin(d.candidate)) for d in decisions)
    straight, turned = rows[source, target], rows[target, source]
    if download != wanted.branch:
        in_one_foreign_script = source != target and rows[False, False] > straight + turned
        if in_one_foreign_script or (len(decisions) >= TELLING_ROWS and not straight + turned):
            return None
    return wanted if straight >= turned else Subject(wanted.branch, wanted.target, wanted.source)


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
