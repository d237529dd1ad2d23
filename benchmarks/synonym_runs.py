"""The corpora and word lists on which the synonym ranker is fitted and measured."""

import argparse
import shutil
import subprocess
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from benchmarks.jobs import HUBLESS_RUN, place_kyoto
from hubless.evidence import Evidence
from hubless.formats.stored import load
from hubless.formats.wordlists import read_synonym_pairs
from hubless.synonyms.evaluation import SPLITS, part_of
from hubless.terms.side import Side

ENCODER = "sentence-transformers/LaBSE"
# By name: the language, the paths under the data folder, and whether the encoder is used.
CORPORA = {
    "japanese": (
        "ja",
        ["kyoto:japanese-all", "japanese/jawiki.txt.xz", "japanese/jawikinews.txt.xz"],
        True,
    ),
    "gimp_ja": ("ja", ["gimp/ja"], True),
    "debian_ja": ("ja", ["formats/documents/debian-reference.ja.pdf"], True),
    "osgeo_ja": ("ja", ["formats/memories/osgeolive.tmx.gz"], True),
    "medicine": ("ja", ["jobs/medicine/ja.txt.xz"], True),
    "tiny": ("ja", ["formats/documents/mhlw-*.docx"], True),
    "gimp_en": ("en", ["gimp/en"], True),
    "debian_en": ("en", ["formats/documents/debian-reference.en.pdf"], True),
    "pubmed": ("en", ["formats/pubmed/medline16n0902.xml.gz"], True),
    "enwiki": ("en", ["formats/mediawiki/enwiki-head-pages-articles.xml.bz2"], False),
    "english": ("en", ["kyoto:english"], False),
}
LIMITS = {"japanese": {"min_count": 10, "max_count": 15_000}}

WordList = list[tuple[str, str]]


class Run(NamedTuple):
    side: Side
    kinds: list[Evidence]
    lists: dict[str, WordList]  # of its language
    held_out: np.ndarray  # for each term, whether a list has it and an evaluation asks for it


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder; see docs/synonyms.md")
    parser.add_argument("work", type=Path, help="a folder for the runs, which are kept")
    parser.add_argument("--princeton", type=Path, default=Path("/usr/share/wordnet"))
    return parser.parse_args()


def gather(name: str, given: argparse.Namespace) -> Run:
    """Run the workflow from the corpus's raw files as far as its evidence."""
    (language, paths, encoded), data, work = CORPORA[name], given.data, given.work
    if not (work / "gimp").exists():
        shutil.unpack_archive(data / "jobs/gimp/pages.tar.xz", work / "gimp", filter="data")
    place_kyoto(data, work / "downloads")
    paths = [p if p.startswith(("kyoto:", "gimp/")) else str(data.resolve() / p) for p in paths]
    config = {
        "results": name,
        "encoder": ENCODER if encoded else None,
        "corpora": {name: {"language": language, "paths": paths}},
        "synonyms": {"corpus": name, **LIMITS.get(name, {})},
    }
    (work / f"{name}.yaml").write_text(yaml.safe_dump(config))
    command = [*HUBLESS_RUN, "shortlist_synonyms", "--configfile", f"{name}.yaml", "--cores", "1"]
    subprocess.run(command, cwd=work, check=True)
    return load_run(work / name, word_lists(language, data, given.princeton))


def load_run(results: Path, lists: dict[str, WordList]) -> Run:
    made = results / "synonyms/work"
    side = Side.load(results / "corpora" / results.name / "store", made / "terms")
    words = {word for typed in lists.values() for pair in typed for word in pair}
    listed = set(map(side.store.key, words))
    held_out = (part_of(side.terms.keys) < SPLITS) & [key in listed for key in side.terms.keys]
    return Run(side, load(made / "evidence"), lists, held_out)


@cache
def word_lists(language: str, data: Path, princeton: Path) -> dict[str, WordList]:
    if language == "en":
        return {"princeton": princeton_pairs(princeton)}
    return {
        "wordnet": read_synonym_pairs(data / "synonyms/jwn_synonyms.ver.1.0"),
        "sudachi": read_synonym_pairs(data / "synonyms/sudachi_synonyms.txt"),
    }


def princeton_pairs(folder: Path) -> WordList:
    """Words of three letters or more, where one's first sense is the other's first or second."""
    synsets = defaultdict(list)
    for index in sorted(folder.glob("index.*")):
        for line in index.read_text().splitlines():
            word, _, count, *rest = line.split() if line[0] != " " else ["", "", "0"]
            if len(word) > 2:
                for sense, synset in enumerate(rest[-int(count) :][:2]):
                    synsets[index, synset].append((word.replace("_", " "), sense))
    pairs = (pair for members in synsets.values() for pair in combinations(members, 2))
    return sorted({(a, b) for (a, first), (b, second) in pairs if first + second <= 1})
