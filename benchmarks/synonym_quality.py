"""Measure the synonym ranker across word lists and languages, or fit its built-in weights.

It reads finished runs of the `synonyms` target; docs/synonyms.md names them and their corpora.
"""

import argparse
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from hubless.formats.tables import read_table, write_table
from hubless.formats.wordlists import read_synonym_pairs
from hubless.ranking.reranker import Reranker, fit_weights
from hubless.ranking.shortlist import Shortlist, among_pairs
from hubless.synonyms.evaluation import SPLITS, Evaluation, training_pairs
from hubless.synonyms.evidence import Evidence
from hubless.synonyms.features import Pairs
from hubless.synonyms.lists import usable_pairs
from hubless.synonyms.ranker import BUILT_IN, WEIGHTS_FILE, Ranker, both_ways, shortlist
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.side import Side

LABELS = Path(__file__).with_name("synonym-labels.tsv")
LABEL_WEIGHT = 4  # the labels are few, and the only examples of names and of words without synonyms
# Where fitting starts, for what is plain to see but too rare in the lists to be learned.
START = {"negation": -3.0, "other number": -2.0, "initials": 3.0}

WordList = list[tuple[str, str]]


def load_run(results: Path) -> Evaluation:
    (store,), folder = results.glob("corpora/*/store"), results / "synonyms"
    side = Side.load(store, folder / "work/terms")
    vocabulary = Vocabulary(side.terms, Evidence.load(folder / "work/evidence"))
    return Evaluation(side, vocabulary, folder / "vectors.bin")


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


def refit(runs: dict[str, Evaluation], lists: dict[str, dict[str, WordList]]) -> None:
    """No pair, listed or labelled, holds a listed word that an evaluation holds out."""
    names = [*Pairs(runs["japanese"].vocabulary, np.arange(1)).features(), "listed"]
    start = {name: START.get(name, 0.0) for name in names}
    examples = []

    def add(run: Evaluation, queries: np.ndarray, answers: np.ndarray, listed: bool) -> None:
        candidates, features = shortlist(run.vocabulary, queries, listed, start)
        examples.append((candidates, features, among_pairs(answers, queries, candidates)))

    for name, run in runs.items():
        held_out = np.zeros(len(run.part), bool)
        for typed in lists.get(name, {}).values():
            pairs = usable_pairs(run.side, typed)
            held_out[pairs] = run.part[pairs] < SPLITS
            pairs = training_pairs(pairs, held_out)
            add(run, np.unique(pairs), both_ways(pairs), True)
        labels = np.array(
            [
                (*rows, label["right"] == "yes")
                for label in read_table(LABELS)
                if label["corpus"] == name
                and None not in (rows := [run.side.row(label[c]) for c in ("word", "candidate")])
            ]
        )
        words = np.setdiff1d(labels[:, 0], labels[held_out[labels[:, :2]].any(axis=1), 0])
        add(run, words.repeat(LABEL_WEIGHT), labels[labels[:, 2] == 1, :2], False)
    candidates, features, right = map(np.concatenate, zip(*examples, strict=True))
    weights = fit_weights(Shortlist(candidates, features), right, np.array([*start.values()]))
    write_table(WEIGHTS_FILE, ["feature", "weight"], zip(names, weights.round(2), strict=True))


def measure(run: Evaluation, lists: dict[str, WordList]) -> None:
    for trained_on, known in lists.items():
        pairs = usable_pairs(run.side, known)
        rankers = [run.train(pairs, split, seed=0) for split in range(SPLITS)]
        for tested_on, typed in lists.items():
            methods = defaultdict(list)
            for method, _, *figures in run.rows(typed, rankers):
                methods[method].append(figures)
            print(f"Trained on {trained_on}, tested on {tested_on}: MRR, P@1, P@10, coverage")
            for method, splits in methods.items():
                mrr, p1, p10, queries, coverage = np.mean(splits, axis=0)
                print(
                    f"  {method:20}{mrr:6.1f}{p1:6.1f}{p10:6.1f}{coverage:6.1f}"
                    f"  on {SPLITS * queries:,.0f} words"
                )


def measure_transfer(run: Evaluation, known: WordList, other: WordList) -> None:
    """Train from zero, since the built-in weights have seen other words of both lists."""
    pairs = training_pairs(usable_pairs(run.side, known), run.part < SPLITS)
    queries = np.unique(pairs)
    examples = shortlist(run.vocabulary, queries, True)
    right = among_pairs(both_ways(pairs), queries, examples.candidates)
    ranker = Ranker(Reranker(fit_weights(examples, right, np.zeros(len(BUILT_IN)))), listed=True)
    mrr = np.mean([row[2] for row in run.rows(other, [ranker] * SPLITS) if row[0] == "synonyms"])
    print(f"Trained from zero on wordnet alone, tested on sudachi: MRR {mrr:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, help="a folder of results folders, by corpus name")
    parser.add_argument("wordnet", type=Path, help="jwn_synonyms.ver.1.0")
    parser.add_argument("sudachi", type=Path, help="Sudachi's synonyms.txt")
    parser.add_argument("princeton", type=Path, help="the folder of WordNet 3.0's index files")
    parser.add_argument("--refit", action="store_true", help="rewrite the built-in weights")
    given = parser.parse_args()
    lists = {
        "japanese": {
            name: read_synonym_pairs(vars(given)[name]) for name in ("wordnet", "sudachi")
        },
        "english": {"princeton": princeton_pairs(given.princeton)},
    }
    if given.refit:
        refit({folder.name: load_run(folder) for folder in sorted(given.runs.iterdir())}, lists)
    else:
        for name, own in lists.items():
            measure(load_run(given.runs / name), own)
        measure_transfer(load_run(given.runs / "japanese"), *lists["japanese"].values())


if __name__ == "__main__":
    main()
