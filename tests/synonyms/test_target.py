"""The `synonyms` target through the real workflow."""

import random

from formats.test_exports import solr_rules
from vectors import plain_bert
from workflow.running import run

from hubless.formats.tables import read_table, write_table

ODD = ["a,b", "x=>y", "back\\slash", "#tag"]
WORDS = [*ODD, *(f"sana{letter}" for letter in "abcdefghijklmnopqrst")]


def test_own_vectors_queries_one_known_pair_and_decisions(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    plain_bert.write_model(tmp_path / "model")
    draw, folder = random.Random(0), tmp_path / "results/synonyms"
    text = "".join(" ".join(draw.choices(WORDS, k=8)) + "\n" for _ in range(200))
    (tmp_path / "text.txt").write_text(text + "harvinainen\n")
    (tmp_path / "own.txt").write_text("sanaa 1 0\nsanab 1 1\nvieras 0 1\n")
    (tmp_path / "queries.txt").write_text("\n".join(["SANAA", *ODD, "harvinainen", "vieras"]))
    (tmp_path / "pairs.tsv").write_text("sanas\tsanat\n")
    chain = dict(zip(ODD, [*ODD[1:], "sanaa"], strict=True))
    decisions = [(a, b, "accepted") for a, b in chain.items()]
    write_table(tmp_path / "decided.tsv", ["term", "candidate", "decision"], decisions)
    files = {"vectors": "own.txt", "queries": "queries.txt", "pairs": "pairs.tsv"}
    config = {
        "encoder": "model",
        "experiments": True,
        "corpora": {"fi": {"language": "fi", "format": "tokens", "paths": "text.txt"}},
        "synonyms": {"corpus": "fi", "decisions": "decided.tsv", "min_confidence": 1, **files},
    }
    finished = run(tmp_path, config, "synonyms", cores=1)
    assert finished.returncode == 0, finished.stderr

    rows = read_table(folder / "synonyms.tsv")
    assert [*rows[0]][:4] == ["word", "rank", "synonym", "confidence"]
    for word in ["SANAA", *ODD, "harvinainen"]:
        assert sum(row["word"] == word for row in rows) >= 10
    reasons = {row["query"]: row["reason"] for row in read_table(folder / "unanswered.tsv")}
    assert reasons == {"vieras": "not in the corpus"}
    assert {*solr_rules(folder / "solr.txt")["x=>y"]} == {"x=>y", "a,b", "back\\slash"}
    methods = {row["method"] for row in read_table(folder / "evaluation.tsv")}
    assert methods == {"synonyms", "without_pairs", "synonyms_all_terms", "cosine", "encoder"}
