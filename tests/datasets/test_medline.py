import gzip
import logging

import pytest
from loopback import BASELINE

from hubless.datasets.medline import download_medline
from hubless.errors import InputError
from hubless.formats.documents.pubmed import read_citations


def baseline_file(number, years):
    """A citation of three sentences for each year."""
    citations = "".join(
        "<PubmedArticle><MedlineCitation><DateRevised><Year>2006</Year></DateRevised><Article>"
        f"<Journal><JournalIssue><PubDate>\n <MedlineDate>{year} Jan-Feb</MedlineDate></PubDate>"
        f"</JournalIssue></Journal><ArticleTitle>Paper {number}-{place}.</ArticleTitle><Abstract>"
        "<AbstractText>In <i>E. coli</i>, p &lt; 0.05 &amp; β rose. It fell.</AbstractText>"
        "</Abstract></Article></MedlineCitation></PubmedArticle>"
        for place, year in enumerate(years)
    )
    return f"<PubmedArticleSet>{citations}</PubmedArticleSet>".encode()


def serve(server, years, **options):
    return server.add_baseline([baseline_file(*file) for file in enumerate(years, 1)], **options)


def titles(url, folder, sentences, year=2006):
    [path] = download_medline(url, folder, year=year, sentences=sentences)
    return [citation.paragraphs[0][len("Paper ") : -1] for citation in read_citations(path)]


def downloaded(folder):
    return sorted(path.name for path in folder.glob("*.gz"))


@pytest.fixture
def url(server):
    return serve(server, [[1990] * 3, [2005, 2005, 2006], [2006, 1970, 2006], [2006] * 3, [2020]])


def test_stops_at_a_citation_and_keeps_its_text(url, tmp_path):
    [path] = download_medline(url, tmp_path, year=2006, sentences=2)
    [citation] = read_citations(path)
    assert citation.year == 2006
    assert list(citation.paragraphs) == ["Paper 3-0.", "In E. coli, p < 0.05 & β rose. It fell."]
    assert downloaded(tmp_path) == ["pubmed26n0003.xml.gz"]


def test_takes_what_there_is_and_says_so(url, tmp_path, caplog):
    with caplog.at_level(logging.WARNING):
        assert titles(url, tmp_path, 100) == ["2-2", "3-0", "3-2", "4-0", "4-1", "4-2"]
    assert "only about 18 of the 100" in caplog.text
    assert len(downloaded(tmp_path)) == 3


def test_finds_a_year_between_runs_of_old_citations(server, tmp_path, monkeypatch):
    monkeypatch.setattr("hubless.datasets.medline.FILES_A_PASS", 20)
    years = [1996 + index // 10 for index in range(300)]  # 2006 is files 101 to 110
    years[102:107] = [1950] * 5
    years[115:190] = [1975] * 75
    url = serve(server, [[year] * 2 for year in years])
    found = titles(url, tmp_path, 24)
    assert len(found) == 8 and len(downloaded(tmp_path)) == 4
    assert {title.split("-")[0] for title in found} <= {"101", "102", "108", "109", "110"}
    assert len(server.requests) < len(years)


@pytest.mark.parametrize("fault", ["cut", "page", "corrupt", 503])
@pytest.mark.parametrize("suffix", ["", ".md5"])
def test_a_rerun_after_a_fault_gives_the_same_sample(server, url, tmp_path, fault, suffix):
    spared = [] if suffix else [None]  # the look at the file's start
    server.faults[f"{BASELINE}pubmed26n0004.xml.gz{suffix}"] = spared + [fault] * 3
    with pytest.raises(InputError, match="pubmed26n0004"):
        titles(url, tmp_path, 9)
    assert [path.name for path in tmp_path.iterdir()] == ["pubmed26n0003.xml.gz"]
    server.faults.clear()
    assert titles(url, tmp_path, 9) == ["3-0", "3-2", "4-0"]


def test_files_put_there_by_hand_need_no_network(server, url, tmp_path):
    server.stop()
    with pytest.raises(InputError, match=f"that hold 2006 by hand in {tmp_path}"):
        titles(url, tmp_path, 3)
    (tmp_path / "pubmed25n0550.xml.gz").write_bytes(gzip.compress(baseline_file(550, [2006] * 2)))
    assert titles(url, tmp_path, 3) == ["550-0"]


def test_editions_are_not_mixed_nor_deleted(url, tmp_path):
    (tmp_path / "pubmed25n0003.xml.gz").write_bytes(gzip.compress(baseline_file(3, [2006])))
    assert titles(url, tmp_path, 6) == ["3-0", "3-2"]
    assert "pubmed25n0003.xml.gz" in downloaded(tmp_path)


def test_an_absent_year_downloads_nothing(url, tmp_path):
    with pytest.raises(InputError, match="no citations of 2012"):
        titles(url, tmp_path, 3, year=2012)
    assert list(tmp_path.iterdir()) == []
