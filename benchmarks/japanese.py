"""Japanese text to a token store, beside MeCab's bare `parse()` with the same output format.

Ours counts everything from the file to the checked store. MeCab alone gets the sentences cut and
normalised, from memory, and its output is thrown away.
"""

import lzma
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import MeCab

from benchmarks.timing import cpu_seconds
from hubless.corpus.build import build_store
from hubless.corpus.checks import check_corpus
from hubless.languages.japanese.analyser import MECAB_ARGUMENTS, split_sentences
from hubless.languages.keys import normalise

SIZES = [(400_000, 5), (None, 2)]  # characters, and repeats


def bare(sentences: list[str]) -> None:
    parse = MeCab.Tagger(MECAB_ARGUMENTS).parse
    for sentence in sentences:
        parse(sentence)


def ours(file: Path) -> None:
    build_store([file], file.with_name("store"), language="ja")
    check_corpus(file.with_name("store"), file.name, {})


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    wikipedia = lzma.decompress((data / "japanese" / "jawiki.txt.xz").read_bytes()).decode()
    for size, repeats in SIZES:
        with TemporaryDirectory() as folder:
            file = Path(folder, "text")
            megabytes = file.write_bytes(wikipedia[:size].encode()) / 1e6
            sides = partial(bare, split_sentences(normalise(wikipedia[:size]))), partial(ours, file)
            rounds = [[*map(cpu_seconds, sides)] for _ in range(repeats)]
        peer_seconds, our_seconds = map(min, zip(*rounds, strict=True))
        yield f"Wikipedia, {megabytes:.1f} MB", "MeCab's bare parse()", peer_seconds, our_seconds
