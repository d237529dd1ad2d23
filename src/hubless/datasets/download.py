"""Downloads by pooch, which end in a whole, checked file or in a one-line error."""

import logging
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests

from hubless import __version__
from hubless.datasets.urls import reveal
from hubless.errors import InputError
from hubless.progress import Progress

# Wikimedia turns away the default agents of Python's libraries.
HEADERS = {"User-Agent": f"Hubless/{__version__}", "Accept-Encoding": "identity"}
TIMEOUT_SECONDS = 60
RETRIES = 2
CHUNK_BYTES = 1 << 16
READ_AND_WRITE = 0o666
NOT_FOUND = (requests.codes.not_found, requests.codes.gone)
PAGE_NAME = re.compile(r"(/|\.x?html?|\.php|\.aspx?)$", re.IGNORECASE)
PAGE_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)

logger = logging.getLogger(__name__)


class NotFoundError(InputError):
    """The server says that it has no such file."""


def introduce(contact: str) -> None:
    """Tell servers whom to contact about these downloads."""
    HEADERS["User-Agent"] = f"Hubless/{__version__} ({contact.strip()})"


def download(url: str, file: Path, checksum: str | None = None) -> Path:
    """Fetch `url`, unless `file` exists. `checksum` is SHA-256, or as in `md5:...`."""
    if not file.exists():
        logger.info("Downloading %s", url)
        _retrieve(url, file, checksum, HEADERS, f"save that file by hand as {file}")
        # pooch's files are private, but a project's folder may be shared.
        file.chmod(file.parent.stat().st_mode & READ_AND_WRITE)
    return file


def fetch(url: str, by_hand: str, *, first_bytes: int | None = None) -> bytes:
    """A small file, or the start of a large one. `by_hand` says what to do without the server."""
    headers = HEADERS | {"Range": f"bytes=0-{first_bytes - 1}"} if first_bytes else HEADERS
    with TemporaryDirectory() as folder:
        file = Path(folder, "file")
        _retrieve(url, file, None, headers, by_hand)
        return file.read_bytes()[:first_bytes]


def list_folder(url: str, pattern: str, by_hand: str) -> list[str]:
    """The sorted names that match `pattern` in a server's listing of a folder; at least one."""
    listing = fetch(url, by_hand).decode(errors="replace")
    links = re.findall(r"""href=["']([^"']*)""", listing, re.IGNORECASE)
    names = {Path(link).name for link in links}
    if matching := sorted(name for name in names if re.fullmatch(pattern, name)):
        return matching
    raise InputError(f"{url}: not the expected listing of files; check the address, or {by_hand}")


class _Bar(Progress):
    """`Progress` in the shape that pooch drives."""

    update = Progress.advance

    def reset(self) -> None: ...

    def close(self) -> None: ...


def _retrieve(url: str, file: Path, checksum: str | None, headers: dict, by_hand: str) -> None:
    def downloader(_url: str, partial: str, store: pooch.Pooch) -> None:
        bar = _Bar("Downloading", 0, "B")
        transfer = pooch.HTTPDownloader(bar, CHUNK_BYTES, headers=headers, timeout=TIMEOUT_SECONDS)
        transfer(reveal(url), partial, store)
        with Path(partial).open("rb") as content:
            start = content.read(CHUNK_BYTES)
        if not start:
            raise ValueError("the server sent an empty file")
        if PAGE_START.match(start) and not PAGE_NAME.search(url):
            raise ValueError("the server sent a web page (an error or a login?), not the file")

    pooch.get_logger().setLevel(logging.WARNING)
    store = pooch.Pooch(file.parent, "", {file.name: checksum}, {file.name: url}, RETRIES)
    try:
        store.fetch(file.name, downloader=downloader)
    except requests.HTTPError as error:
        assert error.response is not None
        status = error.response.status_code
        kind = NotFoundError if status in NOT_FOUND else InputError
        remedy = f"check the address, or {by_hand}"
        raise kind(f"{url}: the server answered {status}; {remedy}") from None
    except requests.RequestException as error:  # its own message would hold the real address
        cause = f"the server cannot be reached, or broke off ({type(error).__name__})"
        raise InputError(f"{url}: {cause}; check the network, or {by_hand}") from None
    except ValueError as error:
        cause = str(error).partition(". ")[0]
        raise InputError(f"{url}: {cause}; run again later, or {by_hand}") from None
