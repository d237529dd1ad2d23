"""What a reproduction ran on: its data beside the papers', its inputs' digests and its versions."""

import hashlib
import platform
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from hubless.config import Settings
from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath, read_json, read_table
from hubless.report import published
from hubless.vectors.words import count_limits

PACKAGES = "hubless snakemake numpy scipy numba gensim mecab-python3 ipadic textblob simplemma"


class Fact(NamedTuple):
    name: str
    paper: str
    here: str


def lexicon_facts(settings: Settings, folder: Path) -> list[Fact]:
    lexicon, theirs = settings["lexicon"], published.DATASET
    source, target = (settings["corpora"][lexicon[side]] for side in ("source", "target"))
    sentences = {side: _stats(folder, lexicon[side])["sentences"] for side in ("source", "target")}
    counts = Counter(row["status"] for row in read_table(folder / "lexicon/coverage.tsv"))
    taggers = {"genia": "GENIA", "tokens": "the files' own", "conllu": "the files' own"}
    return [
        Fact("Source text", "MEDLINE abstracts of 2006 (en)", _described(source)),
        Fact("Source sentences", f"{theirs['source']:,}", f"{sentences['source']:,}"),
        Fact("Target text", "PNE articles, 1985 to 2006 (ja)", _described(target)),
        Fact("Target sentences", f"{theirs['target']:,}", f"{sentences['target']:,}"),
        Fact("Dictionary", "Life Science Dictionary", lexicon["dictionary"]),
        Fact("Translation pairs", f"{theirs['pair']:,}", f"{counts['pair']:,}"),
        Fact("Distractors", f"{theirs['distractor']:,}", f"{counts['distractor']:,}"),
        Fact("Source tagger", "GENIA", taggers.get(source["format"], "built in")),
        Fact("Japanese compounds", "literal", target["compounds"]),
        Fact("Least count", "10", str(lexicon["min_count"])),
        Fact("Window", "4", str(lexicon["window"])),
        Fact("Random splits", "4", str(lexicon["splits"])),
    ]


def synonym_facts(settings: Settings, folder: Path, results: Mapping[str, Any]) -> list[Fact]:
    synonyms, theirs = settings["synonyms"], published.EXPERIMENTS
    name = synonyms["corpus"]
    if synonyms["vectors"]:
        text, limits, trainer = synonyms["vectors"], "unknown", "unknown"
    else:
        store = TokenStore(folder / "corpora" / name / "store")
        least, most = count_limits(store, synonyms["min_count"], synonyms["max_count"])
        tokens = _stats(folder, name)["tokens"]
        text = f"{_described(settings['corpora'][name])}, {tokens:,} tokens"
        limits = f"{least:,} to {most:,}"
        trainer = f"{synonyms['trainer']}, {synonyms['epochs']} epochs"
    return [
        Fact("Text", "Japanese Wikipedia of 2015, 2 GB", text),
        Fact("Word counts kept", "100 to 300,000", limits),
        Fact("Words with vectors", f"{theirs['vocabulary']:,}", f"{results['vocabulary']:,}"),
        Fact("Trainer", "word2vec", trainer),
        Fact("Dimensions", str(theirs["dimensions"]), str(results["dimensions"])),
        Fact("Known synonyms", "Japanese WordNet", synonyms["pairs"]),
        Fact("Pairs with both vectors", f"{theirs['pairs']:,}", f"{results['pairs']:,}"),
    ]


def _stats(folder: Path, corpus: str) -> dict[str, Any]:
    return read_json(folder / "corpora" / corpus / "stats.json")


def _described(corpus: Settings) -> str:
    return f"{', '.join(corpus['paths'])} ({corpus['language']})"


def digests(inputs: Mapping[str, Sequence[StrPath]]) -> Iterator[tuple[str, str, int, str]]:
    """Each key's files, their bytes and their SHA-256: for several, that of their digests' lines."""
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
