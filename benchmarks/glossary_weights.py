"""Rebuild the glossary's built-in weights from zero, from the jobs' seed and dev parts.

    python -m benchmarks.glossary_weights DATA FOLDER [--without JOB] [--output FILE]

The workflow prepares each job in FOLDER. A first model learns from first passes alone. Each model's
guesses then give the lessons of the next.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from benchmarks.jobs import corpora, place_kyoto, plain, questions, run_hubless
from hubless.evidence import shortlist
from hubless.evidence.alignment import Alignment
from hubless.evidence.encoder import Meaning
from hubless.glossary.materials import Materials
from hubless.glossary.splits import read_split
from hubless.glossary.translator import WEIGHTS_FILE, Translator, guess_in_passes
from hubless.ranking.model import Model
from hubless.ranking.training import Lessons, fit_from_zero
from hubless.terms.settled import Pair

ENCODER = "sentence-transformers/LaBSE"
TRAINING: dict[str, Any] = {"units": 16, "epochs": 5, "decay": 0.5}
SPLITS = 4  # of the Kyoto preset
USUAL_QUERIES = 1_000
# The lists hardly hold terms that stay in Latin letters, so these weights are set by hand.
BY_HAND = {"left untranslated": -3.0, "the source and more": -3.0}


class Case(NamedTuple):
    """One way to do a job."""

    job: str
    seeds: float  # the share of the seed list that is given
    without: tuple[type, ...] = ()
    backwards: bool = False
    turn: float = 0  # from 0 to 1: where in the seed list that share begins


CASES = [
    Case("medicine", 1),
    Case("medicine", 1, (Meaning,)),
    Case("medicine", 0),
    Case("medicine", 0.1, (Meaning,)),
    Case("gimp", 0, (Meaning,)),
    Case("gimp", 0),
    Case("gimp", 1, (Meaning,)),
    Case("gimp", 1, (Alignment,)),
    Case("gimp", 0, (Alignment,)),
    Case("gimp", 0, (Meaning,), backwards=True),
    Case("memory", 0, (Meaning,)),
    Case("memory", 1, (Meaning,)),
    Case("memory", 1, (Alignment, Meaning)),
    Case("kyoto", 0),
    Case("kyoto", 0.2, (Meaning,)),
    Case("kyoto", 0.75),
    *(Case("kyoto", 0.75, (Meaning,), turn=quarter / 4) for quarter in range(4)),
]


def prepare(data: Path, job: str, backwards: bool, folder: Path) -> dict[str, Any]:
    """Run the workflow up to the stored evidence, and name the files of `Materials`."""
    own, downloads = folder / f"{job}{'-backwards' * backwards}", (folder / "downloads").resolve()
    own.mkdir(parents=True, exist_ok=True)
    sides = ["ja", "en"] if backwards else ["en", "ja"]
    lexicon = {"source": sides[0], "target": sides[1]}
    encoder = None if backwards or job == "memory" else ENCODER
    if job == "kyoto":
        halves = {"en": "kyoto:english", "ja": "kyoto:japanese"}
        text = {code: {"language": code, "paths": [name]} for code, name in halves.items()}
        lexicon["dictionary"] = "kyoto:dictionary"
        place_kyoto(data, downloads)
    else:
        asked = (source for source, _ in listed_pairs(data, job, backwards, "seed", "dev"))
        (own / "queries.txt").write_text("\n".join(dict.fromkeys(asked)), "utf-8")
        text = corpora(data, job, own)
        lexicon |= {
            "queries": "queries.txt",
            "dictionary": str(data.resolve() / "jobs" / job / "seeds.tsv"),
        }
    work = own / "results/lexicon/work"
    files: dict[str, Any] = {
        "stores": [own / f"results/corpora/{code}/store" for code in sides],
        "catalogues": [work / "source-terms", work / "target-terms"],
        "contexts": [work / "source-contexts", work / "target-contexts"],
        "comparison": work / "comparison",
        "splits": [work.with_name("splits") / f"{number}.tsv" for number in range(SPLITS)],
    }
    wanted = [*files["contexts"], files["comparison"], *files["splits"]]
    config = {"corpora": text, "lexicon": lexicon, "encoder": encoder, "downloads": str(downloads)}
    run_hubless(own, config, *(str(file.relative_to(own)) for file in wanted), "--cores", "2")
    return files


def listed_pairs(data: Path, job: str, backwards: bool, *parts: str) -> list[Pair]:
    rows = questions(data, job, *parts)
    if backwards:
        return [(row["target"], row["source"]) for row in rows if int(row["target_count"]) >= 3]
    return [(row["source"], row["target"]) for row in rows]


def _two_columns(file: Path) -> list[Pair]:
    return [(s, t) for s, t in (line.split("\t") for line in file.read_text("utf-8").splitlines())]


def untested_kyoto_pairs(data: Path, files: Sequence[Path]) -> list[Pair]:
    """The preset's pairs and a larger dictionary's, without any word that a split tests."""
    splits = [*map(read_split, files)]
    tested = {word for split in splits for pair in split.test for word in pair}
    preset = {source.lower() for source, _ in _two_columns(data / "kyoto/dictionary.tsv")}
    larger = _two_columns(data / "kyoto/dictionary-many.tsv")
    others = [pair for pair in larger if pair[0].lower() not in preset]
    return [pair for pair in splits[0].seed + splits[0].dev + others if tested.isdisjoint(pair)]


class Job:
    """A prepared job, with the pairs that may be given and those that may be asked."""

    def __init__(self, data: Path, name: str, backwards: bool, files: dict[str, Any]) -> None:
        if name == "kyoto":
            self.seeds = self.asked = untested_kyoto_pairs(data, files["splits"])
        else:
            self.seeds = [] if backwards else _two_columns(data / "jobs" / name / "seeds.tsv")
            self.asked = listed_pairs(data, name, backwards, "seed", "dev")
        self.materials = Materials(files, self.seeds)

    def set_up(self, case: Case) -> tuple[Materials, list[Pair], np.ndarray]:
        """The case's evidence, its known pairs, and the rows of the pairs to learn from."""
        materials = copy(self.materials)
        own = materials.comparison = copy(materials.comparison)
        own.kinds = [kind for kind in own.kinds if not isinstance(kind, case.without)]
        if Alignment in case.without:
            own.found, own.is_translated = materials.target.terms.mined, False
        known = [
            pair
            for pair in self.seeds
            if (crc32(pair[0].encode()) / 2**32 + case.turn) % 1 < case.seeds
        ]
        given, rows_of = set(materials.rows(known)[:, 0]), defaultdict(list)
        for row, name in enumerate(materials.target.terms.names):
            rows_of[plain(name)].append(row)
        pairs = [
            (source, row)
            for (source, target), (_, typed) in zip(
                materials.rows(self.asked), self.asked, strict=True
            )
            if source >= 0 and source not in given
            for row in [target, *rows_of[plain(typed)]]
        ]
        return materials, known, np.array(pairs)


def gather(
    jobs: dict[Case, Job], names: list[str], model: Model | None, *, one_pass: bool = False
) -> Iterator[Lessons]:
    """Each case's lessons: from a first pass, or after this model's guesses."""
    for case, job in jobs.items():
        materials, known, pairs = job.set_up(case)
        if one_pass:
            guesses = Translator(materials, known).guess(model)
        else:
            guesses = model and guess_in_passes(materials, known, lambda _: model)
        lessons = Translator(materials, known, guesses).lessons(pairs, names)
        # Small cases count for more, so that no one job decides the weights.
        importance = lessons.importance * (USUAL_QUERIES / len(lessons.right)) ** 0.5
        yield lessons._replace(
            features=lessons.features.astype(np.float16, order="C"), importance=importance
        )


def joined(lessons: Sequence[Lessons]) -> Lessons:
    width = max(own.right.shape[1] for own in lessons)

    def widened(array: np.ndarray) -> np.ndarray:
        more = [(0, 0), (0, width - array.shape[1]), (0, 0)] if array.ndim > 1 else [(0, 0)]
        return np.pad(array, more[: array.ndim])

    return Lessons(
        *(np.concatenate([*map(widened, field)]) for field in zip(*lessons, strict=True))
    )


def feature_names(job: Job) -> list[str]:
    features = shortlist(Translator(job.materials, job.seeds).kinds, np.arange(1))[1]
    return [name for name in features if name not in BY_HAND]


def with_hand_weights(model: Model) -> Model:
    rows = np.pad(np.array([[*BY_HAND.values()]]).T, [(0, 0), (0, len(model.outputs))])
    return Model([*model.features, *BY_HAND], np.vstack([model.weights, rows]), model.outputs)


def fit(jobs: dict[Case, Job], names: list[str], first: list[Lessons]) -> Model:
    """`first` are the lessons of first passes. Cases with few seeds take a step between."""
    small = {case: job for case, job in jobs.items() if case.seeds < 0.5}
    model = fit_from_zero(joined(first), names, **TRAINING)
    second = [*gather(small, names, model, one_pass=True)]
    model = fit_from_zero(joined(first + second), names, **TRAINING)
    last = [*gather(jobs, names, model)]
    return fit_from_zero(joined(first + second + last + last), names, **TRAINING)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the runs")
    parser.add_argument("--without", metavar="JOB", help="learn nothing from this job")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    prepared = {
        key: Job(given.data, *key, prepare(given.data, *key, given.folder))
        for key in dict.fromkeys((case.job, case.backwards) for case in CASES)
    }
    jobs = {case: prepared[case.job, case.backwards] for case in CASES if case.job != given.without}
    names = feature_names(prepared["gimp", False])
    with_hand_weights(fit(jobs, names, [*gather(jobs, names, None)])).save(given.output)


if __name__ == "__main__":
    main()
