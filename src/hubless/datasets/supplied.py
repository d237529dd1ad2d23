"""The first paper's data that has no bulk download, and that users put in the downloads folder."""

from pathlib import Path

from hubless.errors import InputError
from hubless.formats.files import find_files, is_stray


def supplied_files(name: str, downloads: str) -> list[Path]:
    folder = Path(downloads, name)
    present = find_files(str(folder)) if any(folder.glob("*")) else []
    files = [file for file in present if not is_stray(file)]
    if not files:
        raise InputError(
            f"{folder} holds no data. The first paper needs data that cannot be downloaded: in "
            f"{downloads}/pne/, the articles of PNE (蛋白質核酸酵素, 1985 to 2006) as UTF-8 text; "
            f"and in {downloads}/lsd/, the Life Science Dictionary as one TSV, CSV or xlsx file. "
            "Or write your own paths in the config. The targets synonym-experiments and synonyms "
            "run without this data, and `--config lexicon=` reproduces the second paper alone."
        )
    if name == "lsd" and len(files) > 1:
        raise InputError(f"{folder}: leave only the dictionary there, as one file.")
    return files
