import pytest
from loopback import WIKIPEDIA

from hubless.datasets.wikipedia import download_wikipedia
from hubless.errors import InputError

JUNE = f"{WIKIPEDIA}2026-06-01/xml/bzip2/"
FIRST, SECOND = "jawiki-2026-06-01-p9p99.xml.bz2", "jawiki-2026-06-01-p100p200.xml.bz2"


@pytest.fixture
def url(server):
    server.add_dump("2026-05-01", {"p1p9": b"may"})
    server.add_dump("2026-06-01", {"p100p200": b"june 2", "p9p99": b"june 1"})
    return server.add_dump("2026-07-01", {"p1p9": b"july"}, complete=False)


def contents(url, folder):
    return [path.read_bytes() for path in download_wikipedia(url, folder)]


def test_takes_the_newest_complete_dump_in_page_order_then_needs_no_network(server, url, tmp_path):
    assert contents(url, tmp_path / "jawiki") == [b"june 1", b"june 2"]
    server.stop()
    assert contents(url.rstrip("/"), tmp_path / "jawiki") == [b"june 1", b"june 2"]


@pytest.mark.parametrize("fault", ["cut", "page", "corrupt", 503])
def test_resumes_the_dump_that_it_began(server, url, tmp_path, fault):
    server.faults[JUNE + SECOND] = [fault] * 3
    with pytest.raises(InputError, match=SECOND):
        download_wikipedia(url, tmp_path)
    server.add_dump("2026-08-01", {"p1p9": b"august"})
    server.requests.clear()
    assert contents(url, tmp_path) == [b"june 1", b"june 2"]
    assert server.requests == [JUNE + SECOND]


@pytest.mark.parametrize("fault", ["cut", "page", "corrupt", 503])
def test_a_bad_manifest_is_not_kept_nor_an_older_dump_taken(server, url, tmp_path, fault):
    server.faults[JUNE + "SHA256SUMS"] = [fault] * 3
    with pytest.raises(InputError, match="SHA256SUMS"):
        download_wikipedia(url, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_part_put_there_by_hand_settles_the_date(url, tmp_path):
    (tmp_path / "jawiki-2026-05-01-p1p9.xml.bz2").write_bytes(b"mine")
    assert contents(url, tmp_path) == [b"mine"]


def test_a_withdrawn_dump_names_the_remedy(server, url, tmp_path):
    del server.files[JUNE + SECOND]
    with pytest.raises(InputError, match="is gone; empty"):
        download_wikipedia(url, tmp_path)
    assert (tmp_path / FIRST).exists()


def test_a_manifest_cannot_name_a_file_outside_the_folder(server, url, tmp_path):
    server.files[JUNE + "SHA256SUMS"] = f"{'0' * 64}  ../{FIRST}\n".encode()
    with pytest.raises(InputError, match="not a list of checksums"):
        download_wikipedia(url, tmp_path / "jawiki")
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_line_does_not_lose_its_part(server, url, tmp_path):
    server.files[JUNE + "SHA256SUMS"] = server.files[JUNE + "SHA256SUMS"][1:]
    with pytest.raises(InputError, match="not a list of checksums"):
        download_wikipedia(url, tmp_path)


def test_no_complete_dump(server, tmp_path):
    url = server.add_dump("2026-07-01", {"p1p9": b"july"}, complete=False)
    with pytest.raises(InputError, match="no complete dump among 2026-07-01"):
        download_wikipedia(url, tmp_path)


def test_no_network_says_what_to_put_where(server, url, tmp_path):
    server.stop()
    with pytest.raises(InputError, match=f"SHA256SUMS and the parts .* in {tmp_path}"):
        download_wikipedia(url, tmp_path)
