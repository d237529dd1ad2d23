"""Experiment 1: are synonyms' vectors closer than those of random pairs?"""

import re
from collections import defaultdict
from typing import Any

import numpy as np
from scipy.special import stdtr

from hubless.errors import InputError
from hubless.papers.skipgram.samples import Examples

HISTOGRAM_EDGES = np.linspace(-1, 1, 41).round(2)
EXTREMES = 10

# A word has the first script that fits it whole. "native" has kanji or hiragana somewhere.
SCRIPTS = {
    "katakana": re.compile(r"[ァ-ヿｦ-ﾟ]+"),
    "native": re.compile(r".*[ぁ-ゖ々㐀-鿿].*"),
    "latin": re.compile(r"(?=.*[A-Za-z])[ -ɏ]+"),
}


def script(word: str) -> str:
    return next((name for name, pattern in SCRIPTS.items() if pattern.fullmatch(word)), "other")


def compare_cosines(examples: Examples, words: list[str], vectors: np.ndarray) -> dict[str, Any]:
    cosines = examples.cosine(vectors).ravel().astype(float).clip(-1, 1)
    synonym, random = cosines[examples.labels], cosines[~examples.labels]
    ranked: list[dict[str, Any]] = sorted(
        (
            {"first": words[first], "second": words[second], "cosine": cosine}
            for (first, second), cosine in zip(
                examples.pairs[examples.labels].tolist(), synonym.tolist(), strict=True
            )
        ),
        key=lambda pair: (-pair["cosine"], pair["first"], pair["second"]),
    )
    return {
        "mean_synonym": float(synonym.mean()),
        "mean_random": float(random.mean()),
        **t_test(synonym, random),
        "histogram": {
            "edges": HISTOGRAM_EDGES.tolist(),
            "synonym": np.histogram(synonym, HISTOGRAM_EDGES)[0].tolist(),
            "random": np.histogram(random, HISTOGRAM_EDGES)[0].tolist(),
        },
        "highest": ranked[:EXTREMES],
        "lowest": ranked[-EXTREMES:],
        "scripts": _by_script(ranked),
    }


def t_test(higher: np.ndarray, lower: np.ndarray) -> dict[str, float]:
    """Student's one-sided test with equal variances, for two samples of one size."""
    error = np.sqrt((higher.var(ddof=1) + lower.var(ddof=1)) / len(higher))
    if error == 0:
        raise InputError(
            "The cosines do not vary from pair to pair, so they cannot be tested: "
            "use vectors that were trained on text."
        )
    t = float((higher.mean() - lower.mean()) / error)
    return {"t": t, "p": float(stdtr(2 * len(higher) - 2, -t))}


def _by_script(pairs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row for each two scripts, commonest first. `in_order` pairs are listed that way round."""
    groups = defaultdict(list)
    for pair in pairs:
        scripts = [script(pair["first"]), script(pair["second"])]
        groups[tuple(sorted(scripts))].append((pair["cosine"], scripts == sorted(scripts)))
    return [
        {
            "scripts": list(scripts),
            "pairs": len(members),
            "mean_cosine": float(np.mean([cosine for cosine, _ in members])),
            "in_order": sum(in_order for _, in_order in members),
        }
        for scripts, members in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]
