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
LIKE_CENTERING = {"mrr": 2, "skewness": 1}
UNDER = {"euclidean": "under Euclidean distance", "cosine": "under cosine"}


def sweep_claims(sweep: Sweep, order: str) -> Iterator[Claim]:
    derived, extreme = sparsified(order), sparsified(order, TOO_LARGE_A)
    raw = (RAW, "euclidean", "skewness")
    yield Claim(
        "Hubs appear in lexicon extraction",
        printed.SWEEP.summary(*raw),
        sweep.summary(*raw),
        _judge([skewness - HUBBY_SKEWNESS for skewness in sweep.values(*raw)]),
        f"Skewness of raw is above {HUBBY_SKEWNESS}",
    )
    for metric, under in UNDER.items():
        yield _compare(
            f"Sparsification reduces hubs {under}", sweep, metric, "skewness", derived, "<", RAW
        )
        yield _compare(
            f"Sparsification raises accuracy {under}", sweep, metric, "mrr", derived, ">", RAW
        )
    for figure, sign, claim in [
        ("mrr", ">", "Sparsification is about as accurate as centering under cosine"),
        ("skewness", "<", "Sparsification reduces hubs about as well as centering under cosine"),
    ]:
        slack = LIKE_CENTERING[figure]
        yield _compare(claim, sweep, "cosine", figure, derived, sign, CENTERING, slack)
    for metric in UNDER:
        yield _derived_is_best(sweep, metric, order)
    for metric, figure, sign, effect in [
        ("euclidean", "mrr", "<", "costs accuracy"),
        ("cosine", "mrr", "<", "costs accuracy"),
        ("euclidean", "skewness", ">", "brings hubs back"),
        ("cosine", "skewness", "<", "lowers skewness further"),
    ]:
        claim = f"Too large a threshold {effect} {UNDER[metric]}"
        yield _compare(claim, sweep, metric, figure, extreme, sign, derived)


def _compare(
    claim: str,
    sweep: Sweep,
    metric: str,
    figure: str,
    method: Method,
    sign: str,
    other: Method,
    slack: float = 0,
) -> Claim:
    """Is a method's figure above (">") or below ("<") another's, split by split, given slack?"""
    direction = 1 if sign == ">" else -1
    splits = zip(*(sweep.values(m, metric, figure) for m in (method, other)), strict=False)
    theirs, ours = (
        " against ".join(source.summary(m, metric, figure) for m in (method, other))
        for source in (printed.SWEEP, sweep)
    )
    first, second = (f"at a = {m.a:g}" if m.order else f"of {m.name}" for m in (method, other))
    relation = "above" if sign == ">" else "below"
    allowance = f" {'minus' if sign == '>' else 'plus'} {slack}" if slack else ""
    return Claim(
        claim,
        theirs,
        ours,
        _judge([direction * (one - another) + slack for one, another in splits]),
        f"{FIGURES[figure]} {first} is {relation} that {second}{allowance}",
    )


def _derived_is_best(sweep: Sweep, metric: str, order: str) -> Claim:
    def best_other(source: Sweep) -> Method:
        others = [sparsified(order, a) for a in source.a_values if a != DERIVED_A]
        return max(others, key=lambda m: fmean(source.values(m, metric, "mrr")), default=RAW)

    def figures(source: Sweep) -> str:
        derived, best = (
            source.summary(m, metric, "mrr") for m in (sparsified(order), best_other(source))
        )
        return f"{derived} against {best} (a = {best_other(source).a:g})"

    claim = f"The derived threshold, a = 2, is the most accurate {UNDER[metric]}"
    verdict = _compare(
        claim, sweep, metric, "mrr", sparsified(order), ">", best_other(sweep)
    ).verdict
    tried = [a for a in sweep.a_values if a > 0]
    if verdict == HOLDS and not min(tried) < DERIVED_A < max(tried):
        verdict = INCONCLUSIVE
    rule = "MRR at a = 2 is above that at the best other a, with values tried on both sides"
    return Claim(claim, figures(printed.SWEEP), figures(sweep), verdict, rule)


def _judge(margins: list[float]) -> str:
    return judge(fmean(margins), spread(margins), len(margins)) if margins else INCONCLUSIVE
