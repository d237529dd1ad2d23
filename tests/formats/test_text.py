import random
import textwrap

import pytest
from formats.corpus_files import documents, read, write
from hypothesis import given
from hypothesis import strategies as st

from hubless.formats.documents.blocks import BLOCK_CHARACTERS, PROSE_BOUNDARIES, cut
from hubless.formats.documents.text import read_prose

WORDS = {
    "en": ["the", "cell", "membrane", "of", "a", "well-known", "protein", "binds", "in", "Kyoto"],
    "ja": ["細胞", "の", "タンパク質", "は", "核", "に", "結合する", "とき、", "遺伝子", "が"],
}


def sentences(language, count, seed=0, end=None):
    rng = random.Random(seed)
    space, stop = (" ", ".") if language == "en" else ("", "。")
    end = stop if end is None else end
    drawn = (rng.choices(WORDS[language], k=rng.randint(4, 30)) for _ in range(count))
    return [space.join(words).capitalize() + end for words in drawn]


def wrap(language, paragraph, width):
    if language == "en":
        return textwrap.wrap(paragraph, width)
    return [paragraph[start : start + width] for start in range(0, len(paragraph), width)]


def paragraphs(text, language):
    return [line for part in read_prose([text], language == "en") for line in part.text.split("\n")]


def test_blank_lines_start_documents(tmp_path):
    path = write(tmp_path, "\nOne.\nTwo.\n \t\n\n　Three.  ")
    assert documents(path) == [["One.", "Two."], ["Three."]]


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize(
    ("language", "width"), [("en", 40), ("en", 72), ("en", 120), ("ja", 20), ("ja", 40)]
)
def test_wrapped_paragraphs_are_rejoined(tmp_path, language, width, count):
    space = " " * (language == "en")
    texts = [space.join(sentences(language, 6, seed)) for seed in range(count)]
    wrapped = "\n\n".join("\n".join(["Title", *wrap(language, text, width)]) for text in texts)
    found = documents(write(tmp_path, wrapped), language=language)
    assert found == [["Title", text] for text in texts]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("end", [None, ""])
@pytest.mark.parametrize("count", [3, 2000])
def test_a_sentence_a_line_is_not_joined(language, end, count):
    lines = sentences(language, count, end=end)
    assert paragraphs("\n".join(lines), language) == lines


def test_headings_and_list_items_stay_apart_in_wrapped_text():
    text = " ".join(sentences("en", 9))
    items = ["- " + "x" * 57, "- " + "y" * 57, "1. " + "z" * 56]
    wrapped = "\n".join(["Methods", *textwrap.wrap(text, 60), *items])
    assert paragraphs(wrapped, "en") == ["Methods", text, *items]


@pytest.mark.parametrize(
    ("language", "title"),
    [
        ("en", "Acme Steel Water Bottle 1.5 L, Model {} Blue"),
        ("en", "usb charging cable for phones, type {} black"),
        ("en", "The file could not be saved on drive {}."),
        ("ja", "おしゃれなステンレス水筒 1.5L 型番{} 送料無料！"),
    ],
)
def test_titles_of_like_length_stay_apart(language, title):
    titles = [title.format(number) for number in range(6)]
    assert paragraphs("\n".join(titles), language) == titles


def test_addresses_leave_a_gap_unless_the_format_is_stated(tmp_path):
    text = "Ask a.b@example.org (or www.example.org/a), @noon, /usr/lib and A::b_c in TCP/IP or C#."
    assert documents(write(tmp_path, text)) == [["Ask ⋯ (or ⋯), @noon, ⋯ and ⋯ in TCP/IP or C#."]]
    assert documents(write(tmp_path, text), "text") == [[text]]


def test_a_short_last_block_keeps_the_margin_of_the_one_before():
    text = " ".join(sentences("en", 9))
    wrapped = textwrap.fill(text, 60) + "\n\n"
    body = (wrapped * (BLOCK_CHARACTERS // len(wrapped))).ljust(BLOCK_CHARACTERS, "\n")
    last = ["The temples that every visitor of the old city sees stand in", "Kyoto."]
    assert paragraphs(body + "\n".join(last), "en")[-1] == " ".join(last)


def test_a_hyphen_goes_only_if_the_word_occurs_whole():
    text = (
        "The membrane of each cell holds a mem-\nbrane protein, which is a very well-\nknown one."
    )
    assert paragraphs(text, "en") == [
        "The membrane of each cell holds a membrane protein, which is a very well-known one."
    ]


def test_japanese_is_rejoined_at_a_margin_in_columns():
    lines = [
        "DNAとRNAはどちらも核酸であり、細胞",
        "の中で遺伝情報を伝える働きをもつ高",
        "分子である。",
    ]
    assert paragraphs("\n".join(lines), "ja") == ["".join(lines)]


@pytest.mark.parametrize(("language", "space"), [("en", " "), ("ja", "")])
def test_a_book_on_one_line_is_cut_between_sentences(tmp_path, language, space):
    book = space.join(sentences(language, 5000))
    passages, _ = read(write(tmp_path, book), language=language)
    assert space.join(passage.text for passage in passages) == book
    assert [passage.opens_document for passage in passages[:2]] == [True, False]
    assert all(len(p.text) <= BLOCK_CHARACTERS and p.text[-1] in ".。" for p in passages)


def test_a_cut_just_before_a_line_end_starts_no_document(tmp_path):
    line = "あ" * (BLOCK_CHARACTERS - 1) + "。"
    assert documents(write(tmp_path, line + "\n次。"), language="ja") == [[line, "次。"]]


def test_tokens_are_never_rejoined(tmp_path):
    lines = textwrap.wrap(" ".join(sentences("en", 20)), 60)
    assert documents(write(tmp_path, "\n".join(lines)), "tokens") == [lines]


def test_a_long_line_of_tokens_is_cut_at_spaces(tmp_path):
    tokens = [f"w{number}" for number in range(40_000)]
    [lines] = documents(write(tmp_path, " ".join(tokens)), "tokens")
    assert len(lines) > 1 and [token for line in lines for token in line.split()] == tokens


@given(st.lists(st.text("ab. 。\n", max_size=30)), st.integers(1, 20))
def test_blocks_are_bounded_and_add_up_to_the_text(chunks, size):
    seen = ""
    for block, line in cut(chunks, PROSE_BOUNDARIES, size):
        assert 0 < len(block) <= size and line == seen.count("\n") + 1
        seen += block
    assert seen == "".join(chunks)


@given(
    st.lists(st.text("ab あ漢、。.」「　", min_size=28, max_size=32) | st.just(""), max_size=12),
    st.sampled_from(["en", "ja"]),
)
def test_unwrapping_changes_only_white_space(lines, language):
    found = paragraphs("\n".join(lines), language)
    assert "".join("".join(found).split()) == "".join("".join(lines).split())


def test_real_text_with_a_paragraph_a_line_is_not_joined(shared_data):
    path = shared_data / "formats/mecab/jawiki_sample.txt"
    assert documents(path, language="ja") == [path.read_text().strip().split("\n")]
