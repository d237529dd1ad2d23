"""The `synonyms` target through the real workflow: own vectors, no pairs, awkward words."""

import random
import re

import openpyxl
from formats.test_exports import solr_rules
from workflow.running import run

from hubless.formats.tables import read_table, write_table

ODD = ["a,b", "x=>y", "back\\slash", "#tag"]
WORDS = [*ODD, *(f"sana{letter}" for letter in "abcdefghijklmnopqrst")]
CONFIG = {
    "corpora": {"fi": {"language": "fi", "format": "tokens", "paths": "text.txt"}},
    "synonyms": {"corpus": "fi", "vectors": "own.txt", "queries": "queries.txt"},
}


def test_queries_decisions_and_exports(tmp_path):
    draw, folder = random.Random(0), tmp_path / "results/synonyms"
    text = "".join(" ".join(draw.choices(WORDS, k=8)) + "\n" for _ in range(200))
    (tmp_path / "text.txt").write_text(text + "harvinainen\n")
    (tmp_path / "own.txt").write_text("sanaa 1 0\nsanab 1 1\nvieras 0 1\n")
    (tmp_path / "queries.txt").write_text("\n".join(["SANAA", *ODD, "harvinainen", "vieras"]))
    first = run(tmp_path, CONFIG, "synonyms")
    assert first.returncode == 0, first.stderr

    rows = read_table(folder / "synonyms.tsv")
    assert [*rows[0]] == ["word", "rank", "synonym", "confidence"]
    assert [(row["word"], int(row["rank"])) for row in rows] == [
        (word, rank) for word in ["SANAA", *ODD] for rank in range(1, 11)
    ]
    reasons = {row["query"]: row["reason"] for row in read_table(folder / "unanswered.tsv")}
    assert "too rare" in reasons["harvinainen"] and reasons["vieras"] == "not in the corpus"
    assert openpyxl.load_workbook(folder / "synonyms.xlsx").active["D1"].value == "score"
    assert not (folder / "evaluation.tsv").exists()

    chain = dict(zip(ODD, [*ODD[1:], "sanaa"], strict=True))
    decisions = [(a, b, "accepted") for a, b in chain.items()]
    decisions.append(("SANAA", rows[0]["synonym"], "rejected"))
    write_table(tmp_path / "decided.tsv", ["term", "candidate", "decision"], decisions)
    settings = CONFIG["synonyms"] | {"decisions": "decided.tsv", "min_confidence": 1}
    second = run(tmp_path, CONFIG | {"synonyms": settings}, "synonyms")
    assert second.returncode == 0, second.stderr

    jobs = set(re.findall(r"^(?:local)?rule (\S+):$", second.stdout + second.stderr, re.M))
    assert jobs == {"rank_synonyms", "review_synonyms", "export_synonyms", "synonyms"}
    assert rows[0]["synonym"] not in [
        r["synonym"] for r in read_table(folder / "synonyms.tsv")[:10]
    ]
    assert solr_rules(folder / "solr.txt") == {a: [a, b] for a, b in chain.items()}
    assert [(row["format"], row["term"]) for row in read_table(folder / "left-out.tsv")] == [
        ("sudachi", "a,b")
    ]
