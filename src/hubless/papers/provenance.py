"""What a reproduction ran on: its data beside the papers', its inputs' digests and its versions."""

import hashlib
import platform
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from hubless.config import Settings
from hubless.corpus.store import TokenStore
from hubless.datasets.sources import title
from hubless.formats.tables import StrPath, read_table
from hubless.glossary.coverage import PAPER_MIN_COUNT
from hubless.papers import printed
from hubless.papers.sparsification.sweep import SIZES
from hubless.vectors.words import word_stream

PACKAGES = "hubless snakemake numpy scipy numba gensim mecab-python3 ipadic textblob simplemma"
TAGGERS = {"genia": "GENIA", "mecab": "MeCab", "tokens": "none", "conllu": "the files' own"}


Fact = tuple[str, object, object]
"""A name, the paper's value and this run's."""


def shareable(setting: Any) -> Any:
    """The page is made to be passed on: without addresses or absolute paths."""
    match setting:
        case dict():
            return {key: shareable(value) for key, value in setting.items() if key != "contact"}
        case list():
            return [*map(shareable, setting)]
        case str() if setting.startswith(("/", "~", "file:")):
            return f"…/{Path(setting).name}"
    return setting


def lexicon_facts(settings: Settings, folder: Path, stores: Sequence[StrPath]) -> list[Fact]:
    lexicon, theirs = settings["lexicon"], printed.DATASET
    source, target = (settings["corpora"][lexicon[side]] for side in ("source", "target"))
    sentences = [len(TokenStore(store).sentences) - 1 for store in stores]
    counts = Counter(row["paper"] for row in read_table(folder / "lexicon/coverage.tsv"))
    split = next(row for row in read_table(folder / "lexicon/sweep.tsv") if row["split"] == "0")
    sizes = "{:,}, {:,} and {:,}".format(*(int(split[size]) for size in SIZES))
    return [
        ("Source text", "MEDLINE abstracts of 2006 (en)", _described(source)),
        ("Source sentences", theirs["source"], sentences[0]),
        ("Target text", "PNE articles, 1985 to 2006 (ja)", _described(target)),
        ("Target sentences", theirs["target"], sentences[1]),
        ("Dictionary", "Life Science Dictionary", title(lexicon["dictionary"])),
        ("Translation pairs", theirs["pair"], counts["pair"]),
        ("Distractors", theirs["distractor"], counts["distractor"]),
        ("Seeds, queries and candidates in the first split", "not stated", sizes),
        ("Source tagger", "GENIA", TAGGERS.get(source["format"], "built in")),
        ("Target tagger", "MeCab", TAGGERS.get(target["format"], "built in")),
        ("Target's compounds", "literal", target["compounds"]),
        ("Least count", 10, lexicon["min_count"] or PAPER_MIN_COUNT),
        ("Window", 4, lexicon["window"]),
        ("Random splits", 4, lexicon["splits"]),
    ]


def synonym_facts(settings: Settings, store: StrPath, results: Mapping[str, Any]) -> list[Fact]:
    synonyms, theirs = settings["synonyms"], printed.EXPERIMENTS
    name = synonyms["corpus"]
    if synonyms["vectors"]:
        text, limits, trainer, epochs = synonyms["vectors"], "unknown", "unknown", "unknown"
    else:
        corpus, least, most = TokenStore(store), synonyms["min_count"], synonyms["max_count"]
        counts = word_stream(corpus, least, most)[1].counts
        tokens = len(corpus.tokens) - len(corpus.sentences) + 1  # without the sentences' ends
        text = f"{_described(settings['corpora'][name])}, {tokens:,} tokens"
        limits = f"{least or counts.min():,} to {most or counts.max():,}"
        trainer, epochs = synonyms["trainer"], synonyms["epochs"]
    return [
        ("Text", "Japanese Wikipedia of 2015, 2 GB", text),
        ("Word counts kept", "100 to 300,000", limits),
        ("Words with vectors", theirs["vocabulary"], results["vocabulary"]),
        ("Trainer", "word2vec", trainer),
        ("Epochs", "not stated", epochs),
        ("Dimensions", theirs["dimensions"], results["dimensions"]),
        ("Known synonyms", "Japanese WordNet", title(synonyms["pairs"])),
        ("Pairs with both vectors", theirs["pairs"], results["pairs"]),
    ]


def _described(corpus: Settings) -> str:
    return f"{', '.join(map(title, corpus['paths']))} ({corpus['language']})"


def digests(inputs: Mapping[str, Sequence[StrPath]]) -> Iterator[tuple[str, str, int, str]]:
    """Each key's files, bytes and SHA-256: for several files, that of their digests' lines."""
    for key, files in inputs.items():
        each = [_sha256(file) for file in files]
        size = sum(Path(file).stat().st_size for file in files)
        if len(files) == 1:
            yield key, Path(files[0]).name, size, each[0]
        else:
            lines = "".join(f"{digest}\n" for digest in each)
            yield key, f"{len(files):,} files", size, hashlib.sha256(lines.encode()).hexdigest()


def _sha256(file: StrPath) -> str:
    with Path(file).open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def versions() -> dict[str, str]:
    installed = {package.name.lower(): package.version for package in distributions()}
    used = {name: installed[name] for name in PACKAGES.split() if name in installed}
    return {"Python": platform.python_version()} | used
