"""A web server on 127.0.0.1 that serves files from memory, lists folders and fails on demand.

In a test module or a conftest: `from loopback import server  # noqa: F401`.
"""

import contextlib
import gzip
import hashlib
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

ERROR_PAGE = b"\n<!DOCTYPE html>\n<html><body>Down for maintenance</body></html>"
WIKIPEDIA = "/other/mediawiki_content_current/jawiki/"
BASELINE = "/pubmed/baseline/"


class Server(ThreadingHTTPServer):
    """`files` maps paths to bytes, and `requests` records the paths asked for;
    `headers` are the last request's.

    `faults[path]` lists what the next requests get instead of the file: an HTTP status, "cut"
    (half of the promised bytes), "page" (an error page with status 200) or "corrupt".
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requests = {}, defaultdict(list), []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.shutdown()
        self.server_close()

    def url(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def add_dump(self, date, parts, complete=True):
        """Lay out a Wikimedia export, from parts such as {"p1p99": bytes}; return its URL."""
        folder, manifest = f"{WIKIPEDIA}{date}/xml/bzip2/", ""
        for pages, content in parts.items():
            name = f"jawiki-{date}-{pages}.xml.bz2"
            self.files[folder + name] = content
            manifest += f"{hashlib.sha256(content).hexdigest()}  {name}\n"
        if complete:
            self.files[folder + "SHA256SUMS"] = manifest.encode()
        return self.url(WIKIPEDIA)

    def add_baseline(self, documents, edition=26):
        """Lay out a PubMed baseline, from the XML of each file; return its URL."""
        self.files[BASELINE + "README.txt"] = b"The baseline"
        for number, xml in enumerate(documents, 1):
            name, content = f"pubmed{edition}n{number:04}.xml.gz", gzip.compress(xml, 1, mtime=0)
            self.files[BASELINE + name] = content
            checksum = f"MD5({name})= {hashlib.md5(content).hexdigest()}\n"
            self.files[f"{BASELINE}{name}.md5"] = checksum.encode()
        return self.url(BASELINE)

    def content(self, path):
        if not path.endswith("/"):
            return self.files.get(path)
        inside = (name.removeprefix(path) for name in self.files if name.startswith(path))
        names = sorted({"".join(name.partition("/")[:2]) for name in inside})
        links = "".join(f'<a href="{name}">{name}</a>\n' for name in ["../", *names])
        return f"<html><body><pre>{links}</pre></body></html>".encode() if names else None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.headers = self.headers
        faults = self.server.faults[self.path]
        fault, content = faults.pop(0) if faults else None, self.server.content(self.path)
        if self.headers.get("User-Agent", "python").lower().startswith("python"):
            fault = 403  # as Wikimedia does
        if isinstance(fault, int) or content is None:
            self.send_error(fault or 404)
            return
        content = {"page": ERROR_PAGE, "corrupt": content[::-1]}.get(fault, content)
        if part := self.headers["Range"]:
            content = content[: int(part.removeprefix("bytes=0-")) + 1]
        self.send_response(206 if part else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # the client may have gone
            self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A running `Server`; downloads in this process retry without waiting."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))
    with Server() as running:
        yield running
