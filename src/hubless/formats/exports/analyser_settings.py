"""Search engines' settings under which the Solr rules load. A language has two data files."""

import re
import shutil
from pathlib import Path

from hubless.formats.tables import StrPath

ANALYSER_FILES = ("elasticsearch.json", "opensearch.json", "solr-field-type.xml")

_SETTINGS = Path(__file__).with_name("analysers")


def write_analyser_settings(folder: StrPath, language: str) -> None:
    """Write `ANALYSER_FILES` for a language's code."""
    code = re.split("[-_]", language.lower())[0]
    for name in ANALYSER_FILES:
        suffix = Path(name).suffix
        own, other = _SETTINGS / f"{code}{suffix}", _SETTINGS / f"other{suffix}"
        shutil.copyfile(own if own.exists() else other, Path(folder, name))
