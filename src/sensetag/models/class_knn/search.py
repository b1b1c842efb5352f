"""The compiled search for nearest examples. Distances are whole numbers, so ties are exact."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Integers = NDArray[np.int64]


@njit(cache=True, nogil=True)
def nearest(
    bounds: Integers,
    own_costs: Integers,
    stretches: NDArray[np.float64],
    documents: NDArray[np.int32],
    starts: NDArray[np.int32],
    holders: NDArray[np.int32],
    features: NDArray[np.int32],
    refunds: Integers,
    query_cost: int,
    skipped_document: int,
    ranks: int,
) -> tuple[NDArray[np.float64], Integers, Integers]:
    """The `ranks` least distances, each class's count at each, and each class's nearest example.

    Class `c` has the examples `bounds[c, 0] : bounds[c, 1]`; `own_costs` and `stretches` run
    through those ranges end to end. Feature `f` is held by `holders[starts[f] : starts[f + 1]]`.

        distance = (own cost + query cost - refunds of the shared features) * stretch
    """
    distances = np.full(ranks, np.inf)
    counts = np.zeros((ranks, len(bounds)), np.int64)
    examples = np.full(len(bounds), -1, np.int64)
    offset, worst = 0, np.inf
    for label in range(len(bounds)):
        (first, last), least = bounds[label], np.inf
        costs = own_costs[offset : offset + last - first] + query_cost
        for number, feature in enumerate(features):
            rows = holders[starts[feature] : starts[feature + 1]]
            for row in rows[np.searchsorted(rows, first) : np.searchsorted(rows, last)]:
                costs[row - first] -= refunds[number]
        stretched = costs * stretches[offset : offset + last - first]
        for place, distance in enumerate(stretched):
            if distance <= worst and documents[first + place] != skipped_document:
                rank = np.searchsorted(distances, distance)
                if distances[rank] != distance:
                    for later in range(ranks - 1, rank, -1):
                        distances[later] = distances[later - 1]
                        for other in range(label + 1):
                            counts[later, other] = counts[later - 1, other]
                    distances[rank], counts[rank] = distance, 0
                    worst = distances[-1]
                counts[rank, label] += 1
                if distance < least:
                    least, examples[label] = distance, first + place
        offset += last - first
    return distances, counts, examples


@njit(cache=True, nogil=True)
def kernel(
    values: NDArray[np.float32],
    starts: NDArray[np.int32],
    holders: NDArray[np.int32],
    features: NDArray[np.int32],
    factors: NDArray[np.float32],
) -> None:
    """Multiply each example's value by the factor of each of `features` that it holds."""
    for number, feature in enumerate(features):
        for row in holders[starts[feature] : starts[feature + 1]]:
            # Capped, since a target can have any number of relations.
            values[row] = min(values[row] * factors[number], np.float32(1e20))
