"""Precision, recall and F1, as the scorer of Raganato et al. (2017) defines them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

Labels = Mapping[str, Collection[str]]
RESAMPLES = 2000


@dataclass(frozen=True)
class Score:
    """Percentages. `interval` is F1's 95% bootstrap interval over instances."""

    instances: int
    answered: int
    precision: float
    recall: float
    f1: float
    interval: tuple[float, float]


def credit(gold: Collection[str], answers: Collection[str]) -> float:
    """The share of an instance's answers that are right."""
    return sum(answer in gold for answer in answers) / len(answers) if answers else 0.0


def score(gold: Labels, answers: Labels, ids: Iterable[str]) -> Score:
    """The score on `ids`. An answer to an id with no gold label counts against precision."""
    outcomes = Counter(
        (credit(gold.get(i, ()), answers.get(i, ())), bool(answers.get(i)), i in gold) for i in ids
    )
    if not outcomes:
        return Score(0, 0, 0.0, 0.0, 0.0, (0.0, 0.0))
    kinds = sorted(outcomes)
    values, counts = np.array(kinds, float), np.array([outcomes[kind] for kind in kinds])
    right, answered, instances = (counts @ values).tolist()
    # Resampling instances is the same as drawing how many there are of each kind of outcome.
    draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    totals = draws @ values
    resampled = 200 * totals[:, 0] / np.maximum(totals[:, 1] + totals[:, 2], 1)
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Score(
        instances=int(instances),
        answered=int(answered),
        precision=100 * right / max(answered, 1),
        recall=100 * right / max(instances, 1),
        f1=200 * right / max(answered + instances, 1),
        interval=(low, high),
    )


def macro_f1(gold: Labels, answers: Labels) -> float:
    """The mean F1 of the gold senses, so that a rare one counts as much as a common one.

    An instance that is answered rightly is not held against its other right senses.
    """
    hits: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    wanted = set()
    for identifier, senses in gold.items():
        given = set(answers.get(identifier, ()))
        right = given.intersection(senses)
        hits.update(right)
        misses.update([*(given - right), *(() if right else senses)])
        wanted |= right or set(senses)
    each = [2 * hits[sense] / (2 * hits[sense] + misses[sense]) for sense in sorted(wanted)]
    return 100 * float(np.mean(each))
