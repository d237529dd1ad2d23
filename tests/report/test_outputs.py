import itertools
import json
import os

import pytest

from hubless.papers.provenance import without_secrets
from hubless.report.outputs import PUBLISHED, current_outputs, stats_of
from hubless.report.overview import write_overview

VECTORS, RESULTS = "synonyms/vectors.bin", "synonyms/experiments.json"


def settings_of(corpus):
    synonyms = {"corpus": corpus, "vectors": None, "pairs": "pairs.tsv"}
    return {"corpora": {corpus: {"language": "ja"}}, "lexicon": None, "synonyms": synonyms}


@pytest.fixture
def run(tmp_path):
    """Write files one after another, as a run on a corpus would; return what is current then."""
    clock = itertools.count(1)

    def run(corpus, files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
            os.utime(tmp_path / name, (0, next(clock)))
        return current_outputs(tmp_path, settings_of(corpus)) - {stats_of(corpus)}

    return run


def whole(corpus):
    return {stats_of(corpus): "1", VECTORS: "1", RESULTS: "1"}


def test_an_output_is_current_until_a_source_changes(run):
    assert run("a", whole("a")) == {VECTORS, RESULTS}
    assert run("a", {VECTORS: "1"}) == {VECTORS, RESULTS}
    assert run("a", {VECTORS: "2"}) == {VECTORS}
    assert run("a", {RESULTS: "1"}) == {VECTORS, RESULTS}
    assert run("a", {stats_of("a"): "2"}) == set()


def test_the_results_of_another_config_are_not_shown_as_ours(run):
    run("real", whole("real"))
    assert run("demo", whole("demo")) == {VECTORS, RESULTS}
    assert run("real", {}) == set()
    assert run("demo", {}) == {VECTORS, RESULTS}


def test_files_never_seen_before_are_judged_by_their_times(run):
    assert run("a", {stats_of("a"): "1", RESULTS: "1", VECTORS: "1"}) == {VECTORS}


def test_the_record_leaves_out_logins_and_tokens():
    paths = ['https://me:p@ss@host/a@b.txt?key="x"', "http://host/文.gz", "me@home/what?.txt"]
    assert without_secrets({"paths": paths, "seed": 1}) == {
        "paths": ["https://host/a@b.txt", *paths[1:]],
        "seed": 1,
    }


def test_the_index_links_every_export_and_skips_a_split_without_queries(tmp_path):
    stats = dict.fromkeys(["documents", "sentences", "tokens", "terms"], 1) | {"skipped": {}}
    exports = [f"synonyms/{name}" for name in ["synonyms.tsv", *PUBLISHED["synonyms"]]]
    evaluation = [
        "method split mrr p1 p10 queries coverage",
        "synonyms 0 10 0 40 5 50",
        "synonyms 1    0 0",
        "synonyms 2 20 0 60 7 70",
    ]
    files = {stats_of("a"): json.dumps(stats), VECTORS: ""} | dict.fromkeys(exports, "")
    files["synonyms/evaluation.tsv"] = "\n".join(evaluation).replace(" ", "\t")
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    write_overview(tmp_path / "index.html", settings_of("a"), "")
    page = (tmp_path / "index.html").read_text("utf-8")
    assert all(f'href="{name}"' in page for name in files)
    assert "15.0 ± 7.1" in page and "top ten for 50%" in page
