"""Mining and termhood, against term lists that people made. See docs/terms.md.

python -m benchmarks.termhood DATA FOLDER [--jobs JOB...]
"""

import argparse
import re
import tarfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.jobs import JOBS, corpora, questions, run_hubless
from hubless.corpus.store import TokenStore
from hubless.formats.tables import read_table
from hubless.terms.catalogue import build_catalogue

FIELDS = ("corruption", "dressage", "wind")
FIRST = 500
SHORTEST_PLURAL = 4


def plain(term: str) -> tuple[str, ...]:
    """Terms are compared without case, punctuation or a final s, and not by the analyser."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", term).lower())
    return tuple(word.removesuffix("s") if len(word) >= SHORTEST_PLURAL else word for word in words)


def acter(data: Path, folder: Path) -> Iterator[float]:
    """For each field, the share of the first terms that its list holds."""
    source = data / "jobs" / "terms"
    for field in FIELDS:
        with tarfile.open(source / f"{field}.tar.xz") as texts:
            texts.extractall(folder / field, filter="data")
    config = {"corpora": {field: {"language": "en", "paths": [field]} for field in FIELDS}}
    run_hubless(folder, config, "terms", "--cores", "1")
    for field in FIELDS:
        lines = (source / f"{field}.tsv").read_text("utf-8").splitlines()
        listed = {plain(line.split("\t")[0]) for line in lines}
        first = read_table(folder / "results" / "corpora" / field / "terms.tsv")[:FIRST]
        yield sum(plain(row["term"]) in listed for row in first) / FIRST


def reach(data: Path, job: str, folder: Path) -> Iterator[str]:
    """For each side, how many of the listed terms that occur are found, and how many are mined."""
    folder.mkdir(parents=True, exist_ok=True)
    run_hubless(folder, {"corpora": corpora(data, job, folder)}, "terms", "--cores", "1")
    for side, code in ("source", "en"), ("target", "ja"):
        store = TokenStore(folder / "results" / "corpora" / code / "store")
        rows = questions(data, job, "seed", "dev")
        keys = [*map(store.key, {row[side] for row in rows if int(row[f"{side}_count"])})]
        cells = []
        for least in (2, 1):
            terms = build_catalogue(
                store,
                keys,
                compounds="cleaned",
                min_count=least,
                nouns_only=True,
                listed_min_count=1,
            )
            found = [terms.row[key] for key in keys if key in terms.row]
            cells.append(f"{terms.mined[found].sum() / len(keys):.0%} among {terms.mined.sum():,}")
        yield f"| {job}, {code} | {len(found) / len(keys):.1%} | {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=[])
    given = parser.parse_args()
    shares = dict(zip(FIELDS, acter(given.data, given.folder), strict=True))
    for name, share in (shares | {"mean": np.mean([*shares.values()])}).items():
        print(f"{name}\t{100 * share:.1f}")
    for job in given.jobs:
        print(*reach(given.data, job, given.folder / job), sep="\n")
