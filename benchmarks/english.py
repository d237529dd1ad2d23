"""English text to a token store, beside HanTa sentence by sentence, on the Kyoto articles.

Each side starts in a new process and loads its own model. Ours counts everything from the file to
the checked store. HanTa gets the sentences already cut into words, and gives lemmas and tags.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from HanTa.HanoverTagger import HanoverTagger

from benchmarks.timing import cpu_seconds
from hubless.corpus.build import build_store
from hubless.corpus.checks import check_corpus
from hubless.corpus.store import TokenStore
from hubless.datasets.kyoto import extract_kyoto

SIZES = [250_000, 4_000_000]  # characters


def hanta(sentences: list[list[str]]) -> None:
    tagger = HanoverTagger("morphmodel_en.pgz")
    for sentence in sentences:
        tagger.tag_sent(sentence)


def ours(file: Path) -> None:
    build_store([file], file.with_name("store"), language="en")
    check_corpus(file.with_name("store"), file.name, {})


def cold_seconds(work: Callable[[Any], None], argument: Any) -> float:
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(cpu_seconds, (work, argument))


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    with TemporaryDirectory() as folder:
        file, *others = (Path(folder, name) for name in ("english", "half", "all", "lexicon"))
        extract_kyoto(data / "kyoto" / "wiki_corpus_2.01.tar.gz", file, *others)
        text = file.read_text("utf-8")
        for size in SIZES:
            file.write_text(text[:size], "utf-8")
            our_seconds = cold_seconds(ours, file)
            store = TokenStore(file.with_name("store"))
            words = [store.surfaces[token] for token in store.tokens.tolist()]
            sentences = [words[start : end - 1] for start, end in pairwise(store.sentences)]
            case = f"Kyoto articles, {len(words) - len(sentences):,} tokens"
            yield case, "HanTa, sentence by sentence", cold_seconds(hanta, sentences), our_seconds
