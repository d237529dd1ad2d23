"""Experiment 1: are synonyms' vectors closer than those of random pairs?"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.stats import ttest_ind

from hubless.errors import InputError
from hubless.languages.keys import normalise
from hubless.languages.language import KANJI
from hubless.languages.sounds import KATAKANA
from hubless.papers.skipgram.samples import LabelledPairs

HISTOGRAM_EDGES = np.linspace(-1, 1, 41).round(2)
EXTREMES = 10


def script(word: str) -> str:
    """The first that fits. A "native" word has kanji or hiragana somewhere."""
    if KATAKANA.fullmatch(normalise(word)):
        return "katakana"
    letters = {unicodedata.name(letter, "?").split()[0] for letter in word if letter.isalpha()}
    if KANJI.search(word) or "HIRAGANA" in letters:
        return "native"
    return "latin" if letters == {"LATIN"} else "other"


def count_senses(known: Iterable[tuple[str, str]]) -> dict[str, int]:
    """A proxy: the groups that a word's synonyms form, when those listed together are joined."""
    synonyms = defaultdict(set)
    for first, second in known:
        synonyms[first].add(second)
        synonyms[second].add(first)
    senses = {}
    for word, own in synonyms.items():
        groups = DisjointSet(own := own - {word})
        for one in own:
            for other in own & synonyms[one]:
                groups.merge(one, other)
        senses[word] = groups.n_subsets
    return senses


def compare_cosines(
    labelled: LabelledPairs, words: list[str], vectors: np.ndarray, senses: Mapping[str, int]
) -> dict[str, Any]:
    cosines = labelled.cosine(vectors).ravel().astype(float).clip(-1, 1)
    synonym, random = cosines[labelled.labels], cosines[~labelled.labels]
    if not synonym.var() + random.var():
        raise InputError(
            "The cosines do not vary from pair to pair, so they cannot be tested: "
            "use vectors that were trained on text."
        )
    test = ttest_ind(synonym, random, alternative="greater")
    pairs = zip(labelled.pairs[labelled.labels], synonym.tolist(), strict=True)
    ranked: list[dict[str, Any]] = [
        {"first": words[a], "second": words[b], "cosine": cosine} for (a, b), cosine in pairs
    ]
    ranked.sort(key=lambda pair: (-pair["cosine"], pair["first"], pair["second"]))
    most = [max(senses.get(pair[word], 1) for word in ("first", "second")) for pair in ranked]
    quarter = len(ranked) // 4
    highest, lowest = np.array(most[:quarter]), np.array(most[-quarter:])
    return {
        "mean_synonym": float(synonym.mean()),
        "mean_random": float(random.mean()),
        "t": float(test.statistic),
        "p": float(test.pvalue),
        "histogram": {
            "edges": HISTOGRAM_EDGES.tolist(),
            "synonym": np.histogram(synonym, HISTOGRAM_EDGES)[0].tolist(),
            "random": np.histogram(random, HISTOGRAM_EDGES)[0].tolist(),
        },
        "highest": ranked[:EXTREMES],
        "lowest": ranked[-EXTREMES:],
        "scripts": _by_script(ranked),
        "senses": {
            "pairs": quarter,
            "highest": float(highest.mean()),
            "lowest": float(lowest.mean()),
            "spread": float(np.sqrt(highest.var(ddof=1) + lowest.var(ddof=1))),
        },
    }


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
