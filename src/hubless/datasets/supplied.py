"""The first paper's data that has no bulk download, and that users put in the downloads folder."""

from collections.abc import Collection
from pathlib import Path

from hubless.errors import InputError
from hubless.formats.files import find_files, is_stray
from hubless.formats.tables import StrPath

# Each folder's name in a config, and what belongs in it.
NEEDED = {
    "pne": ("pne:articles", "the articles of PNE (蛋白質核酸酵素, 1985 to 2006), as UTF-8 text"),
    "lsd": (
        "lsd:dictionary",
        "the Life Science Dictionary, as one TSV, CSV or xlsx file of English and Japanese",
    ),
}


def supplied_files(name: str, downloads: StrPath, named: Collection[str]) -> list[Path]:
    """The files in the folder `name`. If none, the error lists all that `named` still lacks."""
    files = _files(Path(downloads, name))
    if not files:
        missing = [
            f"in {Path(downloads, folder)}/, {content}"
            for folder, (source, content) in NEEDED.items()
            if source in named and not _files(Path(downloads, folder))
        ]
        raise InputError(
            f"The first paper needs data that cannot be downloaded. Put {'; and '.join(missing)}. "
            "Or write your own paths in the config. The targets synonym-experiments and synonyms "
            "run without this data, and `--config lexicon=` reproduces the second paper alone."
        )
    if name == "lsd" and len(files) > 1:
        raise InputError(f"{Path(downloads, name)}: leave only the dictionary there, as one file.")
    return files


def _files(folder: Path) -> list[Path]:
    if not (folder.is_dir() and any(folder.iterdir())):
        return []
    return [file for file in find_files(str(folder)) if not is_stray(file)]
