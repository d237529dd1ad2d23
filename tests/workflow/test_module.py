"""Another workflow imports ours with `module` and a prefix, as docs/install.md shows."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from hubless.cli import ROOT

CONFIG = {
    "corpora": {
        name: {"language": name, "paths": [f"text/{name}.txt"], "format": "tokens"}
        for name in ("en", "fr")
    },
    "lexicon": {
        "source": "en",
        "target": "fr",
        "dictionary": "terms.tsv",
        "queries": "wanted.txt",
        "splits": 1,
        "a_values": [2],
    },
    "synonyms": {"corpus": "fr", "pairs": "pairs.tsv"},
}
WORDS = range(100)


@pytest.fixture
def host(tmp_path):
    """A workflow with its own text. Its folder, which holds Python too, has an awkward name."""
    folder = tmp_path / "用語 集"
    (folder / "text").mkdir(parents=True)
    (folder / "venv").symlink_to(sys.prefix)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/install.md").read_text("utf-8"), re.S)
    (folder / "Snakefile").write_text(example[1], "utf-8")
    (folder / "config.yaml").write_text(yaml.safe_dump({"hubless": CONFIG}))
    draw = random.Random(0)
    for name in CONFIG["corpora"]:
        lines = (" ".join(f"{name}{n}" for n in draw.sample(WORDS, 10)) for _ in range(500))
        (folder / f"text/{name}.txt").write_text("\n".join(lines))
    (folder / "terms.tsv").write_text("".join(f"en{n}\tfr{n}\n" for n in WORDS))
    (folder / "pairs.tsv").write_text("".join(f"fr{n}\tfr{n + 1}\n" for n in WORDS[::2]))
    (folder / "wanted.txt").write_text("en1\n")
    return folder


def snakemake(folder, *arguments):
    command = [folder / "venv/bin/python", "-m", "snakemake", *arguments, "--cores", "2"]
    finished = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout + finished.stderr


def test_every_output_and_log_gets_the_prefix_and_the_users_files_do_not(host):
    plan = snakemake(host, "--dry-run")
    paths = {
        kind: set(", ".join(re.findall(rf"^    {kind}: (.*)", plan, re.M)).split(", "))
        for kind in ("input", "output", "log", "benchmark")
    }
    made = paths["output"] | paths["log"] | paths["benchmark"]
    assert {"terms/results/index.html", "terms/results/lexicon/glossary.tsv"} <= made
    assert all(path.startswith("terms/results/") for path in made)
    own = {"terms.tsv", "pairs.tsv", "wanted.txt"}
    assert paths["input"] - made == own


def test_a_module_runs_and_writes_only_under_its_prefix(host):
    before = set(host.iterdir())
    snakemake(host, "terms/results/lexicon/sweep.tsv")
    assert {path.name for path in set(host.iterdir()) - before} == {"terms", ".snakemake"}
    rows = Path(host, "terms/results/lexicon/sweep.tsv").read_text().splitlines()[1:]
    assert len(rows) == 8  # raw, centering and two orders, by two metrics
