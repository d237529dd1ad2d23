import hashlib
import logging

import pytest
from loopback import ERROR_PAGE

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
    ("fault", "cause"),
    [
        ("cut", "broke off"),
        ("page", "web page"),
        ("corrupt", f"does not match the known hash: expected {SHA256}"),
        (503, "answered 503"),
        (404, "answered 404"),
    ],
)
def test_a_fault_leaves_nothing_and_a_rerun_succeeds(server, url, tmp_path, fault, cause):
    server.faults["/data.bin"] = [fault] * 3
    with pytest.raises(InputError, match=cause) as raised:
        download(url, tmp_path / "data.bin", SHA256)
    message = str(raised.value)
    assert "\n" not in message and url in message and str(tmp_path / "data.bin") in message
    assert len(server.requests) == 3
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


def test_a_web_page_is_taken_when_it_is_asked_for(server, tmp_path):
    server.files["/guide.html"] = ERROR_PAGE
    assert download(server.url("/guide.html"), tmp_path / "guide.html").read_bytes() == ERROR_PAGE


def test_progress_is_logged(url, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("hubless.progress.SECONDS_BETWEEN_LINES", 0)
    with caplog.at_level(logging.INFO):
        download(url, tmp_path / "data.bin")
    assert "Downloading: 51%" in caplog.text  # two chunks of 65,536 in 256,000


def test_fetch_can_ask_for_the_start(server, url):
    assert fetch(url, "", first_bytes=1000) == CONTENT[:1000]
    assert server.headers["Range"] == "bytes=0-999"


def test_an_error_page_is_no_listing(server, url):
    assert list_folder(server.url("/"), r".*\.bin", "") == ["data.bin"]
    server.faults["/"] = ["page"]
    with pytest.raises(InputError, match=r"not the expected listing.*ask a friend"):
        list_folder(server.url("/"), r".*\.bin", "ask a friend")
