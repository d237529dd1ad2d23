"""Alignment, on invented languages whose dictionary the test knows."""

from itertools import combinations, pairwise, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.evidence.alignment import align
from hubless.evidence.alignment.files import pair_files
from hubless.evidence.alignment.paragraphs import best_chain
from hubless.evidence.alignment.words import (
    FIRST_STEP,
    SMOOTHING,
    STEPS,
    UNLINKED,
    partner_chances,
)
from hubless.languages import language_for
from hubless.terms.catalogue import build_catalogue

WORDS = 300


def spell(word, letters):
    return "".join(letters[int(digit)] for digit in f"{word:03}")


def ours(word):
    return spell(word, "bcdfghjklm")


def theirs(word):
    return spell(word, "αβγδεζηθικ")


def paragraphs(count, seed):
    rng = np.random.default_rng(seed)
    shares = 1 / np.arange(5, WORDS + 5)
    sizes = rng.integers(2, 25, count)
    return [rng.choice(WORDS, size, p=shares / shares.sum()).tolist() for size in sizes]


def aligned(folder, source, target):
    """Each side is a dict of file names and paragraphs. The paired lines, and each word's link."""
    stores = []
    for language, files, word in ("xx", source, ours), ("yy", target, theirs):
        (folder / language).mkdir()
        for name, lines in files.items():
            text = "\n".join(" ".join(map(word, line)) for line in lines)
            (folder / language / name).write_text(text, "utf-8")
        stores.append(folder / f"{language}-store")
        paths = sorted((folder / language).iterdir())
        build_store(paths, stores[-1], language=language, format="tokens")
    left, right = map(TokenStore, stores)
    terms = build_catalogue(left, [], compounds="cleaned", min_count=5, nouns_only=True)
    segments, votes = align(stores, terms)
    lines = [(left.text(a, b).split(), right.text(c, d).split()) for a, b, c, d in segments]
    if not lines:
        return lines, {}
    keys, best = votes.keys, votes.spans[:, 0]
    return lines, {key: keys[span] for key, span in zip(terms.keys, best, strict=True) if span >= 0}


def translate(words):
    meaning = {ours(word): theirs(word) for word in range(WORDS)}
    return [meaning[word] for word in words]


def test_one_long_file_with_gaps_is_aligned_without_a_shared_word(tmp_path):
    text = paragraphs(900, 0)
    gapped = [line[::-1] if n % 2 else line for n, line in enumerate(text) if n % 100 < 92]
    lines, links = aligned(tmp_path, {"book.txt": text[:400] + text[410:]}, {"other.txt": gapped})
    right = [sorted(translate(source)) == sorted(target) for source, target in lines]
    assert sum(right) > 700 and np.mean(right) > 0.97
    assert np.mean([translate([word]) == [link] for word, link in links.items()]) > 0.95


def test_files_of_one_name_are_no_pair_unless_their_text_bears_it_out(tmp_path):
    texts = {f"page{n}.txt": paragraphs(60, n) for n in range(8)}
    unrelated = {"page7.txt": paragraphs(60, 99)}
    lines, _ = aligned(tmp_path, texts, texts | unrelated)
    strangers = [[*map(theirs, line)] for line in unrelated["page7.txt"]]
    assert len(lines) > 380
    assert not [target for _, target in lines if target in strangers and len(target) > 3]


def test_two_unrelated_files_give_nothing(tmp_path):
    found = aligned(tmp_path, {"en.txt": paragraphs(500, 1)}, {"ja.txt": paragraphs(500, 2)})
    assert found == ([], {})


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("guide.en.pdf", "guide.ja.pdf"),
        ("Guide_EN-US.docx", "guide_ja-JP.pdf"),
        ("en/tools/guide.html", "ja/tools/guide.html"),
        ("guide (English).docx", "guide（日本語版）.docx"),
        ("guide.md", "translated/guide_jp.md.gz"),
    ],
)
def test_names_are_paired_apart_from_language_tags(english, japanese):
    def layout(*names):
        return SimpleNamespace(names=names, files=np.arange(3), units=np.zeros(3))

    layouts = [layout("open.html", english, "pen.html"), layout("op.html", "p.html", japanese)]
    assert pair_files(layouts, [*map(language_for, ("en", "ja"))]).tolist() == [[1, 2]]


@given(st.lists(st.integers(-3, 6), min_size=9, max_size=9))
def test_the_chain_is_the_best_of_all_rising_chains(numbers):
    gains, bonus = np.reshape(numbers, (3, 3)).astype(float), 2.0

    def worth(chain):
        steps = [(c - a, d - b) for (a, b), (c, d) in pairwise(chain)]
        if any(min(step) < 1 for step in steps):
            return -np.inf
        return sum(gains[pair] for pair in chain) + bonus * steps.count((1, 1))

    cells = [*product(range(3), repeat=2)]
    best = max(worth(chain) for size in range(4) for chain in combinations(cells, size))
    pairs, added = best_chain(np.tile(np.arange(3), (3, 1)), gains, bonus)
    assert worth([*map(tuple, pairs)]) == pytest.approx(best) == added.sum()


def test_partners_equal_a_sum_over_every_path():
    rng = np.random.default_rng(0)
    linked, shares, uses = rng.random((3, 4)), rng.random(3) / 10, rng.integers(1, 9, 4) * 1.0
    translated = (linked + SMOOTHING * shares[:, None]) / (uses - 1 + SMOOTHING)
    emitted = translated + UNLINKED * shares[:, None]
    step = dict(enumerate(STEPS, FIRST_STEP))
    expected = np.zeros((3, 4))
    for path in product(range(4), repeat=3):
        moves = [step.get(b - a, 0) + (1 - STEPS.sum()) / 4 for a, b in pairwise(path)]
        expected[range(3), path] += np.prod(moves) * emitted[range(3), path].prod()
    expected *= translated / emitted / expected.sum(axis=1, keepdims=True)
    assert partner_chances(linked, shares, uses, STEPS) == pytest.approx(expected)
