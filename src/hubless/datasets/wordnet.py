"""The synonym pairs of NICT's Japanese WordNet."""

import zipfile
import zlib
from pathlib import Path, PurePosixPath

from hubless.datasets.atomic import atomically
from hubless.errors import InputError
from hubless.formats.tables import StrPath

PAIRS_NAME = "jwn_synonyms.ver.1.0"


def unpack_pairs(archive: StrPath, destination: StrPath) -> None:
    """Copy the list of pairs out of the zip, from whichever of its folders holds it."""
    try:
        with zipfile.ZipFile(archive) as members:
            names = [name for name in members.namelist() if PurePosixPath(name).name == PAIRS_NAME]
            pairs = members.read(names[0]) if names else b""
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(
            f"{archive}: not a whole, sound zip archive; delete it to download it again"
        ) from error
    if not pairs:
        raise InputError(f"{archive}: holds no {PAIRS_NAME}; is it WordNet's synonym archive?")
    with atomically(Path(destination)) as partial:
        partial.write_bytes(pairs)
