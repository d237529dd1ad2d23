"""Nothing that the user has settled is lost in a run: three runs of one small project."""

import os

import openpyxl
import pytest
from report.projects import save
from workflow.running import run

from hubless.formats.decisions import Subject
from hubless.formats.tables import read_table

GLOSSARY, SYNONYMS = Subject("lexicon", "en", "ja").header, Subject("synonyms", "ja", "ja").header
VERSION_1 = ["term", "candidate", "decision", "hubless decisions version 1"]
EARLY, LATE = "2027-01-01T09:00Z", "2027-01-02T09:00Z"
TWELVE = [f"訳{letter}" for letter in "アイウエオカキクケコサシ"]
CONFIG = {
    "datasets": {"demo_documents": 150},
    "corpora": {
        "en": {"language": "en", "paths": ["demo:english"]},
        "ja": {"language": "ja", "paths": ["demo:japanese"]},
    },
    "lexicon": {"source": "en", "target": "ja", "dictionary": "demo:dictionary"}
    | {"decisions": "decisions/", "min_confidence": 0},
}
TARGET = "results/lexicon/glossary.xlsx"


def run_with(folder, *targets, synonyms=None, **lexicon):
    config = CONFIG | {"lexicon": CONFIG["lexicon"] | lexicon, "synonyms": synonyms}
    return run(folder, config, TARGET, *targets, cores=1)


def exported(finished, path):
    assert finished.returncode == 0, finished.stdout + finished.stderr
    answers = {}
    for term, _, candidate, *_ in [*openpyxl.load_workbook(path).worksheets[0].values][1:]:
        answers.setdefault(term, []).append(candidate)
    return answers


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "decisions").mkdir()
    return folder


@pytest.fixture(scope="module")
def first(folder):
    """Terms with their suggestions, before any review."""
    answers = exported(run_with(folder), folder / TARGET)
    return [(term, candidates) for term, candidates in answers.items() if len(candidates) > 1]


@pytest.fixture(scope="module")
def second(folder, first):
    """A run with other queries, the user's own dictionary, and a shared folder of decisions."""
    pair = [(term, candidates[0]) for term, candidates in first]
    known = (folder / "results/data/demo/dictionary.tsv").read_text("utf-8").splitlines()
    book = openpyxl.Workbook()
    rows = [("English", "Japanese", "Status"), *(line.split("\t") for line in known)]
    for row in [*rows, (pair[0][0], "稀訳"), (*pair[1], "forbidden")]:
        book.active.append(row)
    book.create_sheet("Do not use").append(pair[2])
    book.save(folder / "terms.xlsx")
    (folder / "queries.txt").write_text("\n".join(term for term, _ in pair[:4]), "utf-8")

    files = {
        "decisions.tsv": [VERSION_1, (*pair[5], "rejected"), (*pair[4], "accepted")],
        "decisions (1).tsv": [VERSION_1, (*pair[5], "accepted")],
        "a {final}.tsv": [
            GLOSSARY,
            (*pair[3], "accepted", "", EARLY, "a"),
            (*pair[6], "accepted", "", LATE, "a"),
            (*pair[7], "accepted", "", EARLY, "a"),
            *(("dozen", word, "accepted", "", EARLY, "a") for word in TWELVE[1:]),
            ("dozen", TWELVE[0], "preferred", "", LATE, "a"),
        ],
        "b.tsv": [
            GLOSSARY,
            (*pair[6], "rejected", "", EARLY, "b"),
            (*pair[7], "rejected", "", LATE, "b"),
            (*pair[7], "undone", "", LATE, "b"),
        ],
        "synonyms-decisions.tsv": [SYNONYMS, ("台所", "炊事場", "accepted", "", EARLY, "a")],
        "notes.csv": [["cell", "細胞", "accepted"]],
        "README.txt": [["Put downloads here."]],
    }
    for time, (name, rows) in enumerate(files.items(), 10**9):
        os.utime(save(folder / "decisions" / name, rows), (time, time))
    finished = run_with(
        folder,
        "results/synonyms/synonyms.xlsx",
        synonyms={"corpus": "ja", "decisions": "decisions/", "min_confidence": 1},
        dictionary="terms.xlsx",
        queries="queries.txt",
    )
    answers, said = exported(finished, folder / TARGET), finished.stdout + finished.stderr
    assert "Passed over decisions/notes.csv" in said
    assert "disagreements.tsv" in said
    return answers


def test_the_dictionary_answers_a_query_although_the_text_lacks_its_translation(first, second):
    assert second[first[0][0]] == ["稀訳"]


def test_forbidden_pairs_are_never_suggested(folder, first, second):
    table = {
        (r["source"], r["target"]) for r in read_table(folder / "results/lexicon/glossary.tsv")
    }
    for term, candidates in first[1:3]:
        assert second[term]
        assert (term, candidates[0]) not in table


@pytest.mark.parametrize(
    "place",
    [3, 4, 5, 6, 7],
    ids=["with a runner-up", "not asked", "newer file", "newer decision", "rejection undone"],
)
def test_an_accepted_translation_alone_is_exported(first, second, place):
    term, candidates = first[place]
    assert second[term] == candidates[:1]


def test_twelve_translations_and_what_two_columns_cannot_hold(folder, second):
    assert second["dozen"] == TWELVE
    left_out = read_table(folder / "results/lexicon/left-out.tsv")
    assert [row["candidate"] for row in left_out if row["term"] == "dozen"] == TWELVE[1:]


def test_disagreements_are_reported(folder, first, second):
    rows = read_table(folder / "results/lexicon/disagreements.tsv")
    assert {row["term"] for row in rows} == {first[5][0], first[6][0]}


def test_each_product_takes_its_own_files_from_a_shared_folder(folder, second):
    assert "台所" not in second
    rules = (folder / "results/synonyms/solr.txt").read_text("utf-8").splitlines()
    assert {"台所 => 台所, 炊事場", "炊事場 => 炊事場, 台所"} == {r for r in rules if "=>" in r}


def test_synonyms_decisions_are_refused_and_others_turn_round(folder, first, second):
    refused = run_with(folder, decisions="decisions/synonyms-decisions.tsv")
    assert refused.returncode
    assert "holds decisions on synonyms in ja" in refused.stdout + refused.stderr

    swapped = {"source": "ja", "target": "en", "min_confidence": 1}
    finished = run_with(folder, decisions=["decisions/decisions*.tsv", "decisions/a*"], **swapped)
    turned = exported(finished, folder / TARGET)
    assert all(term in turned[candidates[0]] for term, candidates in first[3:8])
    assert not any(term.isascii() for term in turned)
