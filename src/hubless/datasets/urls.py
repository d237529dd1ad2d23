"""URLs as they may be written down: without their passwords and tokens.

The config's URLs are replaced by stand-ins as soon as it is read, so no log, record or page can
hold a secret. The real ones reach the download jobs through the environment.
"""

import hashlib
import os
import re
from typing import Any

URL = re.compile(
    r"""(?P<scheme>\w+://)
    (?:(?P<user>[^/:]*)(?::[^/]*|:(?!\d+/).*)?@)?  # a password may hold a slash
    (?P<place>[^?\#]*)(?P<query>.*)""",
    re.VERBOSE | re.DOTALL,
)
TOKEN_FOLDER = re.compile(r"(?<=/)(?=[^/]*\d)[\w:=-]{16,}(?=/)")
STAND_IN = re.compile(r"\w+://hidden-(\w+)@")
VARIABLE = "HUBLESS_URL_"


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def hide_secrets(value: Any) -> Any:
    """A copy of a config, or of a part of one, with a stand-in for each URL that has a secret."""
    if isinstance(value, dict):
        return {key: hide_secrets(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(hide_secrets, value)]
    if isinstance(value, str) and not STAND_IN.match(value):
        return URL.sub(_hide, value)
    return value


def reveal(url: str) -> str:
    """The real address of a stand-in, or of a file under one."""
    if not (hidden := STAND_IN.match(url)):
        return url
    real = os.environ[VARIABLE + hidden[1]]
    return url.replace(hide_secrets(real).rstrip("/"), real.rstrip("/"))


def _hide(url: re.Match[str]) -> str:
    host, slash, path = url["place"].partition("/")
    place = host + TOKEN_FOLDER.sub("-", slash + path)
    if url[0] == url["scheme"] + place:
        return url[0]
    # The password stays out of the digest, against which it could be guessed.
    name = digest(repr(url.group("user", "place", "query")))
    os.environ[VARIABLE + name] = url[0]
    return f"{url['scheme']}hidden-{name}@{place}"
