"""Groups of unequal size, laid end to end in flat arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.integer[Any]]


def expand(starts: Indices, groups: Indices) -> tuple[Indices, Indices, Indices]:
    """Lay out the ranges `starts[g] : starts[g + 1]` for each `g` in `groups`.

    Returns their members, each member's position in `groups`, and where each group begins.
    """
    first = starts[groups]
    sizes = starts[groups + 1] - first
    begins = np.cumsum(sizes) - sizes
    owners = np.repeat(np.arange(len(groups)), sizes)
    return np.arange(len(owners)) + (first - begins)[owners], owners, begins


def softmax(
    scores: NDArray[np.float32], owners: Indices, begins: Indices
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Probabilities within each group, and each group's log sum of exponentials."""
    top = np.maximum.reduceat(scores, begins)
    weights = np.exp(scores - top[owners])
    totals = np.add.reduceat(weights, begins)
    return np.divide(weights, totals[owners], out=weights), top + np.log(totals)
