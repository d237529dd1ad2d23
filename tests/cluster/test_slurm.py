"""The demo through a real SLURM. `make test-cluster` runs this inside one_node.py."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml
from loopback import Server
from workflow.running import run

from hubless.cli import ROOT

HUBLESS = Path(sys.executable).with_name("hubless")
# The node has two cores and no accounting database.
ON_ONE_NODE = [
    *("--workflow-profile", "slurm", "--cores", "2", "--latency-wait", "5"),
    *("--default-resources", "slurm_partition=test"),
    *("--slurm-status-command", "squeue", "--slurm-no-account"),
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"),
]
# A job of each kind is cancelled once it has begun one of these logs.
VICTIMS = {"train_skipgram": "train_skipgram.log", "scores": "score_sparsification/*.log"}


class Job(NamedTuple):
    id: str
    state: str
    cpus: str
    memory: str
    minutes: str
    comment: str


def jobs_of(name=""):
    """The jobs of a rule or a group, in order of submission."""
    command = ["squeue", "--noheader", "--states=all", "--sort=i", "--format=%i|%T|%C|%m|%l|%k"]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [
        job for line in lines if (job := Job(*line.split("|"))).comment.startswith(f"rule_{name}")
    ]


def megabytes(job):
    return float(job.memory[:-1]) * {"M": 1, "G": 1024}[job.memory[-1]]


def cancel_victims(snakemake, logs):
    waiting = dict(VICTIMS)
    while waiting and snakemake.poll() is None:
        for name in [name for name, log in waiting.items() if any(logs.glob(log))]:
            running = next(job for job in jobs_of(name) if job.state == "RUNNING")
            subprocess.run(["scancel", running.id], check=True)
            del waiting[name]
        time.sleep(0.1)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The demo's results from a local run and from SLURM, where two jobs were cancelled."""
    if "= hubless-test\n" not in subprocess.getoutput("scontrol show config"):
        pytest.exit("These tests cancel jobs, so they need their own cluster: make test-cluster")
    local, cluster = tmp_path_factory.mktemp("local"), tmp_path_factory.mktemp("sl") / "用語 集"
    config = yaml.safe_load((ROOT / "config.yaml").read_text("utf-8"))
    finished = run(local, config)
    assert finished.returncode == 0, finished.stderr

    with Server() as server:
        server.files["/terms.tsv"] = (local / "results/data/demo/dictionary.tsv").read_bytes()
        config["lexicon"]["dictionary"] = server.url("/terms.tsv")
        config["corpora"]["demo_ja"]["shards"] = 2
        cluster.mkdir()
        (cluster / "config.yaml").write_text(yaml.safe_dump(config), "utf-8")
        command = [HUBLESS, "run", *ON_ONE_NODE, "--quiet", "rules", "progress", "host"]
        with subprocess.Popen(command, cwd=cluster) as snakemake:
            cancel_victims(snakemake, cluster / "results/logs")
    print("\nSLURM's jobs:", *("  ".join(job) for job in [Job._fields, *jobs_of()]), sep="\n")
    assert snakemake.returncode == 0
    return local / "results", cluster / "results"


def test_the_lexicon_tables_equal_a_local_runs(results):
    local, cluster = (
        {file.relative_to(folder): file.read_bytes() for file in folder.glob("lexicon/**/*.tsv")}
        for folder in results
    )
    assert {"coverage", "0", "sweep", "evaluation", "glossary"} <= {file.stem for file in local}
    assert cluster == local


def test_the_run_finishes_despite_cancelled_jobs(results):
    for file in ("index.html", "paper/claims.tsv", "synonyms/synonyms.tsv"):
        assert (results[1] / file).stat().st_size
    assert [job.state for job in jobs_of() if job.state != "COMPLETED"] == ["CANCELLED"] * 2


@pytest.mark.parametrize("name", VICTIMS)
def test_a_cancelled_job_is_retried_with_twice_the_memory(results, name):
    jobs = jobs_of(name)
    cancelled = next(job for job in jobs if job.state == "CANCELLED")
    assert jobs[-1].state == "COMPLETED"
    assert megabytes(jobs[-1]) == pytest.approx(2 * megabytes(cancelled), rel=0.01)


def test_shards_are_separate_jobs_and_scores_share_few(results):
    assert len(jobs_of("analyse_shard")) == 3
    assert len(list(results[1].glob("logs/score_sparsification/*.log"))) == 52
    assert [job.cpus for job in jobs_of("score")] == ["1"] * 3  # two, and the retry


def test_downloads_stay_on_the_login_node(results):
    assert any(results[1].parent.glob("downloads/*/terms.tsv"))
    assert not jobs_of("download")


def test_a_second_run_submits_nothing(results):
    command = [HUBLESS, "run", *ON_ONE_NODE]
    again = subprocess.run(command, cwd=results[1].parent, capture_output=True, encoding="utf-8")
    assert "Nothing to be done" in again.stderr
