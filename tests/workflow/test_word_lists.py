"""A dictionary whose header leaves a doubt, through the workflow."""

from workflow.running import run

from hubless.formats.tables import read_table


def test_a_doubt_stops_the_run_at_once_and_columns_settle_it(tmp_path):
    files = {
        "en.txt": "The cell has a gene.",
        "ja.txt": "細胞には遺伝子がある。",
        "terms.csv": "English,Japanese (old),Japanese (new),Status\n"
        "gene,因子,遺伝子（いでんし）,\ncell,室,細胞/セル,\ncell,室,独房,deprecated\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    config = {
        "corpora": {code: {"language": code, "paths": f"{code}.txt"} for code in ("en", "ja")},
        "lexicon": {"source": "en", "target": "ja", "dictionary": "terms.csv"},
    }
    process = run(tmp_path, config, "results/lexicon/coverage.tsv", cores=1)
    assert process.returncode and "3: 'Japanese (new)'" in process.stdout + process.stderr
    assert not (tmp_path / "results" / "corpora").exists()

    config["lexicon"]["columns"] = ["English", 3]
    process = run(tmp_path, config, "results/lexicon/coverage.tsv", cores=1)
    assert process.returncode == 0, process.stderr
    rows = read_table(tmp_path / "results" / "lexicon" / "coverage.tsv")
    assert {int(row["row"]): (row["source"], row["target"], row["status"]) for row in rows} == {
        1: ("gene", "遺伝子", "pair"),
        2: ("cell", "細胞", "pair"),
        3: ("cell", "セル", "target absent"),
        4: ("cell", "独房", "forbidden"),
    }
