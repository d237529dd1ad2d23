"""The first paper through the real workflow, on ready-made tokens."""

import random
import re
import shutil

import pytest
from papers import plain_paper
from workflow.running import run

from hubless.formats.tables import read_table

WORDS, ABSENT = 150, range(5, 150, 4)
A_VALUES = [0, 2, 6]
TABLES = ["coverage.tsv", "splits/0.tsv", "splits/1.tsv", "sweep.tsv", "hubs.tsv"]
FIGURES = ["mrr", "p1", "p10", "skewness"]


def sentences(letter, words):
    """Both languages have the same topics, and no sentence in common."""
    shared, own = random.Random(0), random.Random(letter)
    topics = [[shared.random() ** 8 / (n + 5) for n in range(WORDS)] for _ in range(30)]
    names = [f"{letter}{n}" for n in words]
    weights = [[topic[n] for n in words] for topic in topics]
    return [own.choices(names, own.choice(weights), k=own.randint(1, 12)) for _ in range(1200)]


SOURCE = sentences("e", [n for n in range(WORDS) if n not in ABSENT])
TARGET = sentences("j", range(WORDS))
# Some words have several translations, and some entries are in neither corpus.
DICTIONARY = [(f"e{n}", f"j{n}") for n in range(WORDS + 3)]
DICTIONARY += [(f"e{n}", f"j{n + 1}") for n in range(0, WORDS, 9)]


def config(shards=None, **lexicon):
    corpus = {"format": "tokens", "shards": shards}
    return {
        "corpora": {
            name: corpus | {"language": name, "paths": f"{name}.txt"} for name in ("en", "ja")
        },
        "lexicon": {"source": "en", "target": "ja", "dictionary": "terms.tsv"}
        | {"splits": 2, "a_values": A_VALUES}
        | lexicon,
    }


def write_inputs(folder, dictionary=DICTIONARY):
    for name, text in [("en.txt", SOURCE), ("ja.txt", TARGET), ("terms.tsv", dictionary)]:
        lines = [("\t" if name == "terms.tsv" else " ").join(words) + "\n" for words in text]
        # A blank line starts a document, and shards are cut between documents.
        gaps = ["\n" * (n % 50 == 49 and name != "terms.tsv") for n in range(len(lines))]
        (folder / name).write_text("".join(map(str.__add__, lines, gaps)), "utf-8")


def jobs_of(process):
    assert process.returncode == 0, process.stderr
    return sorted(re.findall(r"^(?:local)?rule (\S+):$", process.stdout + process.stderr, re.M))


def table(folder, name):
    return read_table(folder / "results" / "lexicon" / name)


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    write_inputs(folder)
    assert "collect_sweep" in jobs_of(run(folder, config(), "sweep", "--verbose"))
    return folder


@pytest.mark.parametrize("split", ["0", "1"])
def test_figures_equal_those_of_the_plain_implementation(swept, split):
    pairs, distractors = plain_paper.pairs_and_distractors(DICTIONARY, SOURCE, TARGET, 10)
    listed = table(swept, f"splits/{split}.tsv")
    parts = {(r["source"], r["target"]): r["part"] for r in listed}
    assert set(parts) == pairs
    assert len(distractors) > 20
    seeds, tests = ([pair for pair in parts if parts[pair] == part] for part in ("seed", "test"))
    expected = plain_paper.sweep(SOURCE, TARGET, seeds, tests, distractors, A_VALUES)
    rows = [row for row in table(swept, "sweep.tsv") if row["split"] == split]
    assert len(rows) == len(expected) == 16
    for row in rows:
        setting = row["method"], row["order"], row["a"] and float(row["a"]), row["metric"]
        figures = {name: float(row[name]) for name in FIGURES}
        assert figures == pytest.approx(expected[setting], abs=1e-4), setting
    assert len({row["mrr"] for row in rows}) >= 9  # the methods do differ here


def test_a_of_zero_is_raw(swept):
    def figures(**wanted):
        rows = [row for row in table(swept, "sweep.tsv") if wanted.items() <= row.items()]
        return [[row[name] for name in ["split", "metric", *FIGURES]] for row in rows]

    assert len(figures(method="raw")) == 4
    assert figures(a="0.0", order="smallest") == figures(method="raw")
    assert figures(a="0.0", order="largest") == figures(method="raw")


def test_cores_shards_and_the_order_of_the_dictionary_change_nothing(swept, tmp_path):
    write_inputs(tmp_path, random.Random(1).sample(DICTIONARY, len(DICTIONARY)))
    process = run(tmp_path, config(shards=2), "results/lexicon/sweep.tsv", "--verbose", cores=1)
    assert jobs_of(process).count("analyse_shard") == 4

    def unnumbered(folder, name):  # coverage's `row` is an entry's place in the user's file
        return [row | {"row": None} for row in table(folder, name)]

    for name in TABLES:
        assert unnumbered(tmp_path, name) == unnumbered(swept, name), name


def test_a_second_run_does_nothing_and_a_new_a_runs_only_its_jobs(swept, tmp_path):
    folder = shutil.copytree(swept, tmp_path / "copy")
    assert jobs_of(run(folder, config(), "sweep", "--verbose")) == []
    jobs = jobs_of(run(folder, config(a_values=[0, 1.5, 2.0, 6]), "sweep", "--verbose"))
    assert jobs == ["collect_sweep", "draw_sweep", *["score_sparsification"] * 2, "sweep"]
    rows = table(folder, "sweep.tsv")
    assert [row for row in rows if row["a"] != "1.5"] == table(swept, "sweep.tsv")
    assert sum(row["a"] == "1.5" for row in rows) == 8


@pytest.mark.parametrize(
    ("lexicon", "emptied", "message"),
    [
        ({"dictionary": "lost.tsv"}, None, r"lost\.tsv: no such file.*lexicon\.dictionary"),
        ({"min_cuont": 5}, None, r"unknown key lexicon\.min_cuont.*mean lexicon\.min_count"),
        ({}, "ja.txt", r"corpus ja is empty \(skipped files without text: 1\).*`paths`"),
        ({"min_count": 100}, None, r"too few usable pairs, \d+ of 170 .*rare.*At least 50"),
        ({"dictionary": None}, None, r"need known translations: set lexicon\.dictionary"),
    ],
    ids=["missing file", "unknown key", "empty corpus", "too few pairs", "no dictionary"],
)
def test_a_mistake_gets_one_clear_message(tmp_path, lexicon, emptied, message):
    write_inputs(tmp_path)
    if emptied:
        (tmp_path / emptied).write_text("\n \n")
    process = run(tmp_path, config(**lexicon), "sweep")
    output = process.stdout + process.stderr
    (error,) = {line for line in output.splitlines() if line.startswith("Error: ")}
    assert process.returncode
    assert re.search(message, error)
    assert "Traceback" not in output
    assert not (tmp_path / "results" / "lexicon" / "sweep.tsv").exists()
