"""The first paper's claims, judged on the splits of a sweep."""

from collections.abc import Iterator
from statistics import fmean

from hubless.papers import printed
from hubless.papers.claims import HOLDS, INCONCLUSIVE, Claim, judge
from hubless.papers.sparsification.sweep_table import (
    CENTERING,
    DERIVED_A,
    FIGURES,
    RAW,
    Method,
    Sweep,
    sparsified,
    spread,
)

HUBBY_SKEWNESS, TOO_LARGE_A = 2, 6
SLACK_OF_CENTERING = {"mrr": 2, "skewness": 1}
UNDER = {"euclidean": "under Euclidean distance", "cosine": "under cosine"}

# A claim, and its test: under a metric, a figure is above or below another method's.
Test = tuple[str, str, str, str]
AGAINST_RAW = [
    ("Sparsification reduces hubs", "euclidean", "skewness", "below"),
    ("Sparsification raises accuracy", "euclidean", "mrr", "above"),
    ("Sparsification reduces hubs", "cosine", "skewness", "below"),
    ("Sparsification raises accuracy", "cosine", "mrr", "above"),
]
AGAINST_CENTERING = [
    ("Sparsification is about as accurate as centering", "cosine", "mrr", "above"),
    ("Sparsification reduces hubs about as well as centering", "cosine", "skewness", "below"),
]
TOO_LARGE = [
    ("Too large a threshold costs accuracy", "euclidean", "mrr", "below"),
    ("Too large a threshold costs accuracy", "cosine", "mrr", "below"),
    ("Too large a threshold brings hubs back", "euclidean", "skewness", "above"),
    ("Too large a threshold lowers skewness further", "cosine", "skewness", "below"),
]


def sweep_claims(sweep: Sweep, order: str) -> Iterator[Claim]:
    derived, extreme = sparsified(order), sparsified(order, TOO_LARGE_A)
    raw = RAW, "euclidean", "skewness"
    yield Claim(
        "Hubs appear in lexicon extraction",
        printed.SWEEP.summary(*raw),
        sweep.summary(*raw),
        _judge([skewness - HUBBY_SKEWNESS for skewness in sweep.values(*raw)]),
        f"Skewness of raw is above {HUBBY_SKEWNESS}",
    )
    yield from (_compare(sweep, test, derived, RAW) for test in AGAINST_RAW)
    yield from (_compare(sweep, test, derived, CENTERING) for test in AGAINST_CENTERING)
    yield from (_derived_is_best(sweep, metric, order) for metric in UNDER)
    yield from (_compare(sweep, test, extreme, derived) for test in TOO_LARGE)


def _compare(sweep: Sweep, test: Test, method: Method, other: Method) -> Claim:
    """Judge the difference between two methods split by split."""
    claim, metric, figure, relation = test
    sign, allowing = (1, "minus") if relation == "above" else (-1, "plus")
    slack = SLACK_OF_CENTERING[figure] if other == CENTERING else 0
    splits = zip(*(sweep.values(m, metric, figure) for m in (method, other)), strict=False)
    first, second = (f"at a = {m.a:g}" if m.order else f"of {m.name}" for m in (method, other))
    rule = f"{FIGURES[figure]} {first} is {relation} that {second}"
    return Claim(
        f"{claim} {UNDER[metric]}",
        _against(printed.SWEEP, method, other, metric, figure),
        _against(sweep, method, other, metric, figure),
        _judge([sign * (one - another) + slack for one, another in splits]),
        f"{rule} {allowing} {slack}" if slack else rule,
    )


def _derived_is_best(sweep: Sweep, metric: str, order: str) -> Claim:
    def best_other(source: Sweep) -> Method:
        others = [sparsified(order, a) for a in source.a_values if a != DERIVED_A]
        return max(others, key=lambda m: fmean(source.values(m, metric, "mrr")), default=RAW)

    def figures(source: Sweep) -> str:
        best = best_other(source)
        return f"{_against(source, sparsified(order), best, metric, 'mrr')} (a = {best.a:g})"

    test = "The derived threshold, a = 2, is the most accurate", metric, "mrr", "above"
    claim, _, _, verdict, _ = _compare(sweep, test, sparsified(order), best_other(sweep))
    tried = [a for a in sweep.a_values if a > 0]
    if verdict == HOLDS and not min(tried) < DERIVED_A < max(tried):
        verdict = INCONCLUSIVE
    rule = "MRR at a = 2 is above that at the best other a, with values tried on both sides"
    return Claim(claim, figures(printed.SWEEP), figures(sweep), verdict, rule)


def _against(sweep: Sweep, method: Method, other: Method, metric: str, figure: str) -> str:
    return f"{sweep.summary(method, metric, figure)} against {sweep.summary(other, metric, figure)}"


def _judge(margins: list[float]) -> str:
    return judge(fmean(margins), spread(margins), len(margins)) if margins else INCONCLUSIVE
