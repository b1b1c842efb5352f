"""McNemar's test between two systems on the same instances."""

from dataclasses import dataclass
from math import exp, fsum, lgamma, log

from sensetag.scoring.scores import Labels, credit


@dataclass(frozen=True)
class McNemar:
    """How many instances only the first or only the second got right; exact two-sided `p`."""

    only_first: int
    only_second: int
    p: float


def mcnemar(gold: Labels, first: Labels, second: Labels) -> McNemar:
    """An instance counts as right if more than half of its answers are."""
    one, other = (
        {i for i in gold if credit(gold[i], answers.get(i, ())) > 0.5}
        for answers in (first, second)
    )
    counts = len(one - other), len(other - one)
    n = sum(counts)
    tail = fsum(
        exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2))
        for k in range(min(counts) + 1)
    )
    return McNemar(*counts, p=min(1.0, 2 * tail))
