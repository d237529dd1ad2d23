"""A paper's claim, and the one rule that turns a measured margin into its verdict."""

from typing import NamedTuple

from scipy.special import stdtrit

HOLDS, FAILS, INCONCLUSIVE = "holds", "does not hold", "inconclusive"
NOT_JUDGED = "not judged"


class Claim(NamedTuple):
    claim: str
    published: str
    measured: str
    verdict: str
    rule: str


def judge(margin: float, spread: float, samples: int) -> str:
    """Which side of zero the 95% t interval of a mean margin lies on."""
    if samples < 2:
        return INCONCLUSIVE
    reach = stdtrit(samples - 1, 0.975) * spread / samples**0.5
    return HOLDS if margin > reach else FAILS if margin < -reach else INCONCLUSIVE
