"""After a fault or an edit, a rerun gives the tables of an undisturbed run, and does no more."""

import os
import re
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
import yaml
from workflow.running import COMMAND, run

import hubless
from hubless.datasets.demo import write_demo

CONFIG = {
    "experiments": True,
    "corpora": {
        "en": {"language": "en", "paths": "en.txt"},
        "ja": {"language": "ja", "paths": "ja.txt"},
    },
    "lexicon": {
        "source": "en",
        "target": "ja",
        "dictionary": "terms.tsv",
        "splits": 1,
        "a_values": [2],
    },
    "synonyms": {"corpus": "ja", "pairs": "pairs.tsv", "epochs": 2},
}
ONE_THREAD = ["--set-threads", "train_skipgram=1", "shortlist_synonyms=1"]
INPUTS = ["en.txt", "ja.txt", "terms.tsv", "pairs.tsv"]
# A job's log, which appears as it starts, and a file that it could leave half written.
LONG_JOBS = {
    "read_corpus/ja": "corpora/ja/passages.spool",
    "analyse_shard/ja-0-of-1": "corpora/ja/0-of-1.npz",
    "merge_shards/ja": "corpora/ja/store/tokens.npy",
    "train_skipgram": "synonyms/vectors.bin",
    "run_experiments": "synonyms/experiments.json",
    "count_contexts/target": "lexicon/work/target-nouns/0.npy",
    "translate_terms": "lexicon/work/ranked.tsv",
    "compare_reducers/0": "lexicon/work/evaluation/0/reducers.json",
    "rank_synonyms": "synonyms/work/ranked.tsv",
}


def tables(folder):
    results = folder / "results"
    files = [
        file for branch in ("lexicon", "synonyms") for file in (results / branch).glob("[!.]*.*")
    ]
    return {
        file.relative_to(results): file.read_bytes() for file in files if file.suffix != ".html"
    }


def with_inputs(source, folder):
    for name in INPUTS:
        shutil.copy(source / name, folder)
    (folder / "config.yaml").write_text(yaml.safe_dump(CONFIG), "utf-8")
    return folder


def planned(folder, config=CONFIG, **environment):
    """The rules that a run would execute."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config), "utf-8")
    plan = subprocess.run(
        [*COMMAND, "--dry-run", "--cores", "2"],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return set(re.findall(r"^(?:local)?rule (\w+):", plan.stdout, re.MULTILINE))


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    write_demo(*(folder / name for name in INPUTS), documents=120, seed=0)
    finished = run(folder, CONFIG, *ONE_THREAD)
    assert finished.returncode == 0, finished.stderr
    return folder


@pytest.fixture
def finished(undisturbed, tmp_path):
    return shutil.copytree(undisturbed, tmp_path / "copy")


def test_killing_each_long_job_loses_nothing(undisturbed, tmp_path):
    folder = with_inputs(undisturbed, tmp_path)
    for log, output in LONG_JOBS.items():
        partial = folder / "results" / output
        target = partial.parent if partial.suffix == ".npy" else partial
        workflow = subprocess.Popen(
            [*COMMAND, target.relative_to(folder), "--cores", "1"],
            cwd=folder,
            start_new_session=True,
            stderr=subprocess.DEVNULL,
        )
        while not (folder / f"results/logs/{log}.log").exists():
            assert workflow.poll() is None, log
            time.sleep(0.002)
        os.killpg(workflow.pid, signal.SIGKILL)
        workflow.wait()
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(b"half")
        assert run(folder, CONFIG, "--unlock").returncode == 0
    again = run(folder, CONFIG, *ONE_THREAD)
    assert again.returncode == 0, again.stderr
    assert tables(folder) == tables(undisturbed)


def test_a_write_that_fails_names_its_cause_and_leaves_no_output(undisturbed, finished):
    (finished / "results/synonyms/vectors.bin").unlink()
    failed = subprocess.run(
        [*COMMAND, "synonyms", "--cores", "1"],
        cwd=finished,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert failed.returncode == 1
    assert "Check the disk's free space" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert not (finished / "results/synonyms/vectors.bin").exists()
    assert run(finished, CONFIG, *ONE_THREAD).returncode == 0
    assert tables(finished) == tables(undisturbed)


@pytest.mark.parametrize(
    ("edited", "rerun", "spared"),
    [
        ("en.txt", {"analyse_shard", "translate_terms"}, {"train_skipgram", "rank_synonyms"}),
        ("terms.tsv", {"translate_terms", "collect_sweep"}, {"analyse_shard", "count_contexts"}),
        ("pairs.tsv", {"rank_synonyms", "run_experiments"}, {"train_skipgram", "translate_terms"}),
    ],
)
def test_an_edited_input_reruns_what_depends_on_it(finished, edited, rerun, spared):
    """Even when the new file is older, as a restored copy is."""
    file = finished / edited
    file.write_bytes(file.read_bytes().partition(b"\n")[2])
    os.utime(file, (1e9, 1e9))
    plan = planned(finished)
    assert rerun <= plan
    assert not spared & plan


def test_an_edited_setting_or_module_reruns_what_depends_on_it(finished, tmp_path):
    assert planned(finished) == set()
    stricter = CONFIG | {"lexicon": CONFIG["lexicon"] | {"min_confidence": 0.9}}
    last_steps = {"export_glossary", "write_paper", "write_index", "all"}
    assert planned(finished, stricter) == last_steps
    swapped = CONFIG | {"lexicon": CONFIG["lexicon"] | {"source": "ja", "target": "en"}}
    assert {"cover_dictionary", "split_pairs", "count_contexts"} <= planned(finished, swapped)

    checkout = Path(hubless.__file__).parents[2]
    for name in ("src", "workflow", "scripts", "envs"):
        shutil.copytree(checkout / name, tmp_path / name)
    shutil.copy(checkout / "config.yaml", tmp_path)
    with (tmp_path / "src/hubless/glossary/translator.py").open("a") as module:
        module.write("CHANGED = True\n")
    plan = planned(finished, PYTHONPATH=str(tmp_path / "src"))
    assert {"translate_terms", "evaluate_glossary"} <= plan
    assert not {"analyse_shard", "train_skipgram", "score_sparsification"} & plan


def test_an_output_is_refused_as_an_input(finished):
    glossary = finished / "results/lexicon/glossary.xlsx"
    before = glossary.read_bytes()
    refused = run(finished, CONFIG | {"lexicon": CONFIG["lexicon"] | {"dictionary": str(glossary)}})
    assert refused.returncode == 1
    assert "is an output" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert glossary.read_bytes() == before


def test_a_bad_word_list_stops_the_run_before_any_job(undisturbed, tmp_path):
    folder = with_inputs(undisturbed, tmp_path)
    (folder / "pairs.tsv").write_bytes(b"%PDF-1.7\0\0\0")
    refused = run(folder, CONFIG)
    assert refused.returncode == 1
    assert "pairs.tsv" in refused.stderr.splitlines()[-1]
    assert "Traceback" not in refused.stderr
    assert not list(folder.glob("results/logs/*/*.log"))
