"""What a reproduction ran on: its data beside the papers', its inputs' digests and its versions."""

import hashlib
import json
import platform
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from hubless.config import Settings
from hubless.corpus.store import TokenStore
from hubless.datasets.sources import title
from hubless.formats.tables import StrPath, read_json, read_table
from hubless.papers import published
from hubless.papers.sparsification.sweep import SIZES
from hubless.vectors.words import word_stream

PACKAGES = "hubless snakemake numpy scipy numba gensim mecab-python3 ipadic textblob simplemma"
URL_PARTS = re.compile(r'(?P<scheme>"https?://)([^"/]*@)?(?P<place>(?:\\.|[^"?])*)(\\.|[^"])*')


class Fact(NamedTuple):
    name: str
    paper: str
    here: str


def without_secrets(settings: Settings) -> Settings:
    """The page is made to be passed on, and a URL may hold a password or a token."""
    text = json.dumps(settings, ensure_ascii=False)
    return json.loads(URL_PARTS.sub(r"\g<scheme>\g<place>", text))


def lexicon_facts(settings: Settings, folder: Path) -> list[Fact]:
    lexicon, theirs = settings["lexicon"], published.DATASET
    source, target = (settings["corpora"][lexicon[side]] for side in ("source", "target"))
    sentences = {side: _stats(folder, lexicon[side])["sentences"] for side in ("source", "target")}
    counts = Counter(row["status"] for row in read_table(folder / "lexicon/coverage.tsv"))
    split = next(row for row in read_table(folder / "lexicon/sweep.tsv") if row["split"] == "0")
    joined = {
        corpus["compounds"]
        for corpus in (source, target)
        if corpus["language"] == "ja" and corpus["format"] != "tokens"
    }
    return [
        Fact("Source text", "MEDLINE abstracts of 2006 (en)", _described(source)),
        Fact("Source sentences", f"{theirs['source']:,}", f"{sentences['source']:,}"),
        Fact("Target text", "PNE articles, 1985 to 2006 (ja)", _described(target)),
        Fact("Target sentences", f"{theirs['target']:,}", f"{sentences['target']:,}"),
        Fact("Dictionary", "Life Science Dictionary", title(lexicon["dictionary"])),
        Fact("Translation pairs", f"{theirs['pair']:,}", f"{counts['pair']:,}"),
        Fact("Distractors", f"{theirs['distractor']:,}", f"{counts['distractor']:,}"),
        Fact(
            "Seeds, queries and candidates in the first split",
            "not stated",
            "{:,}, {:,} and {:,}".format(*(int(split[size]) for size in SIZES)),
        ),
        Fact("Source tagger", "GENIA", _tagger(source)),
        Fact("Target tagger", "MeCab", _tagger(target)),
        Fact("Japanese compounds", "literal", " and ".join(sorted(joined)) or "none"),
        Fact("Least count", "10", str(lexicon["min_count"])),
        Fact("Window", "4", str(lexicon["window"])),
        Fact("Random splits", "4", str(lexicon["splits"])),
    ]


def synonym_facts(settings: Settings, folder: Path, results: Mapping[str, Any]) -> list[Fact]:
    synonyms, theirs = settings["synonyms"], published.EXPERIMENTS
    name = synonyms["corpus"]
    if synonyms["vectors"]:
        text, limits, trainer, epochs = synonyms["vectors"], "unknown", "unknown", "unknown"
    else:
        store = TokenStore(folder / "corpora" / name / "store")
        least, most = synonyms["min_count"], synonyms["max_count"]
        counts = word_stream(store, least, most)[1].counts
        tokens = _stats(folder, name)["tokens"]
        text = f"{_described(settings['corpora'][name])}, {tokens:,} tokens"
        limits = f"{least or counts.min():,} to {most or counts.max():,}"
        trainer, epochs = synonyms["trainer"], str(synonyms["epochs"])
    return [
        Fact("Text", "Japanese Wikipedia of 2015, 2 GB", text),
        Fact("Word counts kept", "100 to 300,000", limits),
        Fact("Words with vectors", f"{theirs['vocabulary']:,}", f"{results['vocabulary']:,}"),
        Fact("Trainer", "word2vec", trainer),
        Fact("Epochs", "not stated", epochs),
        Fact("Dimensions", str(theirs["dimensions"]), str(results["dimensions"])),
        Fact("Known synonyms", "Japanese WordNet", title(synonyms["pairs"])),
        Fact("Pairs with both vectors", f"{theirs['pairs']:,}", f"{results['pairs']:,}"),
    ]


def _stats(folder: Path, corpus: str) -> dict[str, Any]:
    return read_json(folder / "corpora" / corpus / "stats.json")


def _tagger(corpus: Settings) -> str:
    tagged = {"genia": "GENIA", "mecab": "MeCab", "tokens": "none", "conllu": "the files' own"}
    return tagged.get(corpus["format"], "MeCab" if corpus["language"] == "ja" else "built in")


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
    return {"Python": platform.python_version()} | {
        package: version(package) for package in PACKAGES.split()
    }
