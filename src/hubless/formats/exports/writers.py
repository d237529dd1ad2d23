"""The table of formats. Each writer returns what it had to leave out."""

import re
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hubless.formats.exports.entry import CONTROL, Entry, LeftOut, sift
from hubless.formats.exports.plain import write_solr, write_sudachi, write_two_columns
from hubless.formats.exports.term_bases import write_tbx, write_xlsx
from hubless.formats.tables import StrPath

ANALYSER_FILES = ("elasticsearch.json", "opensearch.json", "solr-field-type.xml")

_ANALYSERS = Path(__file__).with_name("analysers")  # two files a language


def write_export(
    format: str,
    path: StrPath,
    entries: Sequence[Entry],
    *,
    languages: Sequence[str],
    headers: Sequence[str],
) -> LeftOut:
    """`languages` are two codes. `headers` name the term, rank, candidate and confidence."""
    writers: dict[str, Callable[[Path, list[Entry]], LeftOut]] = {
        "xlsx": partial(write_xlsx, headers=headers),
        "tbx": partial(write_tbx, languages=languages),
        "two_columns": write_two_columns,
        "solr": write_solr,
        "sudachi": write_sudachi,
    }
    kept, left_out = sift(entries, _flaw)
    return left_out + writers[format](Path(path), kept)


def _flaw(word: str) -> str:
    if CONTROL.search(word):
        return "holds a control character"
    return "" if word and word == word.strip() else "is empty, or has white space at an end"


def write_analyser_settings(folder: StrPath, language: str) -> None:
    """Write `ANALYSER_FILES`: search engines' settings under which the Solr rules load."""
    code = re.split("[-_]", language.lower())[0]
    for name in ANALYSER_FILES:
        own, other = (_ANALYSERS / f"{stem}{Path(name).suffix}" for stem in (code, "other"))
        shutil.copyfile(own if own.exists() else other, Path(folder, name))
