import errno
import hashlib
import logging
import os

import pytest

from hubless.datasets.download import download, fetch, list_folder
from hubless.errors import InputError

CONTENT = bytes(range(256)) * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def url(server):
    server.files["/data.bin"] = CONTENT
    return server.url("/data.bin")


@pytest.mark.parametrize(
    "checksum", [None, SHA256, SHA256.upper(), f"md5:{hashlib.md5(CONTENT).hexdigest()}"]
)
def test_downloads_into_a_new_folder_with_ordinary_permissions(url, tmp_path, checksum):
    path = download(url, tmp_path / "new" / "data.bin", checksum)
    (tmp_path / "plain").touch()
    assert path.read_bytes() == CONTENT
    assert list(path.parent.iterdir()) == [path]
    assert path.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_file_that_is_there_is_used_as_it_is(server, url, tmp_path):
    (tmp_path / "data.bin").write_bytes(b"mine")
    assert download(url, tmp_path / "data.bin", SHA256).read_bytes() == b"mine"
    assert server.requests == []


@pytest.mark.parametrize(
    ("fault", "cause", "attempts"),
    [
        ("cut", "connection was cut", 3),
        ("page", "web page", 3),
        ("corrupt", f"checksum is .*, not {SHA256}", 3),
        (503, "answered 503", 3),
        (429, "answered 429", 3),
        (404, "answered 404", 1),
        (403, "answered 403", 1),
    ],
)
def test_a_fault_leaves_nothing_and_a_rerun_succeeds(server, url, tmp_path, fault, cause, attempts):
    server.faults["/data.bin"] = [fault] * attempts
    with pytest.raises(InputError, match=cause) as raised:
        download(url, tmp_path / "data.bin", SHA256)
    message = str(raised.value)
    assert "\n" not in message and url in message and str(tmp_path / "data.bin") in message
    assert len(server.requests) == attempts
    assert list(tmp_path.iterdir()) == []
    assert download(url, tmp_path / "data.bin", SHA256).read_bytes() == CONTENT


@pytest.mark.parametrize("fault", ["cut", "page", 500])
def test_passing_faults_are_retried_even_without_a_checksum(server, url, tmp_path, fault):
    server.faults["/data.bin"] = [fault, fault]
    assert download(url, tmp_path / "data.bin").read_bytes() == CONTENT


def test_an_empty_answer_is_refused(server, tmp_path):
    server.files["/empty"] = b""
    with pytest.raises(InputError, match="empty file"):
        download(server.url("/empty"), tmp_path / "empty")


def test_no_network_says_where_to_put_the_file(server, url, tmp_path):
    server.stop()
    with pytest.raises(InputError, match=r"cannot be reached.*by hand as .*data\.bin"):
        download(url, tmp_path / "data.bin")


def test_an_address_without_a_scheme_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a valid http"):
        download("data.bin", tmp_path / "data.bin")


def test_a_full_disk_is_named_and_leaves_nothing(url, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"data\.bin: the disk is full"):
        download(url, tmp_path / "data.bin")
    assert list(tmp_path.iterdir()) == []


def test_the_remains_of_a_killed_download_are_cleared(url, tmp_path):
    (tmp_path / f".data.bin.{'a' * 32}.partial").write_bytes(CONTENT[:10])
    assert download(url, tmp_path / "data.bin").read_bytes() == CONTENT
    assert [path.name for path in tmp_path.iterdir()] == ["data.bin"]


def test_progress_is_logged(url, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("hubless.progress.SECONDS_BETWEEN_LINES", 0)
    with caplog.at_level(logging.INFO):
        download(url, tmp_path / "data.bin")
    assert "Downloading data.bin: 51%" in caplog.text  # two chunks of 65,536 in 256,000


def test_fetch_stops_at_its_limit(url):
    assert fetch(url, "", limit=70_000) == CONTENT[:70_000]


def test_an_error_page_is_no_listing(server, url):
    assert list_folder(server.url("/"), r".*\.bin", "") == ["data.bin"]
    server.faults["/"] = ["page"]
    with pytest.raises(InputError, match=r"not the expected listing.*ask a friend"):
        list_folder(server.url("/"), r".*\.bin", "ask a friend")
