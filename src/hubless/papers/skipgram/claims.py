"""The second paper's claims, judged on experiments.json."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hubless.papers import printed
from hubless.papers.claims import FAILS, HOLDS, INCONCLUSIVE, Claim, judge
from hubless.papers.skipgram.cosines import script
from hubless.papers.skipgram.samples import SVM_FOLDS
from hubless.papers.skipgram.tables import shown_accuracy

CHANCE = 50
ONE_SIDED_P = 0.025
MIXED = ["katakana", "native"]

Results = dict[str, Any]


def experiment_claims(results: Results) -> Iterator[Claim]:
    yield _cosines_differ(results)
    yield _lowest_are_mixed(results)
    yield _mixed_are_lower(results)
    yield _lowest_have_senses(**results["senses"])
    separates = _above(CHANCE, results)
    yield Claim(
        "A linear SVM on joined vectors tells synonyms from random pairs",
        str(printed.EXPERIMENTS["accuracy"]),
        shown_accuracy(results),
        separates,
        f"Accuracy is above {CHANCE}",
    )
    control = results["controls"]["disjoint_folds"]
    yield Claim(
        "The SVM's hyperplane is meaningful, read as: it carries over to words that it never saw",
        "inferred from the accuracy",
        shown_accuracy(control),
        _above(CHANCE, control),
        f"Accuracy is above {CHANCE} with folds that share no word. Whether the two words are "
        "compared is not tested, because no linear model on joined vectors can compare them",
    )
    # The weights of an SVM that separates nothing say nothing.
    for claim in _few_weights_dominate(results), _few_components_suffice(results):
        yield claim if separates == HOLDS else claim._replace(verdict=INCONCLUSIVE)


def _above(needed: float, figures: Results) -> str:
    if figures["accuracy"] is None:
        return INCONCLUSIVE
    return judge(figures["accuracy"] - needed, figures["spread"], SVM_FOLDS)


def _cosines_differ(results: Results) -> Claim:
    figures = "{mean_synonym:.3f} against {mean_random:.3f}, t = {t:.1f}"
    p = results["p"]
    return Claim(
        "Synonyms have a higher cosine than random pairs",
        figures.format(**printed.EXPERIMENTS),
        figures.format(**results),
        HOLDS if p < ONE_SIDED_P else FAILS if p > 1 - ONE_SIDED_P else INCONCLUSIVE,
        f"The paper's t-test gives a one-sided p below {ONE_SIDED_P}",
    )


def _lowest_are_mixed(results: Results) -> Claim:
    def mixed(pair: Results) -> bool:
        return sorted([script(pair["first"]), script(pair["second"])]) == MIXED

    theirs, ours = (sum(map(mixed, source["lowest"])) for source in (printed.EXPERIMENTS, results))
    testable = any(row["scripts"] == MIXED for row in results["scripts"])
    return Claim(
        "The ten lowest synonym pairs all join a katakana word to a native one",
        f"{theirs} of 10",
        f"{ours} of 10",
        HOLDS if ours == theirs else FAILS if testable else INCONCLUSIVE,
        "All ten do; inconclusive if no known pair does",
    )


def _mixed_are_lower(results: Results) -> Claim:
    mixed = [row for row in results["scripts"] if row["scripts"] == MIXED]
    alike = [row for row in results["scripts"] if row["scripts"] in [[name] * 2 for name in MIXED]]
    measured, verdict = "no such pairs to compare", INCONCLUSIVE
    if mixed and alike:
        sizes = [sum(row["pairs"] for row in rows) for rows in (mixed, alike)]
        low = mixed[0]["mean_cosine"]
        high = sum(row["mean_cosine"] * row["pairs"] for row in alike) / sizes[1]
        # All synonyms' variance stands in for each group's, and errs on the wide side.
        edges, counts = np.array(results["histogram"]["edges"]), results["histogram"]["synonym"]
        variance = np.cov((edges[1:] + edges[:-1]) / 2, fweights=counts)
        spread = float(np.sqrt(variance * (1 + min(sizes) / max(sizes))))
        measured, verdict = f"{low:.3f} against {high:.3f}", judge(high - low, spread, min(sizes))
    return Claim(
        "Katakana and native words differ in context even when they are synonyms",
        "inferred from Table 1",
        measured,
        verdict,
        "The mean cosine of katakana with native is below that of pairs within either script",
    )


def _lowest_have_senses(pairs: int, lowest: float, highest: float, spread: float) -> Claim:
    return Claim(
        "Synonyms with a low cosine often have a word of several senses",
        "examples",
        f"{lowest:.1f} senses against {highest:.1f}",
        judge(lowest - highest, spread, pairs),
        "The word with more senses has more in the quarter of the pairs with the lowest cosines "
        "than in that with the highest. By proxy, a sense is a group of a word's listed synonyms "
        "that no listed pair links to its others",
    )


def _few_weights_dominate(results: Results) -> Claim:
    squares = np.sort(np.square(results["weights"]))[::-1]
    share = squares[: max(1, len(squares) // 10)].sum() / (squares.sum() or 1)
    return Claim(
        "A few components carry most of the SVM's weight",
        "read from Figure 3",
        f"{share:.0%} in the largest tenth",
        HOLDS if share > 0.5 else FAILS,
        "The largest tenth has over half of the squared weight (a bell curve gives 44%)",
    )


def _few_components_suffice(results: Results) -> Claim:
    first, *others = results["components"]
    total = len(results["weights"])
    few = [first, *(row for row in others if row["kept"] <= total / 10)][-1]
    needed = CHANCE + 0.9 * (results["accuracy"] - CHANCE)
    return Claim(
        "A few components are enough to tell synonyms from random pairs",
        "inferred from Figure 3",
        f"{shown_accuracy(few)} with {few['kept']} of {total}, against {results['accuracy']:.1f}",
        _above(needed, few),
        "Up to a tenth of the components keep nine tenths of the accuracy above chance",
    )
