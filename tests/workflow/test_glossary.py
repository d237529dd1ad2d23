"""The glossary through real runs: from translated text alone, and on a real manual."""

import random

from workflow.running import run

from benchmarks.jobs import run_job
from hubless.formats.tables import read_table

WORDS = {
    "valve": "弁",
    "boiler": "汽缶",
    "bearing": "軸受",
    "gear": "歯車",
    "furnace": "炉",
    "pulley": "滑車",
    "chimney": "煙突",
    "lever": "梃子",
    "axle": "車軸",
    "safety valve": "安全弁",
    "steam turbine": "蒸気タービン",
    "pressure gauge": "圧力計",
}
SENTENCES = [
    ("Inspect the {0} before you replace the {1}.", "{1}を交換する前に{0}を点検する。"),
    ("The {0} is next to the {1}.", "{0}は{1}の隣にある。"),
    ("Do not touch the {0} or the {1}.", "{0}や{1}に触れない。"),
]


def write_memory(path):
    rng, units = random.Random(0), [("Inspect the flywheel.", "弾み車を点検する。")]
    for _ in range(250):
        english, japanese = rng.choice(SENTENCES)
        terms = rng.sample(sorted(WORDS), 2)
        units.append((english.format(*terms), japanese.format(*map(WORDS.get, terms))))
    write_units(path, units)


def write_units(path, units):
    body = "".join(
        f'<tu><tuv xml:lang="en"><seg>{en}</seg></tuv><tuv xml:lang="ja"><seg>{ja}</seg></tuv></tu>'
        for en, ja in units
    )
    path.write_text(f'<tmx version="1.4"><body>{body}</body></tmx>', "utf-8")


def test_a_memory_is_enough_even_for_a_query_that_occurs_once(tmp_path):
    write_memory(tmp_path / "memory.tmx")
    (tmp_path / "queries.txt").write_text("\n".join([*WORDS, "flywheel", "zeppelin"]))
    corpora = {code: {"language": code, "paths": ["memory.tmx"]} for code in ("en", "ja")}
    lexicon = {"source": "en", "target": "ja", "queries": "queries.txt"}
    done = run(tmp_path, {"corpora": corpora, "lexicon": lexicon})
    assert done.returncode == 0, done.stdout + done.stderr
    folder = tmp_path / "results/lexicon"
    firsts = [row for row in read_table(folder / "glossary.tsv") if row["rank"] == "1"]
    assert {row["source"]: row["target"] for row in firsts} == WORDS | {"flywheel": "弾み車"}
    assert all("documents translate it so" in row["why"] for row in firsts)
    assert [row["query"] for row in read_table(folder / "unanswered.tsv")] == ["zeppelin"]
    assert read_table(folder / "evaluation.tsv") == []
    assert "built in" in (folder / "review.html").read_text("utf-8")


def test_with_nothing_to_learn_from_the_run_says_what_to_add(tmp_path):
    (tmp_path / "en.txt").write_text("The valve is open. The valve of the boiler is shut.\n")
    (tmp_path / "ja.txt").write_text("猫が庭にいる。\n犬も庭にいる。\n鳥は空を飛ぶ。\n", "utf-8")
    corpora = {code: {"language": code, "paths": [f"{code}.txt"]} for code in ("en", "ja")}
    done = run(tmp_path, {"corpora": corpora, "lexicon": {"source": "en", "target": "ja"}})
    assert done.returncode != 0
    for remedy in "translate each other", "encoder", "lexicon.dictionary":
        assert remedy in done.stdout + done.stderr


def test_accuracy_holds_on_a_real_manual(tmp_path, shared_data):
    figures = run_job(shared_data, "gimp", tmp_path, seeds=False, part="dev")
    assert figures["p1"] >= 68 and figures["sure_right"] >= 85 and figures["sure"] >= 33


def test_a_memory_of_two_units_gives_its_one_term(tmp_path):
    units = [("Open the valve.", "弁を開く。"), ("Close the valve.", "弁を閉じる。")]
    write_units(tmp_path / "memory.tmx", units)
    corpora = {code: {"language": code, "paths": ["memory.tmx"]} for code in ("en", "ja")}
    config = {"corpora": corpora, "lexicon": {"source": "en", "target": "ja"}}
    assert run(tmp_path, config, "results/lexicon/glossary.tsv").returncode == 0
    first = read_table(tmp_path / "results/lexicon/glossary.tsv")[0]
    assert (first["source"], first["target"]) == ("valve", "弁")
