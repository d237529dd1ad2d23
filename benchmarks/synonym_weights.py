"""Rebuild the synonym ranker's built-in weights from zero, starting from raw files.

python -m benchmarks.synonym_weights DATA FOLDER
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.synonym_runs import CORPORA, Run, arguments, gather
from hubless.evidence import describe, feature_table, shortlist
from hubless.formats.tables import read_table
from hubless.ranking.model import Model
from hubless.ranking.shortlist import among_pairs
from hubless.ranking.training import Lessons, fit_from_zero
from hubless.synonyms.ranker import WEIGHTS, pair_rows

LABELS = Path(__file__).with_name("synonym-labels.tsv")
FITS, UNITS, EPOCHS, DECAY = 3, 20, 9, 0.1
LISTED_WORDS, OTHER_WORDS = 4_000, 1_000  # of one corpus, at most
WRONG_KEPT, UNLABELLED_KEPT = 0.4, 0.2  # shares of those words' other candidates
LABEL_REPEATS = 8
# Only in the large corpora, since a list's senses are seldom those of a narrow field.
LISTED_REPEATS = {
    ("japanese", "wordnet"): 8,
    ("japanese", "sudachi"): 2,
    ("english", "princeton"): 2,
}
PAIRS_A_LESSON = 16
# Added by hand: no example has a user's vectors, and too few are opposites or sisters.
BY_HAND = {"own vectors": 5.0, "negation": -3.0, "joined": -0.5}
# Units set by hand, for kinds of pair that are common in technical text and rare in the examples.
# Each adds its sum, if that is positive, to the pairs that have the feature which names it.
UNITS_BY_HAND = {
    "clipped, in kana": {"meaning": 15, "length, least": -3, "constant": -6.5},
    "initials of parts": {"meaning": 17.5, "context": 17.5, "has encoder": -6, "constant": -1},
    "one in Latin letters": {
        "meaning": 12.5,
        "meaning, gap, most": -7.5,
        "context": 2.5,
        "loan": 1,
        "one letter": -0.5,
        "shared pieces": -9,
        "few terms": 1,
        "constant": -12.5,
    },
    "same but for kana": {
        "same reading": 5,
        "same sound": 4,
        "same class": 4,
        "length, least": 2,
        "few terms": 1,
        "constant": -12.1,
    },
}
UNFITTED = ["own vectors", "initials of parts"]
SHUT = 30  # outweighs any of those sums


class Examples(NamedTuple):
    features: np.ndarray  # pairs by features
    right: np.ndarray
    repeats: int = 1


def examples(corpus: str, run: Run, names: Sequence[str]) -> Iterator[Examples]:
    """None holds a word that an evaluation holds out, in whichever corpus."""
    rng, allowed = np.random.default_rng(0), ~run.held_out
    lists = {name: pair_rows(run.side, typed) for name, typed in run.lists.items()}
    in_any_list = np.vstack([*lists.values()])

    for name, listed in lists.items():
        pairs = listed[allowed[listed].all(axis=1)]
        words = rng.permutation(np.unique(pairs))[:LISTED_WORDS]
        candidates, features = shortlist(run.kinds, words, allowed)
        table = feature_table(candidates, features, names)
        right = among_pairs(pairs, words, candidates)
        wrong = (candidates >= 0) & ~among_pairs(in_any_list, words, candidates)
        wrong &= rng.random(wrong.shape) < WRONG_KEPT
        yield Examples(table[right], right[right], LISTED_REPEATS.get((corpus, name), 1))
        yield Examples(table[wrong], right[wrong])

    # Nearly all shortlisted pairs are wrong, and the labels outweigh the few that are not.
    words = rng.permutation(np.flatnonzero(run.side.terms.mined & allowed))[:OTHER_WORDS]
    candidates, features = shortlist(run.kinds, words, allowed)
    kept = (candidates >= 0) & ~among_pairs(in_any_list, words, candidates)
    kept &= rng.random(kept.shape) < UNLABELLED_KEPT
    yield Examples(feature_table(candidates, features, names)[kept], ~kept[kept])

    labels = [row for row in read_table(LABELS) if row["corpus"] == corpus]
    for answer in ("yes", "no"):
        typed = [(row["word"], row["candidate"]) for row in labels if row["right"] == answer]
        pairs = pair_rows(run.side, typed)
        pairs = pairs[allowed[pairs].all(axis=1) & (pairs[:, 0] < pairs[:, 1])]
        features = describe(run.kinds, pairs[:, 0], pairs[:, 1:])
        table = feature_table(pairs[:, 1:], features, names)[:, 0]
        yield Examples(table, np.full(len(pairs), answer == "yes"), LABEL_REPEATS)


def fit_once(found: Sequence[Examples], names: list[str], seed: int) -> Model:
    """Half of the examples lose the encoder's features, so that the weights serve without it."""
    rng = np.random.default_rng(seed)
    features = np.vstack([own.features.repeat(own.repeats, axis=0) for own in found])
    right = np.concatenate([own.right.repeat(own.repeats) for own in found])
    of_encoder = [name.startswith(("meaning", "has encoder")) for name in names]
    features[np.ix_(rng.random(len(right)) < 0.5, of_encoder)] = 0
    order = rng.permutation(len(right))[len(right) % PAIRS_A_LESSON :].reshape(-1, PAIRS_A_LESSON)
    lessons = Lessons(features[order], order >= 0, right[order], np.ones(len(order)))
    return fit_from_zero(lessons, names, units=UNITS, epochs=EPOCHS, decay=DECAY, alone=True)


def fit(found: Sequence[Examples], names: list[str]) -> Model:
    """The mean score of several fits, since each alone errs on kinds of pair that are rare."""
    models = [fit_once(found, names, seed) for seed in range(FITS)]
    plain = np.mean([model.weights[:, :1] for model in models], axis=0)
    weights = np.hstack([plain, *(model.weights[:, 1:] for model in models)])
    return Model(names, weights, np.concatenate([model.outputs for model in models]) / FITS)


def with_hand_set(fitted: Model) -> Model:
    names = [*fitted.features, *UNFITTED]
    units = [
        own | {gate: SHUT, "constant": own.get("constant", 0) - SHUT}
        for gate, own in UNITS_BY_HAND.items()
    ]
    added = np.array([[own.get(name, 0) for own in (BY_HAND, *units)] for name in names])
    weights = np.pad(fitted.weights, [(0, len(UNFITTED)), (0, 0)])
    weights[:, 0] += added[:, 0]
    outputs = np.append(fitted.outputs, np.ones(len(units)))
    return Model(names, np.hstack([weights, added[:, 1:]]), outputs, alone=True)


def main() -> None:
    given, found, names = arguments(__doc__), [], []
    for corpus in CORPORA:
        run = gather(corpus, given)
        names = names or [n for n in shortlist(run.kinds, np.arange(1))[1] if n not in UNFITTED]
        found += examples(corpus, run, names)
    with_hand_set(fit(found, names)).save(WEIGHTS)


if __name__ == "__main__":
    main()
