"""The review page in Chromium. Its downloads are judged by what they make the exports hold."""

import csv
import hashlib
import shutil
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright
from report.projects import RANKED, TEXTS, Project, save

from hubless.formats.suggestions import Suggestion
from hubless.report import review

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")

VERSION_1 = ["term", "candidate", "decision", "hubless decisions version 1"]
ODD = [
    "<script>window.broken = 1</script>",
    "<!--<script>",
    "<img src=x onerror=window.broken=1>",
    "{{ 1 + 1 }}",
    "__proto__",
    "=1+1",
    "@SUM(1)",
    "SEPT2",
    "true",
    "'tis",
    'a, "b"; c\\',
]
NUMBERS = count()


class Reviewer:
    """One person's browser."""

    def __init__(self, context, project):
        self.page, self.project, self.errors = context.new_page(), project, []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, *arguments, **changes):
        self.page.goto(self.project.page(*arguments, **changes).as_uri())
        return self

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        return self

    def type(self, key, text):
        self.press(key).page.keyboard.insert_text(text)
        return self.press("Enter")

    def download(self):
        with self.page.expect_download() as started:
            self.page.click("#download")
        path = self.project.folder.parent / f"{next(NUMBERS)}.tsv"
        started.value.save_as(path)
        return path

    def settled(self, *earlier, **changes):
        return self.project.pairs(RANKED, [*earlier, self.download()], min_confidence=1, **changes)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    @property
    def tally(self):
        return " | ".join(filter(None, self.texts("#tally, #waiting")))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def user(browser, project):
    with browser.new_context(offline=True) as context:
        yield (reviewer := Reviewer(context, project))
    assert reviewer.errors == []


@pytest.fixture
def colleague(browser, project):
    with browser.new_context(offline=True) as context:
        yield Reviewer(context, project)


def test_counts_reasons_and_sentences_follow_the_cursor(user):
    user.open()
    assert user.texts("#about, .why") == ["2×", RANKED[0].why, "sounds alike"]
    assert user.texts("#aligned p") == [TEXTS["en"][0] + "en.txt", TEXTS["ja"][0] + "ja.txt"]
    user.press("ArrowDown")
    assert user.texts("#aligned p") == [TEXTS["en"][1] + "en.txt", TEXTS["ja"][1] + "ja.txt"]
    assert user.texts("#apart mark") == ["cell"]
    assert user.texts(".word") == ["細胞", "セル"]
    user.page.click("#more")
    assert user.texts(".word") == ["細胞", "セル", "分裂"]
    assert "built in" not in user.texts("#notes")[0]
    assert "built in" in user.open(measured=False).texts("#notes")[0]


def test_keys_and_buttons_decide_and_undo(user):
    user.open().press("Enter x a u")
    assert user.texts("#term") == ["DNA"]
    assert user.tally == "1 accepted · 2 rejected | 3 not in the last run"
    assert user.settled() == [("cell", "細胞")]
    assert "3 not in the last run" in user.tally  # a download may have been refused
    user.press("u a ArrowLeft r ArrowUp c u u")
    assert user.settled()[0] == ("cell", "細胞")
    user.press("c")
    user.page.locator("[name=Accept]").nth(1).dblclick()
    assert user.settled() == [("cell", "セル"), ("gene", "遺伝子")]


def test_typing_correcting_preferring_and_dismissing(user):
    user.open(listed=[("gene", "ジーン")]).press("a a ArrowLeft").type("t", " 電池 ")
    assert user.settled() == [("cell", "細胞"), ("cell", "セル"), ("cell", "電池")]
    user.press("p").type("e", "乾電池").type("h", "Cell")
    assert user.texts("#term, .best")[0] == "乾電池"
    user.press("ArrowRight x n")
    assert user.tally.startswith("3 accepted · 3 rejected")
    expected = [("Cell", "乾電池"), ("Cell", "細胞"), ("Cell", "セル"), ("gene", "ジーン")]
    assert user.settled(listed=[("gene", "ジーン")]) == expected

    user.open(RANKED, [user.download()], [("gene", "ジーン")])
    assert user.tally == "3 accepted · 3 rejected"
    assert user.texts(".head") == ["Cell", "gene", "qwerty"]
    user.page.select_option("#show", "dismissed")
    user.page.click("#dismiss")
    assert ("DNA", "核酸") in user.project.pairs(RANKED, [user.download()], min_confidence=0.1)


def test_keys_in_a_menu_a_field_or_an_input_method_decide_nothing(user):
    user.open()
    for field in ("#show", "#order", "#least", "#search", "#typed"):
        user.page.focus(field)
        user.press("r a x n Escape")
        user.page.select_option("#show", "all")
        user.page.fill("#search", "")
    user.press("Escape t")
    session = user.page.context.new_cdp_session(user.page)
    session.send(
        "Input.imeSetComposition", {"text": "さい", "selectionStart": 2, "selectionEnd": 2}
    )
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    session.send("Input.insertText", {"text": "細胞膜"})
    assert user.tally == "0 accepted · 0 rejected"
    assert user.press("Enter").settled() == [("cell", "細胞膜")]


def test_search_puts_whole_words_first_and_filters_survive_a_reload(user):
    words = {"steam": 0.9, "teacher": 0.8, "green tea": 0.4, "plateau": 0.7, "tea": 0.6}
    ranked = [Suggestion(word, 1, "語", value) for word, value in words.items()]
    user.open([*ranked, *RANKED])
    for query, found in {
        "tea": ["tea", "green tea", "teacher", "steam", "plateau"],
        "ｄｎａ": ["DNA"],
        "せる": ["cell"],
        "(": [],
        "qw": ["qwerty"],
    }.items():
        user.page.fill("#search", query)
        assert user.texts(".head") == found
    assert "not in the corpus" in user.texts("#about")[0]
    user.page.fill("#search", "tea")
    user.page.fill("#least", "0.65")
    user.page.select_option("#show", "untouched")
    user.press("Escape r").page.reload()
    user.page.select_option("#order", "alphabet")
    assert user.texts(".head") == ["plateau", "steam"]
    user.type("h", "tea table").page.select_option("#show", "all")
    assert user.texts(".head") == ["tea table", "teacher", "steam"]


def test_two_people_each_keep_their_work(user, colleague):
    first = user.open().press("Enter Enter").download()
    # Keys that were pressed and taken back, before a download and after one
    colleague.open().press("r u r ArrowUp c ArrowRight r")
    hasty = colleague.download()
    second = colleague.press("u ArrowRight a").download()
    merged = [("cell", "細胞"), ("gene", "遺伝子"), ("DNA", "核酸")]
    assert user.project.pairs(RANKED, [second, hasty, first]) == merged
    assert user.project.table("disagreements") == []

    for person in (user, colleague):
        person.open(RANKED, [first, hasty, second]).page.get_by_text("cell").first.click()
    third, stale = colleague.press("r").download(), user.press("ArrowDown a").download()
    merged[0] = ("cell", "セル")
    assert user.project.pairs(RANKED, [third, stale]) == merged
    assert [row["candidate"] for row in user.project.table("disagreements")] == ["細胞"]
    user.open(RANKED, [third, stale]).page.select_option("#show", "changed")
    assert user.texts(".differs") == ["here accepted, but the last run has a newer decision"]
    user.page.locator("[name=Reject]").first.click()
    assert user.texts("#candidates .differs") == ["last run: rejected"]


def test_decisions_follow_a_move_and_stay_in_their_project(user, corpora, tmp_path):
    user.open().press("Enter r")
    user.project = Project(corpora, user.project.folder.rename(tmp_path / "moved"))
    assert user.open(RANKED[3:]).settled() == [("cell", "細胞")]
    assert user.open(title="Other corpora").settled() == []
    user.project = Project(corpora, shutil.copytree(user.project.folder, tmp_path / "copy"))
    assert user.open().settled() == []


def test_version_1_in_a_file_and_in_the_browser(user, tmp_path):
    """The stored items are as Hubless 0.1 wrote them."""
    rows = [
        VERSION_1,
        ("gene", "因子", "accepted"),
        ("Old", "旧", "accepted"),
        ("DNA", "核酸", "no"),
    ]
    given = save(tmp_path / "lexicon-decisions.tsv", rows)
    page = str((user.project.folder / "review.html").resolve())
    identity = repr((page, "Glossary", "en", "ja", "lexicon.decisions"))
    prefix = f"hubless1:{hashlib.sha256(identity.encode()).hexdigest()[:10]}:"
    items = {'["cell","細胞"]': "au!", '["cell","セル"]': "au", '["gene","因子"]': "ua!"}
    items |= {'["DNA","核酸"]': "au", "term": "gene"}  # the file was edited after that download
    user.open().page.evaluate(
        "items => Object.assign(localStorage, items)", {prefix + k: v for k, v in items.items()}
    )
    settled = user.open(RANKED, [given]).settled(given)
    assert set(settled) == {("cell", "細胞"), ("cell", "セル"), ("Old", "旧")}


def test_a_decision_finds_its_term_after_a_change_of_spelling(user):
    download = user.open([Suggestion("Cells", 1, "細胞", 0.6)]).press("r").download()
    user.open(RANKED, [download])
    assert (user.tally, user.texts(".rejected .word")) == ("0 accepted · 1 rejected", ["細胞"])
    assert user.press("a").settled(download) == [("cell", "細胞")]


def test_a_synonym_is_decided_under_both_words(user):
    ranked = [Suggestion("細胞", 1, "セル", 0.8), Suggestion("セル", 1, "細胞", 0.7)]
    user.open(ranked, languages=["ja"]).press("r")
    assert user.texts("#term, #candidates .rejected .word") == ["セル", "細胞"]
    user.press("a")
    assert user.tally.startswith("1 accepted · 0 rejected")
    assert len(user.project.pairs([], [user.download()], languages=["ja"])) == 2


def test_two_tabs_share_their_decisions(user):
    other = Reviewer(user.page.context, user.project)
    user.open()
    other.open().press("ArrowDown a")
    user.press("a")
    expect(user.page.locator("#tally")).to_contain_text("2 accepted")
    assert user.settled() == [("cell", "セル"), ("cell", "細胞")]


def test_a_browser_without_storage_says_so(user):
    user.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    user.open().press("a a u")
    assert user.page.is_visible("#unstored")
    assert user.settled() == [("cell", "細胞")]


def test_odd_terms_stay_text(user):
    user.open([Suggestion(w, 1, w, 0.5, why=w) for w in ODD], title=ODD[0], notice=ODD[2])
    assert user.page.title() == ODD[0]
    assert ODD[2] in user.texts("[role=note]")[0]
    for word in ODD:
        assert user.texts("#term, .word") == [word] * 2
        user.press("a")
    assert user.page.evaluate("window.broken") is None
    assert user.settled() == [(word, word) for word in ODD]
    with user.download().open(encoding="utf-8-sig") as file:
        cells = {row[0] for row in csv.reader(file, delimiter="\t")}
    assert {"'=1+1", "'@SUM(1)", "'SEPT2", "'true"} <= cells


def test_an_empty_page(user):
    user.open([]).press("a x n u t e h m p ArrowUp ArrowRight")
    assert user.page.is_visible("#nothing")
    assert user.settled() == []


def test_a_full_page_keeps_the_exported_terms_and_says_what_it_leaves_out(user, monkeypatch):
    monkeypatch.setattr(review, "MOST_TERMS", 500)
    ranked = [Suggestion(f"term{n}", 1, "語" * 9, 0.9 if n == 4999 else 0.1) for n in range(5000)]
    user.open(ranked)
    assert "4,500 more terms are left out" in user.texts("#notes")[0]
    assert (user.project.folder / "review.html").stat().st_size < 100_000
    user.page.evaluate("document.getElementById('list').scrollTop = 1e7")
    user.page.get_by_text("term4999").click()
    assert len(user.texts(".head")) < 50


def test_a_page_that_is_too_large_gives_up_sentences_and_says_so(user, monkeypatch):
    assert "sentences are left out" not in user.open().texts("#notes")[0]
    monkeypatch.setattr(review, "MOST_BYTES", (user.project.folder / "review.html").stat().st_size)
    assert "sentences are left out" in user.open().texts("#notes")[0]
    assert user.texts(".word") == ["細胞", "セル"] and not user.texts("mark")
