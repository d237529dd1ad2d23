"""A wiki's current pages, from Wikimedia's monthly content exports."""

import re
from contextlib import suppress
from pathlib import Path

from hubless.datasets.atomic import atomically
from hubless.datasets.download import NotFoundError, download, fetch, list_folder
from hubless.errors import InputError

MANIFEST = "SHA256SUMS"
DATE = r"\d{4}-\d\d-\d\d"
PART = rf"(?P<name>\w+-(?P<date>{DATE})-p(?P<first_page>\d+)\w*\.xml\.bz2)"
LISTED_PART = re.compile(rf"(?P<checksum>[0-9a-fA-F]{{64}})\s+\*?(\./)?{PART}")
DUMP = "{url}/{date}/xml/bzip2/{file}"


def download_wikipedia(url: str, folder: Path) -> list[Path]:
    """Fetch the newest complete dump under `url`, a wiki's listing of dates; return its parts.

    `folder` is this wiki's own. The manifest is saved first, so a later call fetches only the
    missing parts of the same dump, and needs no network once they are all there.
    """
    url, manifest = url.rstrip("/"), folder / MANIFEST
    if not manifest.exists():
        content = _newest_manifest(url, folder)
        with atomically(manifest) as partial:
            partial.write_bytes(content)
    parts = _parts(manifest.read_bytes(), str(manifest))
    try:
        for part in parts:
            address = DUMP.format(url=url, date=part["date"], file=part["name"])
            download(address, folder / part["name"], part["checksum"])
    except NotFoundError:
        raise InputError(f"{address} is gone; empty {folder} to start on the newest dump") from None
    return [folder / part["name"] for part in parts]


def _newest_manifest(url: str, folder: Path) -> bytes:
    by_hand = f"save one dump's {MANIFEST} and the parts that it lists by hand in {folder}"
    # Parts that were put there by hand settle the date.
    present = {part["date"] for path in folder.glob("*") if (part := re.fullmatch(PART, path.name))}
    dates = sorted(present or list_folder(f"{url}/", DATE, by_hand), reverse=True)
    for date in dates:
        address = DUMP.format(url=url, date=date, file=MANIFEST)
        with suppress(NotFoundError):  # the dump is still being written
            content = fetch(address, by_hand)
            _parts(content, address)
            return content
    raise InputError(f"{url}: no complete dump among {', '.join(dates)}; {by_hand}")


def _parts(manifest: bytes, origin: str) -> list[re.Match[str]]:
    """In order of page."""
    text = manifest.decode(errors="replace")
    parts = list(LISTED_PART.finditer(text))
    if not parts or len(parts) < text.count(".xml"):
        raise InputError(f"{origin}: not a list of checksums and parts; get a fresh {MANIFEST}")
    return sorted(parts, key=lambda part: int(part["first_page"]))
