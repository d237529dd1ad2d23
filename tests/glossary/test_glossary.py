"""The glossary through the real workflow, on generated text."""

import csv
import random

import openpyxl
import pytest
from translate.storage.tbx import tbxfile
from workflow.running import run

from hubless.formats.decisions import HEADER
from hubless.formats.suggestions import by_term, read_suggestions
from hubless.formats.tables import read_table, write_table

WORDS = 240
ODD = {7: "<script>", 8: "=1+1"}


def source_word(number):
    return f"s{number}"


def target_word(number):
    """No letter in common with its source, so that only contexts can match them."""
    return ODD.get(number) or "".join("абвгдежзик"[int(digit)] for digit in f"{number:03}")


def write_corpus(path, word, seed):
    """Words near one another on a ring share sentences; each language draws its own."""
    rng = random.Random(seed)
    centres = (rng.randrange(WORDS) for _ in range(9000))
    lines = [
        " ".join(word((centre + rng.choice([0, 1, 3, 7, 18])) % WORDS) for _ in range(6))
        for centre in centres
    ]
    path.write_text("\n".join([*lines, "rare"]), "utf-8")


def config(**lexicon):
    return {
        "corpora": {
            "one": {"language": "fr", "paths": "one.txt", "format": "tokens"},
            "two": {"language": "ru", "paths": "two.txt", "format": "tokens"},
        },
        "lexicon": {"source": "one", "target": "two", "dictionary": "terms.tsv", "splits": 1}
        | lexicon,
    }


KNOWN = sorted(random.Random(0).sample(sorted(set(range(WORDS)) - {7, 8, 9}), 160))
UNKNOWN = sorted(set(range(WORDS)) - set(KNOWN))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glossary")
    write_corpus(folder / "one.txt", source_word, 1)
    write_corpus(folder / "two.txt", target_word, 2)
    pairs = [(source_word(n), target_word(n)) for n in KNOWN]
    write_table(folder / "terms.tsv", ["source", "target"], pairs)
    finished = run(folder, config(skipgram_baseline=True), "glossary")
    assert finished.returncode == 0, finished.stderr
    return folder


def glossary(project):
    return by_term(read_suggestions(project / "results/lexicon/glossary.tsv"))


def test_every_term_that_the_dictionary_lacks_gets_ten_ranked_candidates(project):
    found = glossary(project)
    assert set(found) == set(map(source_word, UNKNOWN))
    for suggestions in found.values():
        assert [s.rank for s in suggestions] == [*range(1, 11)]
        assert len({s.candidate for s in suggestions}) == 10
        confidences = [s.confidence for s in suggestions]
        assert confidences == sorted(confidences, reverse=True)
    right = [found[source_word(n)][0].candidate == target_word(n) for n in UNKNOWN]
    assert sum(right) >= 0.9 * len(right)


def test_the_evaluation_sets_every_method_on_the_same_queries(project):
    rows = read_table(project / "results/lexicon/evaluation.tsv")
    methods = {"glossary", "raw", "centering", "sparsification", "csls", "skipgram"}
    for candidates in ("dictionary", "all"):
        assert methods <= {row["method"] for row in rows if row["candidates"] == candidates}
    assert {row["queries"] for row in rows} == {"32"}
    mrr = {row["method"]: float(row["mrr"]) for row in rows if row["candidates"] == "all"}
    assert mrr["glossary"] > 90
    assert mrr["skipgram"] > 20  # chance is below 3
    steps = read_table(project / "results/lexicon/calibration.tsv")
    assert sum(int(step["answers"]) for step in steps) == 32


def test_exports_hold_the_confident_pairs_as_text(project):
    folder = project / "results/lexicon"
    sure = {
        (s.term, s.candidate)
        for s in read_suggestions(folder / "glossary.tsv")
        if s.confidence >= 0.5
    }
    assert {("s7", "<script>"), ("s8", "=1+1")} <= sure
    units = tbxfile.parsefile(str(folder / "glossary.tbx")).units
    assert {unit.source for unit in units} == {term for term, _ in sure}
    rows = list(openpyxl.load_workbook(folder / "glossary.xlsx").active.iter_rows(min_row=2))
    assert {(row[0].value, row[2].value) for row in rows} == sure
    assert {row[2].data_type for row in rows} == {"s"}
    with (folder / "glossary.utf8").open(encoding="utf-8") as file:
        assert {tuple(row) for row in csv.reader(file, delimiter="\t")} <= sure


def test_decisions_and_queries_come_back_without_analysing_again(project):
    before = glossary(project)
    store = project / "results/corpora/one/store/tokens.npy"
    analysed = store.stat().st_mtime_ns
    rejected, accepted = before["s7"][0].candidate, before["s8"][4].candidate
    decisions = [
        ("s7", rejected, "rejected"),
        ("s8", accepted, "accepted"),
        ("s8", "a word of my own", "accepted"),
        ("absent", "also mine", "accepted"),
    ]
    write_table(project / "decided.tsv", HEADER, decisions)
    known = source_word(KNOWN[0])
    (project / "queries.txt").write_text(f"s7\ns8\ns9\n{known}\nabsent\nrare\nnowhere\n", "utf-8")
    settings = config(decisions="decided.tsv", queries="queries.txt")
    finished = run(project, settings, "results/lexicon/review.html")
    assert finished.returncode == 0, finished.stderr

    after = glossary(project)
    assert store.stat().st_mtime_ns == analysed
    assert list(after) == ["s7", "s8", "s9", known, "absent"]
    assert rejected not in [s.candidate for s in after["s7"]]
    assert len(after["s7"]) == len(after["s8"]) == 10
    assert [s[2:] for s in after["s8"][:2]] == [(accepted, 1), ("a word of my own", 1)]
    assert after["absent"][0][2:] == ("also mine", 1)
    assert after[known][0][2:] == (target_word(KNOWN[0]), 1)
    reasons = {
        r["query"]: r["reason"] for r in read_table(project / "results/lexicon/unanswered.tsv")
    }
    assert reasons.keys() == {"rare", "nowhere"}
    assert "rare" in reasons["rare"]
    assert reasons["nowhere"] == "not in the corpus"
