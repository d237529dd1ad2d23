"""The terms target, from a config with corpora alone."""

import subprocess
import sys
from pathlib import Path

from workflow.running import run

from hubless.formats.tables import read_table


def test_corpora_alone_give_a_term_list(tmp_path):
    (tmp_path / "notes.txt").write_text("It is the layer mask. Is it in a layer mask?", "utf-8")
    done = run(
        tmp_path, {"corpora": {"notes": {"language": "en", "paths": ["notes.txt"]}}}, cores=1
    )
    assert done.returncode == 0, done.stderr
    rows = read_table(tmp_path / "results" / "corpora" / "notes" / "terms.tsv")
    assert [*rows[0]] == ["term", "count", "termhood"]
    assert (rows[0]["term"], rows[0]["count"]) == ("layer mask", "2")
    assert {row["term"] for row in rows[1:]} == {"layer", "mask"}


def test_the_first_terms_are_on_acters_lists(tmp_path, shared_data):
    """The formula was chosen on these fields, so this is no held-out figure."""
    command = [sys.executable, "-m", "benchmarks.termhood", shared_data, tmp_path]
    table = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert float(dict(map(str.split, table.splitlines()))["mean"]) >= 62
