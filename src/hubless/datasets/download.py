"""Downloads that end in a whole, checked file or in a one-line error. One connection at a time."""

import logging
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pooch
import requests
from urllib3.exceptions import MaxRetryError

from hubless import __version__
from hubless.datasets.atomic import atomically
from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.progress import Progress

HEADERS = {
    # Wikimedia turns away the default agents of Python's libraries.
    "User-Agent": f"Hubless/{__version__} (corpus downloader for bilingual glossaries)",
    "Accept-Encoding": "identity",
}
TIMEOUT_SECONDS = 60
SECONDS_BEFORE_RETRIES = (1, 4)
LONGEST_RETRY_AFTER = 120
CHUNK_BYTES = 1 << 16
LARGEST_LISTING = 1 << 24
WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)

Result = TypeVar("Result")
logger = logging.getLogger(__name__)


class NotFoundError(InputError):
    """The server says that it has no such file."""


class _WrongContent(Exception):
    """The server answered, but not with the file."""


def download(url: str, destination: StrPath, checksum: str | None = None) -> Path:
    """Fetch `url`, unless `destination` exists: a file that is there is used as it is.

    `checksum` is a SHA-256 digest in hexadecimal, or another with its name, as in `md5:...`.
    """
    destination = Path(destination)
    if destination.exists():
        return destination

    def attempt(partial: Path) -> None:
        bar = _Bar(f"Downloading {destination.name}", 0, "B")
        downloader = pooch.HTTPDownloader(
            progressbar=bar, chunk_size=CHUNK_BYTES, headers=HEADERS, timeout=TIMEOUT_SECONDS
        )
        downloader(url, partial, None)
        _verify(partial, checksum)

    logger.info("Downloading %s", url)
    with atomically(destination) as partial:
        _with_retries(url, lambda: attempt(partial), f"save that file by hand as {destination}")
    return destination


def fetch(url: str, by_hand: str, limit: int = LARGEST_LISTING, page: bool = False) -> bytes:
    """The first `limit` bytes at `url`, which must not be a web page unless `page` is set.

    `by_hand` tells the user what to do without the server.
    """

    def attempt() -> bytes:
        content = bytearray()
        with requests.get(url, headers=HEADERS, timeout=TIMEOUT_SECONDS, stream=True) as response:
            response.raise_for_status()
            for chunk in response.iter_content(CHUNK_BYTES):
                content += chunk
                if len(content) >= limit:
                    break
        if not page:
            _refuse_stand_in(bytes(content[:CHUNK_BYTES]))
        return bytes(content[:limit])

    return _with_retries(url, attempt, by_hand)


def list_folder(url: str, pattern: str, by_hand: str) -> list[str]:
    """The sorted names that match `pattern` in a server's listing of a folder; at least one."""
    listing = fetch(url, by_hand, page=True).decode(errors="replace")
    links = re.findall(r"""href=["']([^"']*)""", listing, re.IGNORECASE)
    names = {link.rstrip("/").rpartition("/")[2] for link in links}
    if matching := sorted(name for name in names if re.fullmatch(pattern, name)):
        return matching
    raise InputError(
        f"{url}: the page is not the expected listing of files; "
        f"check the address and run again, or {by_hand}"
    )


class _Bar(Progress):
    """`Progress` in the shape that pooch drives."""

    update = Progress.advance

    def reset(self) -> None: ...

    def close(self) -> None: ...


def _verify(path: Path, checksum: str | None) -> None:
    with path.open("rb") as file:
        _refuse_stand_in(file.read(CHUNK_BYTES))
    if checksum:
        algorithm, _, expected = checksum.lower().rpartition(":")
        found = pooch.file_hash(str(path), algorithm or "sha256")
        if found != expected:
            raise _WrongContent(f"the download's checksum is {found}, not {expected}")


def _refuse_stand_in(start: bytes) -> None:
    if not start:
        raise _WrongContent("the server sent an empty file")
    if WEB_PAGE.match(start):
        raise _WrongContent("the server sent a web page (an error or a login?) instead of the file")


def _with_retries(url: str, attempt: Callable[[], Result], by_hand: str) -> Result:
    waits = iter(SECONDS_BEFORE_RETRIES)
    while True:
        try:
            return attempt()
        except (requests.RequestException, _WrongContent) as error:
            cause, wait = _cause(error), next(waits, None)
            response = error.response if isinstance(error, requests.HTTPError) else None
            status = 0 if response is None else response.status_code
            # Requests' complaints about the address itself are ValueErrors.
            if isinstance(error, ValueError) or (400 <= status < 500 and status not in (408, 429)):
                kind = NotFoundError if status in (404, 410) else InputError
                raise kind(f"{url}: {cause}; check the address, or {by_hand}") from error
            if wait is None:
                raise InputError(f"{url}: {cause}; run again later, or {by_hand}") from error
            if (
                response is not None
                and (asked := response.headers.get("Retry-After", "")).isdigit()
            ):
                wait = min(int(asked), LONGEST_RETRY_AFTER)
            logger.info("%s: %s; trying again in %d s", url, cause, wait)
            time.sleep(wait)


def _cause(error: Exception) -> str:
    match error:
        case _WrongContent():
            return str(error)
        case requests.HTTPError(response=requests.Response() as response):
            return f"the server answered {response.status_code} {response.reason}"
        case ValueError():
            return "not a valid http or https address"
        case requests.TooManyRedirects():
            return "the server redirects without end"
        case requests.exceptions.SSLError():
            return "no secure connection could be made (an untrusted certificate?)"
        case requests.ConnectionError(args=(MaxRetryError(), *_)):
            return "the server cannot be reached (no network?)"
        case _:
            return "the connection was cut or stalled before the end"
