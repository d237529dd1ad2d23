import json
import re

import pytest

from hubless.report.overview import Overview, is_users_own

BRANCH = {"min_confidence": 0.5, "decisions": []}
SETTINGS = {
    "experiments": False,
    "corpora": {"a": {"language": "ja"}},
    "lexicon": BRANCH | {"source": "b", "target": "a"},
    "synonyms": BRANCH | {"corpus": "a"},
}
SUMMARY = {
    "terms": 1200,
    "answered": 1000,
    "exported_terms": 460,
    "exported_pairs": 470,
    "by_status": {"suggested": 470},
    "bands": [100, 0, 200, 300, 400],
    "warnings": ["<b>odd</b>"],
}
TABLES = {
    "lexicon/evaluation.tsv": """method candidates split p1 p10 queries answered
glossary_whole_list all 0 50 80 100 90
glossary_whole_list all 1 70 80 300 270
glossary_whole_list dictionary 0 99 99 100 90
glossary all 0 1 1 100 90""",
    "lexicon/calibration.tsv": "from to answers right\n0.6 0.8 0 \n0.8 1.0 634 90.38",
    "synonyms/evaluation.tsv": """method split p1 p10 queries coverage
synonyms 0 10 40 5 50
synonyms 1   0 0
synonyms 2 20 60 5 70""",
}


@pytest.fixture
def files(tmp_path):
    contents = {name: text.replace(" ", "\t") for name, text in TABLES.items()}
    contents |= {f"{name}/summary.json": json.dumps(SUMMARY) for name in ("lexicon", "synonyms")}
    for name, content in (contents | {"lexicon/glossary.xlsx": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return [*tmp_path.glob("*/*")]


def page_text(folder, current):
    Overview(folder, SETTINGS, current).write(folder / "index.html", "")
    return " ".join(re.sub("<[^>]*>", " ", (folder / "index.html").read_text("utf-8")).split())


def test_each_share_says_what_it_is_a_share_of(tmp_path, files):
    text = page_text(tmp_path, files)
    assert "90% of them could be answered" in text
    assert "right for 65%" in text  # (50 + 210) of 400
    assert "60% of them could be tested" in text
    assert "For 50% of those" in text and "30% of all the hidden words" in text
    assert "the 460 exported terms, as a spreadsheet" in text
    assert "0.8 to 1.0 400 90% of 634 0.6 to 0.8 300 none tested" in text
    assert text.count("&lt;b&gt;odd") == 1


def test_files_that_are_not_current_are_not_shown(tmp_path, files):
    text = page_text(tmp_path, [file for file in files if file.parent.name == "synonyms"])
    assert "out of date" in text
    assert "65%" not in text and "glossary.xlsx" not in text


def test_a_page_is_the_users_own_once_it_is_changed(tmp_path):
    page = tmp_path / "index.html"
    page_text(tmp_path, [])
    written = page.read_bytes()
    for content, own in [
        (written, False),
        (b"<title>Hubless results</title>as version 0.1 wrote it</html>\n", False),
        (written + b"a note", True),
        (written.replace(b"<h1>", b"<h1>Our "), True),
        (b"<title>Our site</title></html>\n", True),
    ]:
        page.write_bytes(content)
        assert is_users_own(page) == own
