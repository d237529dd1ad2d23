"""The files inside a downloaded archive."""

import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from pathlib import Path

from hubless.datasets.atomic import atomically
from hubless.errors import InputError
from hubless.formats.tables import StrPath


def unpack(archive: StrPath) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file in a zip or a tar archive, whatever its folder there."""
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                yield from ((Path(name).name, zipped.read(name)) for name in zipped.namelist())
            return
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield Path(member.name).name, file.read()
    except (tarfile.TarError, zipfile.BadZipFile, BadGzipFile, zlib.error, EOFError):
        raise InputError(
            f"{archive}: not a whole, sound archive; delete it to download it again"
        ) from None


def extract(archive: Path, file: Path) -> Path:
    """Write `file`, from the archive's file of that name."""
    if not (content := dict(unpack(archive)).get(file.name)):
        raise InputError(f"{archive}: holds no {file.name}; is it the right archive?")
    with atomically(file) as partial:
        partial.write_bytes(content)
    return file
