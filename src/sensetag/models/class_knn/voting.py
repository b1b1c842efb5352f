"""From neighbours to one classifier's answer, and from answers to a class (section 4.3)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sensetag.models.class_knn.memory import Neighbours

Shares = NDArray[np.float64]


def tally(neighbours: Neighbours, k: int, weighting: str) -> Shares:
    """Each class's votes from the `k` least distances, under one of TiMBL's three weightings."""
    distances = neighbours.distances[:k]
    weights = np.ones(len(distances))
    if weighting == "inverse-distance":
        weights = 1 / (distances + np.finfo(float).eps)
    elif weighting == "inverse-linear" and len(distances) > 1:
        weights = (distances[-1] - distances) / (distances[-1] - distances[0])
    return weights @ neighbours.counts[:k]


def winner(neighbours: Neighbours, k: int, weighting: str, sizes: NDArray[np.int64]) -> int:
    """TiMBL's answer: on a tie try `k + 1`, then take the tied class with most examples."""
    votes = tally(neighbours, k, weighting)
    tied = np.flatnonzero(votes == votes.max())
    if len(tied) > 1:
        wider = tally(neighbours, k + 1, weighting)
        if np.count_nonzero(wider == wider.max()) == 1:
            return int(wider.argmax())
    return int(tied[sizes[tied].argmax()])


def majority(answers: Sequence[int | None], weights: Sequence[float], choices: int) -> Shares:
    """Each choice's share of the voters' weight. A tie goes to choice 0, the first sense."""
    votes = np.zeros(choices)
    for answer, weight in zip(answers, weights, strict=True):
        if answer is not None:
            votes[answer] += weight
    if np.count_nonzero(votes == votes.max()) > 1:
        votes[0] = votes.max()
    return votes / float(votes.sum())


def weighted_majority(mistakes: NDArray[np.float64], beta: float) -> list[float]:
    """Littlestone and Warmuth's (1994) weights: each mistake multiplies a voter's by `beta`."""
    return [beta ** (count - mistakes.min()) for count in mistakes]
