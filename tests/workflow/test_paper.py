"""config/paper.yaml through the real workflow, with a loopback server in the sites' place."""

import bz2
import hashlib
import html
import io
import re
import zipfile
from pathlib import Path
from statistics import fmean, stdev

import pytest
import yaml
from loopback import server  # noqa: F401
from workflow.running import run

from hubless.datasets.demo import write_demo
from hubless.formats.tables import read_json, read_table

PRESET = Path(__file__).parents[2] / "config" / "paper.yaml"


def citation(document):
    return (
        "<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue><PubDate><Year>2006</Year>"
        "</PubDate></JournalIssue></Journal><ArticleTitle>A study.</ArticleTitle><Abstract>"
        f"<AbstractText>{' '.join(document.split())}</AbstractText></Abstract></Article>"
        "</MedlineCitation></PubmedArticle>"
    )


def dump(documents):
    pages = "".join(
        f"<page><title>記事</title><ns>0</ns><revision><text>{{{{Infobox|a=b}}}}\n{document}"
        "&lt;ref&gt;Citation&lt;/ref&gt;\n[[Category:Stub]]</text></revision></page>"
        for document in documents
    )
    return bz2.compress(f"<mediawiki>{pages}</mediawiki>".encode())


@pytest.fixture
def text(tmp_path):
    files = {name: tmp_path / f"{name}.txt" for name in ("en", "ja", "dictionary", "pairs")}
    write_demo(*files.values(), documents=150, seed=0)
    return {name: file.read_text("utf-8") for name, file in files.items()}


@pytest.fixture
def config(server, text):  # noqa: F811
    """The preset, with the server's addresses, and sizes that suit its little text."""
    english, japanese = (text[language].split("\n\n") for language in ("en", "ja"))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("wnjpn-syn-database.1.0/jwn_synonyms.ver.1.0", text["pairs"])
    server.files["/pairs.zip"] = archive.getvalue()
    baseline = f"<PubmedArticleSet>{''.join(map(citation, english))}</PubmedArticleSet>"
    parts = {"p1p75": dump(japanese[:75]), "p76p150": dump(japanese[75:])}
    config = yaml.safe_load(PRESET.read_text("utf-8"))
    config["datasets"] = {
        "medline_url": server.add_baseline([baseline.encode()]),
        "wikipedia_url": server.add_dump("2026-06-01", parts),
        "wordnet_url": server.url("/pairs.zip"),
    }
    config["corpora"]["wikipedia"]["shards"] = config["corpora"]["pne"]["shards"] = 1
    config["lexicon"] |= {"splits": 2, "a_values": [2]}
    config["synonyms"] |= {"min_count": 3, "epochs": 1}
    return config


def supply(folder, name, content):
    (folder / "downloads" / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / "downloads" / name).write_text(content, "utf-8")


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.read_text("utf-8"))).split())


def test_the_preset_from_no_files_to_both_papers(tmp_path, server, config, text):  # noqa: F811
    results = tmp_path / "results"
    refused = run(tmp_path, config, "reproduce-paper")
    assert refused.returncode and "Traceback" not in refused.stderr
    for needed in ["downloads/pne/", "downloads/lsd/", "Life Science", "synonym-experiments"]:
        assert needed in refused.stderr
    assert server.requests == []

    half = run(tmp_path, config, "synonym-experiments")
    assert half.returncode == 0, half.stderr
    assert not any("pubmed" in path for path in server.requests)
    assert read_json(results / "corpora/wikipedia/stats.json")["documents"] == 150
    assert b"Citation" not in (results / "synonyms/vectors.bin").read_bytes()
    assert "run the target reproduce-paper" in words_of(results / "index.html")

    supply(tmp_path, "pne/1985/articles.txt", text["ja"])
    supply(tmp_path, "lsd/terms.tsv", text["dictionary"])
    supply(tmp_path, "lsd/.DS_Store", "")
    whole = run(tmp_path, config, "reproduce-paper", "--verbose")
    assert whole.returncode == 0, whole.stderr
    assert "train_skipgram" not in whole.stderr

    page = words_of(results / "paper/index.html")
    raw = [
        float(row["mrr"])
        for row in read_table(results / "lexicon/sweep.tsv")
        if (row["method"], row["metric"]) == ("raw", "euclidean")
    ]
    assert f"raw {fmean(raw):.1f} ± {stdev(raw):.1f} 15.1 " in page
    assert f"{read_json(results / 'synonyms/experiments.json')['t']:.1f} 71.7" in page
    assert "compounds literal literal" in page and "word2vec gensim" in page
    assert hashlib.sha256(text["dictionary"].encode()).hexdigest() in page
    claims = read_table(results / "paper/claims.tsv")
    assert str(tmp_path) not in page
    assert not (results / "lexicon/evaluation.tsv").exists()
    assert {claim["paper"] for claim in claims} == {"sparsification", "synonyms"}
    assert {claim["verdict"] for claim in claims} <= {"holds", "does not hold", "inconclusive"}
    assert all(claim["claim"] in page for claim in claims)
    sources = re.findall(r'(?:src|href)="(.{5})', (results / "paper/index.html").read_text("utf-8"))
    assert sources.count("data:") == 5
    assert all(source.startswith(("data:", "#")) for source in sources)
    links = re.findall(r'(?:src|href)="([^"]*)', (results / "index.html").read_text("utf-8"))
    assert "paper/index.html" in links and all((results / link).exists() for link in links)

    server.stop()
    assert "Nothing to be done" in run(tmp_path, config, "reproduce-paper").stderr
    reported = run(tmp_path, config, "reproduce-paper", "--report", "report.html")
    assert reported.returncode == 0, reported.stderr
    assert "Each claim of the papers" in (tmp_path / "report.html").read_text("utf-8")

    supply(tmp_path, "lsd/README.txt", "About the dictionary")
    assert "leave only the dictionary" in run(tmp_path, config, "sweep").stderr


def test_generated_text_gets_no_verdicts(tmp_path):
    config = {
        "corpora": {"demo": {"language": "ja", "paths": ["demo:japanese"]}},
        "synonyms": {"corpus": "demo", "pairs": "demo:synonyms", "trainer": "gensim", "epochs": 1},
        "datasets": {"demo_documents": 150},
    }
    finished = run(tmp_path, config, "reproduce-paper")
    assert finished.returncode == 0, finished.stderr
    claims = read_table(tmp_path / "results/paper/claims.tsv")
    assert {claim["verdict"] for claim in claims} == {"not judged"}
    page = words_of(tmp_path / "results/paper/index.html")
    assert "Generated text gets no verdicts" in page and "--configfile config/kyoto.yaml" in page
    assert "The first paper was not run" in page and "does not hold" not in page
