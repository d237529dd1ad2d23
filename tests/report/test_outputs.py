import itertools
import os

import pytest

from hubless.report.outputs import current_outputs, stats_of
from hubless.report.provenance import without_secrets

VECTORS, RESULTS = "synonyms/vectors.bin", "synonyms/experiments.json"


@pytest.fixture
def run(tmp_path):
    """Write files one after another, as a run on a corpus would; return what is current then."""
    clock = itertools.count(1)

    def run(corpus, files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
            os.utime(tmp_path / name, (0, next(clock)))
        synonyms = {"corpus": corpus, "vectors": None, "pairs": "pairs.tsv"}
        settings = {"corpora": {corpus: {}}, "lexicon": None, "synonyms": synonyms}
        return current_outputs(tmp_path, settings) - {stats_of(corpus)}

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
