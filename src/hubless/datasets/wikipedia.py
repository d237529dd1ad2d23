"""A wiki's current pages, from Wikimedia's monthly content exports."""

import logging
import re
from pathlib import Path

from hubless.datasets.atomic import atomically
from hubless.datasets.download import NotFoundError, download, fetch, list_folder
from hubless.errors import InputError
from hubless.formats.tables import StrPath

MANIFEST = "SHA256SUMS"
DATE = r"\d{4}-\d\d-\d\d"
PART = re.compile(rf"(?P<wiki>\w+)-(?P<date>{DATE})-p(?P<first_page>\d+)\w*\.xml\.bz2")
MANIFEST_LINE = re.compile(r"([0-9a-fA-F]{64})\s+\*?(?:\./)?([\w.-]+)")

logger = logging.getLogger(__name__)


def download_wikipedia(url: str, folder: StrPath) -> list[Path]:
    """Fetch the newest complete dump under `url`, a wiki's listing of dates; return its parts.

    `folder` is this wiki's own. The manifest is saved first, so a later call fetches only the
    missing parts of the same dump, and needs no network once they are all there.
    """
    url, folder = url.rstrip("/"), Path(folder)
    manifest = folder / MANIFEST
    if not manifest.exists():
        _save_newest_manifest(url, manifest)
    parts = _parse_manifest(manifest.read_bytes(), str(manifest))
    for number, (part, checksum) in enumerate(parts, 1):
        if part["wiki"] != url.rpartition("/")[2]:
            raise InputError(
                f"{manifest}: lists {part[0]}, not a dump of {url}; use another folder"
            )
        logger.info("Part %d of %d: %s", number, len(parts), part[0])
        try:
            download(f"{_dump_url(url, part['date'])}/{part[0]}", folder / part[0], checksum)
        except NotFoundError as error:
            raise InputError(
                f"{url}: no longer has {part[0]}; empty {folder} to start on the newest dump"
            ) from error
    return [folder / part[0] for part, _ in parts]


def _dump_url(url: str, date: str) -> str:
    return f"{url}/{date}/xml/bzip2"


def _save_newest_manifest(url: str, manifest: Path) -> None:
    folder = manifest.parent
    by_hand = f"save one dump's {MANIFEST} and the parts that it lists by hand in {folder}"
    # Parts that were put there by hand settle the date.
    present = {part["date"] for path in folder.glob("*") if (part := PART.fullmatch(path.name))}
    dates = sorted(present or list_folder(f"{url}/", DATE, by_hand), reverse=True)
    for date in dates:
        address = f"{_dump_url(url, date)}/{MANIFEST}"
        try:
            content = fetch(address, by_hand)
        except NotFoundError:
            logger.info("Passing over the dump of %s, which has no %s", date, MANIFEST)
            continue
        _parse_manifest(content, address)
        with atomically(manifest) as partial:
            partial.write_bytes(content)
        return
    raise InputError(f"{url}: no complete dump among {', '.join(dates)}; {by_hand}")


def _parse_manifest(content: bytes, origin: str) -> list[tuple[re.Match[str], str]]:
    """Each part's name and checksum, in order of page."""
    parts = []
    for number, line in enumerate(content.decode("utf-8-sig", "replace").splitlines(), 1):
        entry = MANIFEST_LINE.fullmatch(line.strip())
        if entry and (part := PART.fullmatch(entry[2])):
            parts.append((part, entry[1]))
        elif line.strip() and (not entry or ".xml" in entry[2]):
            raise InputError(
                f"{origin}, line {number}: not a checksum and the name of a dump's part; "
                f"get a fresh {MANIFEST}"
            )
    if not parts:
        raise InputError(f"{origin}: lists no parts; get a fresh {MANIFEST}")
    return sorted(parts, key=lambda entry: int(entry[0]["first_page"]))
