"""Files that appear under their name only when they are whole."""

import errno
import glob
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hubless.errors import InputError


@contextmanager
def atomically(destination: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `destination` unless an error is raised."""
    folder = destination.parent
    partial = folder / f".{destination.name}.{uuid.uuid4().hex}.partial"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for abandoned in folder.glob(f".{glob.escape(destination.name)}.{'?' * 32}.partial"):
            abandoned.unlink(missing_ok=True)
        try:
            yield partial
            with partial.open("ab") as file:
                os.fsync(file.fileno())
            partial.replace(destination)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise InputError(f"{destination}: the disk is full; make room and run again") from error
        raise InputError(
            f"{destination}: cannot be written ({error.strerror}); choose another folder"
        ) from error
