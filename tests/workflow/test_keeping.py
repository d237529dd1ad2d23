"""A run keeps the user's edits, results and secrets, and its index tells the truth."""

import base64
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import server  # noqa: F401
from workflow.running import COMMAND, run

from hubless.cli import ROOT, SNAKEFILE
from hubless.datasets.demo import write_demo

CONFIG = {
    "corpora": {
        "en": {"language": "en", "paths": "en.txt"},
        "ja": {"language": "ja", "paths": "ja.txt"},
    },
    "lexicon": {
        "source": "en",
        "target": "ja",
        "dictionary": "terms {1}.tsv",
        "decisions": "decisions",
        "splits": 1,
    },
}
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE]


def command(folder, *words):
    return subprocess.run([*words, "-c1"], cwd=folder, capture_output=True, encoding="utf-8")


def changed(**lexicon):
    return CONFIG | {"lexicon": CONFIG["lexicon"] | lexicon}


def index(folder):
    return (folder / "results/index.html").read_text("utf-8")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    names = ["en.txt", "ja.txt", "terms {1}.tsv", "pairs.tsv"]
    write_demo(*(folder / name for name in names), documents=120, seed=0)
    (folder / "decisions").mkdir()
    finished = run(folder, CONFIG)
    assert finished.returncode == 0, finished.stderr
    return folder, finished


@pytest.fixture
def project(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "project", symlinks=True)


def test_a_run_says_little_and_builds_no_experiment(first_run):
    folder, finished = first_run
    lines = (finished.stdout + finished.stderr).splitlines()
    assert len(lines) < 25 and lines[-1] == "Open results/index.html"
    assert "rule read_corpus:" in (folder / "results/logs/snakemake.log").read_text("utf-8")
    assert not {"edited", "paper"} & {path.name for path in (folder / "results").iterdir()}
    links = re.findall(r'href="([^"]*)"', index(folder))
    assert "lexicon/glossary.tbx" in links
    assert all((folder / "results" / link).exists() for link in links)


@pytest.mark.parametrize("program", [COMMAND, [*SNAKEMAKE, "--configfile=config.yaml", "-k"]])
def test_edits_survive_and_the_run_says_where(project, program):
    edits = {"lexicon/glossary.xlsx": "my corrections", "index.html": "my own page"}
    for name, text in edits.items():
        (project / "results" / name).write_text(text)
    assert run(project, changed(min_confidence=0.123), "--dry-run").returncode == 0
    assert not (project / "results/edited").exists()
    finished = command(project, *program)
    assert finished.returncode == 0, finished.stderr
    kept = dict(re.findall(r"version of results/(.*) is kept as (.*)", finished.stderr))
    assert {name: (project / place).read_text() for name, place in kept.items()} == edits
    assert "0.123" in index(project)


def test_an_edit_that_is_saved_during_a_run_survives(project):
    ranked = project / "results/lexicon/work/ranked.tsv"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, project, CONFIG, "glossary", "--forcerun", "translate_terms")
        while ranked.exists() and not running.done():
            time.sleep(0.01)
        (project / "results/lexicon/glossary.xlsx").write_text("my corrections")
    (place,) = re.findall(r"glossary.xlsx is kept as (.*)", running.result().stderr)
    assert (project / place).read_text() == "my corrections"


def test_the_index_drops_what_is_out_of_date_and_comes_back(project):
    (project / "results/index.html").unlink()
    assert "Nothing to be done" in run(project, CONFIG, "glossary").stderr
    assert "glossary.xlsx" in index(project)
    assert (
        "Nothing to be done"
        in run(project, changed(min_count=3), "results/corpora/en/store").stderr
    )
    assert "glossary.xlsx" not in index(project) and "out of date" in index(project)
    assert run(project, changed(dictionary="gone.tsv")).returncode == 1
    assert "glossary.xlsx" not in index(project) and "gone.tsv" in index(project)


def test_a_failed_step_is_tried_again_and_old_results_are_not_shown(project):
    """Snakemake by itself forgets a changed setting once the step that it changed has failed."""
    config = CONFIG | {
        "corpora": CONFIG["corpora"] | {"ja": {**CONFIG["corpora"]["ja"], "format": "conllu"}}
    }
    for _ in range(2):
        failed = run(project, config)
        assert failed.returncode == 1
        assert failed.stderr.splitlines()[-1].startswith("Error: ")
        assert "did not finish" in index(project) and "glossary.xlsx" not in index(project)


def test_the_demo_stops_beside_real_results(project):
    before = contents(project / "results")
    (project / "config.yaml").rename(project / "mine.yaml")
    for program in (COMMAND, SNAKEMAKE):
        stopped = command(project, *program)
        assert stopped.returncode == 1
        assert "replace the real results" in stopped.stderr
    shutil.copy(ROOT / "config.yaml", project)  # as in a clone
    assert "replace the real results" in command(project, *COMMAND).stderr
    assert contents(project / "results") == before


def test_a_config_named_yml_is_not_passed_over(tmp_path):
    (tmp_path / "config.yml").write_text("corpora: {a: {language: en, paths: a.txt}}")
    stopped = command(tmp_path, *COMMAND)
    assert stopped.returncode == 1
    assert "config.yml was not read" in stopped.stderr.splitlines()[-1]
    assert not (tmp_path / "results").exists()


def from_url(url):
    return {"corpora": {"web": {"language": "en", "paths": url}}}


def test_a_changed_url_gives_the_new_text(tmp_path, server):  # noqa: F811
    for year, word in [(2023, "turbine"), (2024, "gearbox")]:
        path = f"/{year}/corpus.txt"
        server.files[path] = "".join(f"The {word} of plant {n} broke.\n" for n in range(9)).encode()
        finished = run(tmp_path, from_url(server.url(path)))
        assert finished.returncode == 0, finished.stderr
        terms = (tmp_path / "results/corpora/web/terms.tsv").read_text("utf-8")
        assert re.findall(r"^(turbine|gearbox)\t", terms, re.MULTILINE) == [word]
    assert len(server.requests) == 2


def test_a_deleted_download_is_fetched_again(tmp_path, server):  # noqa: F811
    config = from_url("kyoto:english") | {"datasets": {"kyoto_url": server.url("/kyoto.tar.gz")}}
    target = "results/data/kyoto.receipt.json"
    for content in b"damaged", b"sound":
        server.files["/kyoto.tar.gz"] = content
        assert run(tmp_path, config, target).returncode == 0
        assert "Nothing to be done" in run(tmp_path, config, target).stderr
        assert (tmp_path / "downloads/kyoto.tar.gz").read_bytes() == content
        (tmp_path / "downloads/kyoto.tar.gz").unlink()


def test_named_data_can_be_placed_by_hand_and_replaced(tmp_path, server):  # noqa: F811
    config = from_url("wordnet:pairs") | {"datasets": {"wordnet_url": server.url("/pairs.zip")}}
    file = tmp_path / "downloads/jwn_synonyms.ver.1.0"
    file.parent.mkdir()
    target = "results/data/wordnet.receipt.json"
    for text, idle in [("first", False), (None, True), ("the second", False)]:
        if text:
            file.write_text(text)
            os.utime(file, (1e9, 1e9))
        finished = run(tmp_path, config, target)
        assert (finished.returncode, "Nothing to be done" in finished.stderr) == (0, idle)
    assert server.requests == []


def test_passwords_and_tokens_are_never_written_down(tmp_path, server):  # noqa: F811
    path = "/corpus.txt?token=sesame2"
    server.files[path] = b"The turbine of the plant broke.\n"
    server.faults[path] = [403] * 3
    url = server.url(path).replace("//", "//me:sesame1@")
    config = from_url(url) | {"datasets": {"contact": "terms@example.org"}}
    failed = run(tmp_path, config, "--verbose", "--skip-script-cleanup")
    assert "answered 403" in failed.stderr
    finished = run(tmp_path, config, "--config", f"datasets={{kyoto_url: '{url}'}}")
    assert finished.returncode == 0, finished.stderr
    reported = run(tmp_path, config, "--report", "report.html")
    assert reported.returncode == 0, reported.stderr

    assert server.headers["Authorization"] == f"Basic {base64.b64encode(b'me:sesame1').decode()}"
    assert "terms@example.org" in server.headers["User-Agent"]
    assert not any("sesame" in said.stdout + said.stderr for said in (failed, finished, reported))
    holders = [file.name for file, content in contents(tmp_path).items() if b"sesame" in content]
    assert holders == ["config.yaml"]
