"""Write an export. Those that are lines of text are here: two columns, Solr's and Sudachi's."""

import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from hubless.formats.exports.entry import Entry, by_term
from hubless.formats.exports.limits import objections
from hubless.formats.exports.term_bases import write_tbx, write_xlsx
from hubless.formats.tables import StrPath

ANALYSER_FILES = ("elasticsearch.json", "opensearch.json", "solr-field-type.xml")

_ANALYSERS = Path(__file__).with_name("analysers")  # two files a language
_BOTH_WAYS, _ONLY_REACHED = 0, 1  # Sudachi's flags for how a search expands from and to a word
_FIRST_GROUP = 100_001  # clear of the numbers in Sudachi's own dictionary


def write_export(
    format: str,
    path: StrPath,
    entries: Sequence[Entry],
    *,
    languages: Sequence[str],
    headers: Sequence[str],
) -> list[tuple[str, str, str]]:
    """Return the term, the candidate and the reason of each pair that was left out.

    `languages` are two codes. `headers` name the term, rank, candidate and confidence.
    """
    judged = list(zip(entries, objections(format, entries), strict=True))
    kept = [entry for entry, reason in judged if not reason]
    if format == "xlsx":
        write_xlsx(Path(path), kept, headers)
    elif format == "tbx":
        write_tbx(Path(path), kept, languages)
    else:
        lines = {"two_columns": _two_columns, "solr": _solr_rules, "sudachi": _sudachi_groups}
        Path(path).write_bytes("".join(lines[format](kept)).encode())
    return [(entry.term, entry.candidate, reason) for entry, reason in judged if reason]


def write_analyser_settings(folder: StrPath, language: str) -> None:
    """Write `ANALYSER_FILES`: search engines' settings under which the Solr rules load."""
    code = re.split("[-_]", language.lower())[0]
    for name in ANALYSER_FILES:
        own, other = (_ANALYSERS / f"{stem}{Path(name).suffix}" for stem in (code, "other"))
        shutil.copyfile(own if own.exists() else other, Path(folder, name))


def _two_columns(entries: list[Entry]) -> Iterator[str]:
    return (f"{entry.term}\t{entry.candidate}\n" for entry in entries)


def _solr_rules(entries: list[Entry]) -> Iterator[str]:
    """A one-way rule for each term, `a => a, b, c`, so that b and c do not become synonyms."""
    for words in _groups(entries):
        escaped = [re.sub(r"\\|,|=>|^#", r"\\\g<0>", word) for word in words]
        yield f"{escaped[0]} => {', '.join(escaped)}\n"


def _sudachi_groups(entries: list[Entry]) -> Iterator[str]:
    """A group for each term. Only the term expands, so its synonyms do not reach each other."""
    for group, words in enumerate(_groups(entries), _FIRST_GROUP):
        yield "\n" if group > _FIRST_GROUP else ""
        for number, word in enumerate(words, 1):
            flag = _BOTH_WAYS if number == 1 else _ONLY_REACHED
            yield f"{group},1,{flag},{number},0,0,0,(),{word},,\n"


def _groups(entries: list[Entry]) -> Iterator[list[str]]:
    """Each term, followed by its synonyms."""
    for term, group in by_term(entries).items():
        yield list(dict.fromkeys([term, *(entry.candidate for entry in group)]))
