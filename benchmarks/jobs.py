"""The whole job: from a client's files to a glossary, scored against a term list that people made.

python -m benchmarks.jobs DATA FOLDER [--encoder MODEL] [--part dev] [JOB...]
"""

import argparse
import re
import resource
import subprocess
import sys
import tarfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from hubless.formats.tables import read_table

JOBS = ("memory", "gimp", "medicine")
SURE = 0.8
HUBLESS_RUN = [sys.executable, "-c", "from hubless.cli import main; main()", "run"]

Answers = Mapping[str, tuple[str, float]]  # each source's first answer, with its confidence


def corpora(data: Path, job: str, folder: Path) -> dict[str, Any]:
    """The job's files, as the client would hand them over."""
    source = (data / "jobs" / job).resolve()
    if job == "gimp" and not (folder / "en").exists():
        with tarfile.open(source / "pages.tar.xz") as pages:
            pages.extractall(folder, filter="data")
    paths = {
        "memory": "{source}/memory.tmx.gz",
        "gimp": "{code}",
        "medicine": "{source}/{code}.txt.xz",
    }
    return {
        code: {"language": code, "paths": [paths[job].format(source=source, code=code)]}
        for code in ("en", "ja")
    }


def place_kyoto(data: Path, downloads: Path) -> None:
    """Put the Kyoto corpus where the workflow would download it to."""
    downloads.mkdir(parents=True, exist_ok=True)
    if not (archive := downloads / "wiki_corpus_2.01.tar.gz").exists():
        archive.symlink_to((data / "kyoto" / archive.name).resolve())


def questions(data: Path, job: str, *parts: str) -> list[dict[str, str]]:
    return [
        row for row in read_table(data / "jobs" / job / "questions.tsv") if row["part"] in parts
    ]


def run_hubless(folder: Path, config: Mapping[str, Any], *arguments: str) -> float:
    """Run the command in a folder, and return its CPU seconds."""
    (folder / "config.yaml").write_text(yaml.safe_dump(dict(config), allow_unicode=True), "utf-8")
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = subprocess.run(
        [*HUBLESS_RUN, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    if run.returncode:
        sys.exit(run.stdout + run.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def plain(term: str) -> str:
    """Answers are compared as strings, so the score owes nothing to the analysers."""
    return re.sub("[ ・]", "", unicodedata.normalize("NFKC", term).lower())


def score(asked: Sequence[Mapping[str, str]], answers: Answers) -> dict[str, float]:
    """P@1 among the terms whose translation occurs; sure answers among all that were asked."""
    listed = defaultdict(set)
    for row in asked:
        listed[row["source"]].add(plain(row["target"]))
    answerable = {row["source"] for row in asked if int(row["target_count"])}
    right = {term for term in listed if term in answers and plain(answers[term][0]) in listed[term]}
    sure = {term for term in listed if term in answers and answers[term][1] >= SURE}
    shares = {
        "p1": (right & answerable, answerable),
        "sure": (sure, listed),
        "sure_right": (right & sure, sure),
    }
    return {
        name: round(100 * len(some) / max(1, len(of)), 1) for name, (some, of) in shares.items()
    }


def run_job(
    data: Path,
    job: str,
    folder: Path,
    *,
    seeds: bool,
    encoder: str | None = None,
    part: str = "test",
) -> dict[str, float]:
    folder.mkdir(parents=True, exist_ok=True)
    asked = dict.fromkeys(row["source"] for row in questions(data, job, "dev", "test"))
    (folder / "queries.txt").write_text("".join(f"{term}\n" for term in asked), "utf-8")
    dictionary = str((data / "jobs" / job / "seeds.tsv").resolve()) if seeds else None
    lexicon = {"source": "en", "target": "ja", "queries": "queries.txt", "dictionary": dictionary}
    config = {"corpora": corpora(data, job, folder), "lexicon": lexicon, "encoder": encoder}
    seconds = run_hubless(folder, config, "glossary")
    rows = read_table(folder / "results/lexicon/glossary.tsv")
    answers = {r["source"]: (r["target"], float(r["confidence"])) for r in rows if r["rank"] == "1"}
    return score(questions(data, job, part), answers) | {"CPU seconds": round(seconds)}


def run_jobs(
    data: Path, folder: Path, jobs: Sequence[str], encoder: str | None, part: str
) -> Iterator[str]:
    for job, seeds in product(jobs, (True, False)):
        if seeds or encoder or job != "medicine":
            own = folder / f"{job}-{'seeds' if seeds else 'alone'}"
            yield f"{own.name}: {run_job(data, job, own, seeds=seeds, encoder=encoder, part=part)}"


def report(data: Path) -> list[str]:
    """For `make bench`: without an encoder."""
    with TemporaryDirectory() as folder:
        return [*run_jobs(data, Path(folder), JOBS, None, "test")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the runs")
    parser.add_argument("jobs", nargs="*", default=JOBS)
    parser.add_argument("--encoder")
    parser.add_argument("--part", default="test", choices=["dev", "test"])
    given = parser.parse_intermixed_args()
    for line in run_jobs(given.data, given.folder, given.jobs, given.encoder, given.part):
        print(line, flush=True)


if __name__ == "__main__":
    main()
