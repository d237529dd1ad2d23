"""From text to a glossary of every frequent term, beside skip-gram, Procrustes and CSLS on gensim.

Both sides start from the same analysis of the text, and both are charged for it.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.datasets.kyoto import DICTIONARY, extract_kyoto
from hubless.formats.tables import read_table
from hubless.glossary.coverage import write_coverage
from hubless.glossary.glossary import listed_keys, write_glossary
from hubless.neighbors import search
from hubless.papers.baseline import aligned, skipgram_nouns
from hubless.terms.catalogue import build_catalogue
from hubless.terms.side import Side

SETTINGS = {"compounds": "cleaned", "min_count": 10, "seed": 0}
LANGUAGES = {"source": "en", "target": "ja"}


def ours(stores: list[TokenStore], coverage: Path, folder: Path) -> None:
    sides = []
    for side, store in zip(LANGUAGES, stores, strict=True):
        listed = listed_keys(store, side, coverage, None)
        sides.append(Side(store, build_catalogue(store, listed, nouns_only=True, **SETTINGS)))
    outputs = {"table": folder / "glossary.tsv", "unanswered": folder / "unanswered.tsv"}
    write_glossary(*sides, coverage, None, [], **outputs, seed=0)


def usual(stores: list[TokenStore], coverage: Path, folder: Path) -> None:
    source, target = (skipgram_nouns(store, **SETTINGS) for store in stores)
    sources, targets = set(source.keys), set(target.keys)
    pairs = [(row["source_key"], row["target_key"]) for row in read_table(coverage)]
    seeds = [(s, t) for s, t in pairs if s in sources and t in targets]
    search(*aligned(source, target, seeds), metric="dot")


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        halves = [folder / f"{language}.txt" for language in LANGUAGES.values()]
        archive = data / "kyoto" / "wiki_corpus_2.01.tar.gz"
        extract_kyoto(archive, *halves, folder / "all.txt", folder / "lexicon.csv")
        for case, step in {"a tenth of Kyoto": 10, "Kyoto": 1}.items():
            started, paths = time.process_time(), [folder / f"{step}-{side}" for side in LANGUAGES]
            for half, path, language in zip(halves, paths, LANGUAGES.values(), strict=True):
                (folder / "part").write_bytes(
                    b"\n\n".join(half.read_bytes().split(b"\n\n")[::step])
                )
                build_store([folder / "part"], path, language=language)
            write_coverage(DICTIONARY, paths, folder / "coverage.tsv", min_count=10)
            analysis, seconds = time.process_time() - started, []
            for method in usual, ours:
                started = time.process_time()
                method([*map(TokenStore, paths)], folder / "coverage.tsv", folder)
                seconds.append(analysis + time.process_time() - started)
            yield case, "gensim, Procrustes and CSLS", *seconds
