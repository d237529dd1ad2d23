"""What is settled reaches the exports, whatever the ranking says."""

from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from report.projects import RANKED, TEXTS, save

from hubless.errors import InputError
from hubless.formats.decisions import Subject
from hubless.formats.suggestions import Suggestion
from hubless.formats.tables import read_json
from hubless.terms.settled import check_file, passes_for

GLOSSARY, SYNONYMS = Subject("lexicon", "en", "ja"), Subject("synonyms", "ja", "ja")
VERSION_1 = ["term", "candidate", "decision", "hubless decisions version 1"]
WORDS = [
    Suggestion("細胞", 1, "セル", 0.8),
    Suggestion("細胞", 2, "胞", 0.7),
    Suggestion("セル", 1, "枡", 0.9),
    Suggestion("セル", 2, "細胞", 0.1),
]


@pytest.fixture
def decide(tmp_path):
    def decide(*rows, header=GLOSSARY.header, name="decided.tsv"):
        return [save(tmp_path / name, [header, *rows])]

    return decide


def at(second):
    return datetime.fromtimestamp(1e9 + second, UTC).isoformat()


def test_rows_have_counts_and_sentences_that_translate_each_other(project):
    rows = project.export(min_confidence=0.25, merge=True, listed=[("drink green", "を飲む")])
    cells = {row[2]: set(row[4:]) - {"en.txt", "ja.txt"} for row in rows if "en.txt" in row}
    assert cells["細胞"] == {"suggested", 2, 1, TEXTS["en"][0], TEXTS["ja"][0]}
    assert cells["セル"] == {"suggested", 2, 1, TEXTS["en"][1], TEXTS["ja"][1]}
    assert cells["を飲む"] == {"dictionary", 1, TEXTS["en"][2], TEXTS["ja"][2]}  # in no catalogue


def test_settled_translations_shut_out_the_others_and_move_no_confidence(project, decide):
    decisions = decide(
        ("Cells", "セル", "accepted"),
        ("cell", "独房", "preferred"),
        ("ＧＥＮＥ", "遺伝子", "rejected"),
        ("absent", "不在", "accepted"),
    )
    assert project.pairs(RANKED, decisions, [("cell", "電池"), ("tea", "茶")]) == [
        ("cell", "独房"),
        ("cell", "電池"),
        ("cell", "セル"),
        ("absent", "不在"),
    ]
    assert [[*row.values()][1:5] for row in project.table()][2:6] == [
        ["3", "セル", "1.0", "accepted"],
        ["4", "細胞", "0.6", "suggested"],
        ["5", "分裂", "0.001", "suggested"],
        ["1", "因子", "0.05", "suggested"],
    ]
    assert project.table("unanswered") == [{"query": "qwerty", "reason": "not in the corpus"}]
    summary = read_json(project.folder / "summary.json")
    assert (summary["terms"], summary["answered"], summary["exported_terms"]) == (5, 4, 2)
    assert summary["by_status"] == {"accepted": 3, "dictionary": 1}
    assert summary["bands"] == [1, 1, 0, 0, 2]


def test_forbidden_pairs_and_merging(project, decide):
    listed = [("cell", "細胞"), ("cell", "細胞", "forbidden"), ("", "遺伝子", "forbidden")]
    listed += [("USB", "USB"), ("USB", "ＵＳＢ", "forbidden"), ("tea", "茶"), ("tea", "紅茶")]
    decisions = decide(("tea", "茶", "rejected"), ("gene", "遺伝子", "accepted"))
    assert project.pairs(RANKED, decisions, listed) == []
    assert "forbids" in read_json(project.folder / "summary.json")["warnings"][0]
    assert project.pairs(RANKED, decisions, listed, merge=True) == [("USB", "USB"), ("tea", "紅茶")]
    assert not {"細胞", "遺伝子"} & {row["target"] for row in project.table()}


def test_a_list_may_tell_spellings_apart(project):
    ranked = [Suggestion(term, 1, "語", 0.9) for term in ("cell", "Cells", "Genes")]
    listed = [("cell", "細胞"), ("Cells", "セルズ"), ("gene", "遺伝子")]
    assert project.pairs(ranked, listed=listed) == [*listed[:2], ("Genes", "遺伝子")]


def test_two_terms_of_one_name_are_one_candidate(project):
    names = ["ぼかし", "ぼかし", "にじみ"]
    ranked = [Suggestion("blur", n, name, 1 - n / 10) for n, name in enumerate(names, 1)]
    assert [row[1:4] for row in project.export(ranked)] == [(1, "ぼかし", 0.9), (2, "にじみ", 0.7)]


def test_general_words_and_the_highest_threshold(project, decide):
    ranked = [Suggestion("thing", 1, "物", 1.0, "general"), Suggestion("tea", 1, "茶", 1.0)]
    assert project.pairs(ranked) == [("tea", "茶")]
    decisions = decide(("thing", "物", "accepted"))
    assert project.pairs(ranked, decisions, min_confidence=1) == [("thing", "物")]


def test_dismissed_and_corrected_words(project, decide):
    decisions = decide(
        ("Genes", "", "not a term"),
        ("gene", "遺伝子", "accepted"),
        ("DNA", "", "corrected", "cell"),
        ("qwerty", "", "corrected", "QWERTY"),
        ("qwerty", "配列", "accepted"),
        ("DNA", "核酸", "accepted"),
    )
    assert project.pairs(RANKED, decisions) == [("cell", "核酸"), ("QWERTY", "配列")]
    assert {row["source"] for row in project.table()} == {"cell", "QWERTY"}


def test_one_reviewer_may_tell_spellings_apart(project, decide):
    ranked, header = [Suggestion("細胞", 1, "cell", 0.9)], Subject("lexicon", "ja", "en").header
    rows = [("細胞", "Cells", "accepted", "", at(1), "a"), ("細胞", "cell", "rejected", "", at(2))]
    for reviewer, pairs in {"a": [("細胞", "Cells")], "b": []}.items():
        decisions = decide(rows[0], (*rows[1], reviewer), header=header)
        assert project.pairs(ranked, decisions, languages=("ja", "en")) == pairs


@pytest.mark.parametrize("header", [GLOSSARY.header, VERSION_1])
def test_decisions_turn_round_with_the_languages(project, decide, header):
    decisions = decide(("cell", "細胞", "accepted"), ("database", "DB", "accepted"), header=header)
    turned = [("細胞", "cell"), ("DB", "database")]
    assert project.pairs([], decisions, languages=("ja", "en")) == turned


def test_another_products_decisions_are_refused_unless_it_takes_them(decide):
    pair = ("細胞", "セル", "accepted")
    for header in (SYNONYMS.header, VERSION_1):
        (file,) = decide(pair, header=header)
        with pytest.raises(InputError, match="not on a glossary from en to ja"):
            check_file(file, [GLOSSARY], by_name=False)
        check_file(file, [GLOSSARY, SYNONYMS], by_name=False)
        assert not passes_for(file, GLOSSARY)
    translation = ("cell", "セル", "accepted")
    for file in (
        decide(translation, name="a.tsv"),
        decide(translation, header=VERSION_1, name="lexicon-decisions (1).tsv"),
        decide(*[translation] * 10, header=VERSION_1, name="b.tsv"),
    ):
        with pytest.raises(InputError, match="not on synonyms in ja"):
            check_file(file[0], [SYNONYMS], by_name=True)
    (file,) = decide(translation, header=VERSION_1)
    check_file(file, [SYNONYMS], by_name=True)
    assert passes_for(file, GLOSSARY)


def test_synonyms_go_both_ways_without_chains(project, decide):
    def pairs(*rows, **changes):
        decisions = decide(*rows, header=SYNONYMS.header)
        return set(project.pairs(WORDS, decisions, languages=["ja"], **changes))

    def both(*pairs):
        return {*pairs, *(pair[::-1] for pair in pairs)}

    assert pairs() == both(("細胞", "セル"), ("細胞", "胞"), ("セル", "枡"))
    decided = [("セル", "細胞", "rejected"), ("不在", "細胞", "accepted"), ("枡", "", "not a term")]
    assert pairs(*decided) == both(("細胞", "胞"), ("細胞", "不在"))
    known = "胞 => 細胞\n茶, お茶\n"
    assert pairs(*decided, listed=known, merge=True) == {
        ("胞", "細胞"),
        *both(("細胞", "不在"), ("茶", "お茶")),
    }


PAIRS = [("cell", "細胞"), ("cell", "セル"), ("gene", "遺伝子"), ("absent", "不在")]
STEPS = st.tuples(
    st.sampled_from("ab"),
    st.sampled_from(PAIRS),
    st.sampled_from(["accepted", "rejected", "undecided"]),
    st.booleans(),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, max_size=12), st.randoms())
def test_the_exports_hold_the_newest_of_two_people_in_any_order_of_files(
    project, decide, steps, random
):
    """Each downloads now and then, and a download holds all that its author has decided."""
    known, downloads = {"a": {}, "b": {}}, []
    for second, (person, pair, choice, downloads_now) in enumerate(steps):
        known[person][pair] = (*pair, choice, "", at(second), person)
        downloads += [[*known[person].values()]] * downloads_now
    downloads += [[*rows.values()] for rows in known.values()]
    files = [decide(*rows, name=f"{n}.tsv")[0] for n, rows in enumerate(downloads)]
    random.shuffle(files)

    newest = {pair: choice for _, pair, choice, _ in steps}
    accepted = [pair for pair, choice in newest.items() if choice == "accepted"]
    assert sorted(project.pairs(RANKED, files, min_confidence=1)) == sorted(accepted)
    disputed = {
        pair
        for rows in known.values()
        for pair, row in rows.items()
        if row[2] not in ("undecided", newest[pair])
    }
    assert {(row["term"], row["candidate"]) for row in project.table("disagreements")} == disputed


def test_rows_without_a_time_lose_and_keep_their_order(project, decide):
    timed = decide(("cell", "細胞", "rejected", "", at(0), "a"), name="timed.tsv")
    older = decide(("cell", "細胞", "yes"), ("DNA", "核酸", "no"), header=VERSION_1, name="1")
    newer = decide(("DNA", "核酸", "yes"), header=VERSION_1, name="2")
    assert project.pairs(RANKED, timed + older + newer, min_confidence=1) == [("DNA", "核酸")]
    assert project.pairs(RANKED, newer + older + timed, min_confidence=1) == []


def test_rows_that_nothing_settled_touches_are_copied_whatever_they_hold(project, decide):
    terms = ["cell", 'a "cell"', "two\nlines", "two\tcells", "cell\u2028wall", "cell wall", "gene"]
    words = ['"語"', "一\n二\t三", "細胞"]
    ranked = [Suggestion(t, n, word, 1 / n) for t in terms for n, word in enumerate(words, 1)]
    project.export(ranked, decide(("gene", "細胞", "rejected")))
    assert [(row["source"], row["target"]) for row in project.table()] == [
        (answer.term, answer.candidate) for answer in ranked[:-1]
    ]


def test_rejecting_a_terms_entries_does_not_give_it_another_spellings(project, decide):
    ranked, listed = [Suggestion("Cells", 1, "語", 0.1)], [("cell", "細胞"), ("Cells", "セルズ")]
    decisions = decide(("Cells", "セルズ", "rejected"))
    assert project.pairs(ranked, decisions, listed) == [("cell", "細胞")]
