"""Which files a corpus's `paths` name."""

import os
import re
from glob import glob
from pathlib import Path

from hubless.errors import InputError

_STRAY_NAME = re.compile(
    r"""
    \..* | thumbs\.db | ehthumbs\.db | desktop\.ini | icon\r  # hidden and system files
    | ~\$.* | .*~ | \#.*\# | .*\.(bak|swp)                    # editors' locks and backups
    | .*\.(part|crdownload|md5|sha1|sha256) | (md5|sha1|sha256)sums | .*:zone\.identifier
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STRAY_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".snakemake", ".ipynb_checkpoints", "__MACOSX", "@eaDir"}
)


def find_files(pattern: str) -> list[Path]:
    """The files of a path, a folder (at any depth) or a glob, sorted by name."""
    name = os.path.expanduser(pattern)  # noqa: PTH111 (Path's raises on `~$draft.txt`)
    literal = os.path.exists(name)  # noqa: PTH110 (Path's takes "" for the working directory)
    matches = [name] if literal else glob(name, recursive=True, include_hidden=True)  # noqa: PTH207
    if not matches:
        raise InputError(f"{pattern}: no such file or folder (working directory: {Path.cwd()})")
    visited: set[Path] = set()
    files = {file for match in sorted(matches) for file in _files_under(Path(match), visited)}
    if not files:
        raise InputError(f"{pattern}: the folder holds no files")
    return sorted(files)


def is_stray(path: str | Path) -> bool:
    """Whether a system, an editor or a download left this file among the user's own."""
    path = Path(path)
    return bool(_STRAY_NAME.fullmatch(path.name)) or not _STRAY_FOLDERS.isdisjoint(path.parts)


def _files_under(path: Path, visited: set[Path]) -> list[Path]:
    """Links are followed, but no folder is entered twice."""
    if not path.is_dir():
        if path.is_file():
            return [path]
        if is_stray(path):  # Emacs locks are links to nowhere
            return []
        raise InputError(f"{path}: a broken link or not a regular file; mend or remove it")
    if path.resolve() in visited:
        return []
    visited.add(path.resolve())
    try:
        children = sorted(path.iterdir())
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    return [file for child in children for file in _files_under(child, visited)]
