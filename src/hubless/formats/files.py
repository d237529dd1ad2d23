"""Which files a config's paths name, and which of them are no part of a corpus."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from glob import glob, has_magic
from itertools import accumulate, takewhile
from pathlib import Path

from hubless.errors import InputError

# Reasons for skipping.
ASSETS = "images, code and other assets"
ARCHIVES = "archives (unpack them to have them read)"
STRAYS = "stray files"
HIDDEN = "hidden and system folders"
OWN = "the run's own files and folders"

_STRAY_NAME = re.compile(
    r"""
    \..* | thumbs\.db | ehthumbs\.db | desktop\.ini | icon\r  # hidden and system files
    | ~\$.* | .*~ | \#.*\# | .*\.(bak|swp)                    # editors' locks and backups
    | .*\.(part|crdownload|md5|sha1|sha256) | (md5|sha1|sha256)sums | .*:zone\.identifier
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SYSTEM_FOLDERS = {".git", "__MACOSX", "@eaDir", "__pycache__", "node_modules", "$RECYCLE.BIN"}
_ASSET_SUFFIX = re.compile(
    r"""\.(
    png|jpe?g|gif|svgz?|webp|bmp|ico|tiff?|heic|psd|xcf|ai|eps|[ew]mf|mp[34]|wav|ogg|mov|avi|webm
    | woff2?|[ot]tf|eot | s?css|less|[cm]?js|[jt]sx|ts|map|py|pyc|ipynb|rb|php|java|class|jar|c|h
    | cpp|go|rs|sh|bat|ps1|sql|cs|kt|swift|vue|exe|dll|so|o|bin
    | ya?ml|toml|ini|cfg|conf|lock|dtd|xsd|xslt?|db|url|lnk
    )""",
    re.VERBOSE,
)

Judge = Callable[[Path], str | None]  # gives the reason to skip a file or a folder, if any
Found = tuple[Path, str | None]


@dataclass
class Listing:
    """Files and what was skipped, by their names below the folder that the user named."""

    names: dict[Path, str] = field(default_factory=dict)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # name and reason


def list_corpus(patterns: Iterable[str], own: Iterable[str | Path] = ()) -> Listing:
    """The files to read, each once. `own` are the run's config, word lists and output folders."""
    listing, seen = Listing(), set[Path]()
    own_paths = {Path(path).expanduser().resolve() for path in own}
    for pattern in patterns:
        root, found = _find(pattern, partial(_reason_to_skip, own=own_paths))
        for path, reason in found:
            name = os.fsencode(path.relative_to(root)).decode(errors="replace")
            if reason:
                listing.skipped.append((name, reason))
            elif (place := path.resolve()) not in seen:
                seen.add(place)
                listing.names[path] = name
    return listing


def find_files(pattern: str) -> list[Path]:
    """All files of a path, a folder (at any depth) or a glob, sorted by name."""
    return [path for path, _ in _find(pattern, lambda path: None)[1]]


def is_stray(path: str | Path) -> bool:
    """Whether a system, an editor or a download left this file among the user's own."""
    path = Path(path)
    return bool(_STRAY_NAME.fullmatch(path.name)) or not _SYSTEM_FOLDERS.isdisjoint(path.parts)


def suffix_of(path: Path) -> str:
    """In lower case, and under that of any compression."""
    return Path(re.sub(r"\.(gz|bz2|xz)$", "", path.name.lower())).suffix


def _reason_to_skip(path: Path, own: set[Path]) -> str | None:
    if own and path.resolve() in own:
        return OWN
    if path.is_dir():
        return HIDDEN if path.name.startswith(".") or path.name in _SYSTEM_FOLDERS else None
    if _STRAY_NAME.fullmatch(path.name):
        return STRAYS
    return ASSETS if _ASSET_SUFFIX.fullmatch(suffix_of(path)) else None


def _find(pattern: str, reason_to_skip: Judge) -> tuple[Path, list[Found]]:
    """The folder that a pattern starts from, and what it names there."""
    name = os.path.expanduser(pattern)  # noqa: PTH111 (Path's raises on `~$draft.txt`)
    path, visited = Path(name), set[Path]()
    if os.path.exists(name):  # noqa: PTH110 (Path's takes "" for the working directory)
        root = path if path.is_dir() else path.parent
        found = dict(_walk(path, reason_to_skip, visited))  # what is named outright is read
    elif matches := glob(name, recursive=True, include_hidden=True):  # noqa: PTH207
        root, found = Path(*takewhile(lambda part: not has_magic(part), path.parts)), {}
        for match in sorted(map(Path, matches)):
            # A glob may have passed through what a walk would skip.
            steps = accumulate(match.relative_to(root).parts, Path.joinpath, initial=root)
            skipped = [(step, why) for step in [*steps][1:] if (why := reason_to_skip(step))]
            found.update(skipped[:1] or _walk(match, reason_to_skip, visited))
    else:
        raise InputError(f"{pattern}: no such file or folder (working directory: {Path.cwd()})")
    if not found:
        raise InputError(f"{pattern}: the folder holds no files")
    return root, sorted(found.items())


def _walk(path: Path, reason_to_skip: Judge, visited: set[Path]) -> Iterator[Found]:
    """Links are followed, but no folder is entered twice."""
    if path.is_file():
        yield path, None
    elif not path.is_dir():
        if not is_stray(path):  # Emacs locks are links to nowhere
            raise InputError(f"{path}: a broken link or not a regular file; mend or remove it")
    elif path.resolve() not in visited:
        visited.add(path.resolve())
        try:
            children = sorted(path.iterdir())
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror})") from None
        for child in children:
            reason = reason_to_skip(child)
            yield from [(child, reason)] if reason else _walk(child, reason_to_skip, visited)
