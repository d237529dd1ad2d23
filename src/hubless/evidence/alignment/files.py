"""Which files may translate each other, by their names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import numpy as np

from hubless.corpus.layout import Layout
from hubless.languages import Language

FILE_TYPE = re.compile(r"(\.\w{2,5})?(\.gz|\.bz2|\.xz)?$")


def pair_files(layouts: list[Layout], languages: list[Language]) -> np.ndarray:
    """Rows of (source file, target file) whose names differ only in language tags and type.

    Names are compared with their folders, and then without. A last file on each side is a pair too.
    """
    tags = "|".join(language.file_tags for language in languages)
    tag = re.compile(rf"(?<![a-z])({tags})([-_](us|gb|jp))?(?![a-z])")

    def whole_name(name: str) -> str:
        folded = unicodedata.normalize("NFKC", name).casefold()
        return re.sub(r"[\W_]+", "", tag.sub("", FILE_TYPE.sub("", folded)))

    def last_name(name: str) -> str:
        return whole_name(name.rpartition("/")[2])

    unpaired = [
        {file: layout.names[file] for file in np.unique(layout.files[layout.units == 0]).tolist()}
        for layout in layouts
    ]
    pairs = []
    for shorten in whole_name, last_name, lambda _: "":
        source, target = (_by_short_name(files, shorten) for files in unpaired)
        for name in filter(target.__contains__, source):
            pairs.append((source[name], target[name]))
            del unpaired[0][source[name]], unpaired[1][target[name]]
    return np.array(pairs, int).reshape(-1, 2)


def _by_short_name(files: dict[int, str], shorten: Callable[[str], str]) -> dict[str, int]:
    """The files whose short name no other file has."""
    names = {file: shorten(name) for file, name in files.items()}
    uses = Counter(names.values())
    return {name: file for file, name in names.items() if uses[name] == 1}
