import csv
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from hubless.formats.decisions import read_decisions
from hubless.formats.suggestions import Suggestion
from hubless.report.review import write_review_page

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")

SUGGESTIONS = [
    Suggestion("cell", 1, "細胞", 0.6),
    Suggestion("cell", 2, "セル", 0.3),
    Suggestion("gene", 1, "遺伝子", 0.9),
    Suggestion("gene", 2, "因子", 0.05),
    Suggestion("DNA", 1, "核酸", 0.2),
]
ODD = [
    "<script>window.broken = 1</script>",
    "</script>",
    "<!--<script>",
    "<img src=x onerror=window.broken=1>",
    "{{ 1 + 1 }}",
    "__proto__",
    "=1+1",
    "@SUM(1)",
    "-1",
    "SEPT2",
    "true",
    "'tis",
    'a, "b"; c\\',
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


@pytest.fixture
def show(page, tmp_path):
    def show(suggestions=SUGGESTIONS, name="review.html", **changes):
        settings = {
            "term_examples": {"cell": [("Each ", "Cell", " divides.")]},
            "candidate_examples": {
                "細胞": [("この", "細胞", "は")],
                "セル": [("表の", "セル", "")],
            },
            "title": "Glossary",
            "languages": ("en", "ja"),
            "measure": "confidence",
            "config_key": "lexicon.decisions",
            "decided": {},
            "unanswered": [("qwerty", "not in the corpus")],
        }
        write_review_page(tmp_path / name, suggestions, **settings | changes)
        page.goto((tmp_path / name).as_uri())

    return show


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def download(page):
    with page.expect_download() as started:
        page.click("#download")
    return started.value.path()


def decisions(page):
    return read_decisions([download(page)])


def listed(page):
    return page.locator("#terms bdi:not(.best)").all_text_contents()


def test_examples_follow_the_cursor(page, show):
    show()
    assert page.locator("#examples p").all_text_contents() == ["Each Cell divides.", "この細胞は"]
    press(page, "ArrowDown")
    assert page.locator("#examples mark").all_text_contents() == ["Cell", "セル"]
    assert "lexicon.decisions" in page.inner_text("footer")


def test_keys_and_buttons_decide_and_undo(page, show):
    show()
    press(page, "Enter", "x", "a", "u")
    assert page.inner_text("#term") == "DNA"
    assert decisions(page) == {
        ("cell", "細胞"): True,
        ("gene", "遺伝子"): False,
        ("gene", "因子"): False,
    }
    press(page, "u", "r", "ArrowLeft", "c")
    page.get_by_label("Accept", exact=True).nth(1).click()
    assert decisions(page) == {("cell", "セル"): True, ("gene", "遺伝子"): False}


def test_search_and_filters(page, show):
    show(decided={("gene", "因子"): False})
    press(page, "/", "a", "r")
    assert listed(page) == []
    assert page.inner_text("#tally") == "0 accepted · 1 rejected"
    for query, terms in {"ｄｎａ": ["DNA"], "せる": ["cell"], "qw": ["qwerty"]}.items():
        page.fill("#search", query)
        assert listed(page) == terms
    assert "not in the corpus" in page.inner_text("#reason")
    page.fill("#search", "")
    for choice, terms in {
        "rejected": ["gene"],
        "untouched": ["cell", "DNA"],
        "unanswered": ["qwerty"],
        "all": ["cell", "gene", "DNA", "qwerty"],
    }.items():
        page.select_option("#show", choice)
        assert listed(page) == terms
    page.fill("#least", "0.6")
    page.select_option("#order", "best")
    assert listed(page) == ["gene", "cell"]
    assert page.locator("#candidates .word").all_text_contents() == ["遺伝子"]


def test_decisions_outlive_the_page_and_stay_in_their_project(page, show):
    show()
    press(page, "Enter", "r")
    made = {("cell", "細胞"): True, ("gene", "遺伝子"): False}
    page.reload()
    assert page.inner_text("#term") == "gene"
    assert decisions(page) == made
    show(SUGGESTIONS[:1:-1])
    assert decisions(page) == made
    show(name="other.html")
    assert decisions(page) == {}
    show(title="Other corpora in the same folder")
    assert decisions(page) == {}


def test_the_later_of_the_browser_and_the_given_file_counts(page, show):
    show()
    press(page, "a", "a")
    download(page)
    press(page, "ArrowUp", "r")  # after the download
    show(decided={("cell", "細胞"): False, ("cell", "セル"): True, ("old", "旧"): True})
    assert decisions(page) == {
        ("cell", "細胞"): False,
        ("cell", "セル"): False,
        ("old", "旧"): True,
    }


def test_a_given_decision_can_be_taken_back(page, show):
    show([], decided={("old", "旧"): True})
    first = download(page)
    press(page, "c")
    page.reload()
    assert read_decisions([first]) == {("old", "旧"): True}
    assert read_decisions([first, download(page)]) == {}


def test_two_tabs_share_their_decisions(page, show):
    show()
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "a")
    press(other, "ArrowDown", "r")
    expect(page.locator("#tally")).to_contain_text("1 accepted · 1 rejected")
    assert decisions(page) == {("cell", "細胞"): True, ("cell", "セル"): False}


def test_a_browser_without_storage_says_so(page, show):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    show()
    press(page, "a")
    assert page.is_visible("#unsaved")
    assert decisions(page) == {("cell", "細胞"): True}


def test_odd_terms_stay_text(page, show):
    examples = {word: [(word, word, word)] for word in ODD}
    show(
        [Suggestion(word, 1, word, 0.5) for word in ODD],
        term_examples=examples,
        candidate_examples=examples,
        title=ODD[0],
        notice=ODD[3],
        unanswered=[],
    )
    assert (page.title(), page.inner_text("[role=note]")) == (ODD[0], ODD[3])
    for word in ODD:
        assert page.locator("#term, .word, mark").all_text_contents() == [word] * 4
        press(page, "a")
    assert page.evaluate("window.broken") is None
    path = download(page)
    assert read_decisions([path]) == {(word, word): True for word in ODD}
    with path.open(encoding="utf-8-sig") as file:
        cells = {row[0] for row in csv.reader(file, delimiter="\t")}
    assert {"'=1+1", "'@SUM(1)", "'-1", "'SEPT2", "'true"} <= cells


def test_scores_and_an_empty_page(page, show):
    show([Suggestion("a", 1, "b", -0.4)], measure="score", unanswered=[])
    assert listed(page) == ["a"]
    assert "onfidence" not in page.inner_text("body")
    show([], unanswered=[])
    press(page, "a", "x", "u", "ArrowUp", "ArrowRight")
    assert page.is_visible("#nothing")
    assert decisions(page) == {}


def test_a_long_list_draws_only_what_is_in_sight(page, show):
    show([Suggestion(f"t{n}", 1, "語", 0.5) for n in range(20_000)], unanswered=[])
    page.evaluate("document.getElementById('list').scrollTop = 1e7")
    page.get_by_text("t19999").click()
    assert page.inner_text("#term") == "t19999"
    assert len(listed(page)) < 50
