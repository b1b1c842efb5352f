"""Nearest neighbours by TiMBL's rules: overlap distance, weighted by gain ratio.

Each word has its own training set, the examples of its senses' classes, and so its own weights.
Counts by class are kept, so that the weights need no pass over the examples.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import xlogy

from sensetag.features.table import FeatureTable
from sensetag.models.class_knn.search import Integers, nearest

_UNIT = 2**40
NO_DOCUMENT = -1


class Neighbours(NamedTuple):
    """The least distances in order, and each class's count at each and nearest example."""

    distances: NDArray[np.float64]
    counts: Integers
    examples: Integers


class Memory:
    """Examples with one kind of feature, sorted by class.

    With `slots`, feature `f` is one value of the symbolic feature `slots[f]`, and a negative
    slot is ignored. Without, each feature is binary.
    """

    def __init__(
        self,
        table: FeatureTable,
        labels: NDArray[np.int32],
        documents: NDArray[np.int32],
        slots: Integers | None = None,
    ) -> None:
        self.slots, self.documents = slots, documents
        self.starts, self.holders = table.holders
        matrix = table.matrix.astype(np.int64)
        self.sizes = np.bincount(labels)
        self.class_starts = np.cumsum([0, *self.sizes])
        rows = np.arange(len(labels))
        members = csr_array((np.ones_like(rows), rows, self.class_starts))
        self._counts = members @ matrix
        self._x_log_x = xlogy(every := np.arange(len(labels) + 1), every)
        self.own_matrices = [matrix[a:b] for a, b in pairwise(self.class_starts)]

    def gain_ratios(self, classes: Integers) -> NDArray[np.float64]:
        """The weight of each slot, or each binary feature, among the examples of `classes`."""
        f, counts = self._x_log_x, self._counts
        totals, joint = np.zeros(counts.shape[1], np.int64), np.zeros(counts.shape[1])
        for label in classes:
            own = slice(counts.indptr[label], counts.indptr[label + 1])
            held, size = counts.data[own], self.sizes[label]
            totals[counts.indices[own]] += held
            absent = f[size - held] - f[size] if self.slots is None else 0
            joint[counts.indices[own]] += f[held] + absent
        size, by_class = self.sizes[classes].sum(), f[self.sizes[classes]].sum()
        if self.slots is None:
            values, joint = f[totals] + f[size - totals], joint + by_class
        else:
            values, joint = (np.bincount(self.slots + 1, x)[1:] for x in (f[totals], joint))
        # Each term is an entropy times the number of examples.
        spread = f[size] - values
        ratios: NDArray[np.float64] = np.maximum(spread - by_class + joint, 0)
        return np.where(spread > 1e-6, ratios / np.maximum(spread, 1e-6), 0)


class Classifier:
    """One word's view of a memory: the examples of `classes`, each with an exemplar weight.

    `weights` runs through those classes' examples in the memory's order. It divides distances.
    """

    def __init__(self, memory: Memory, classes: Integers, weights: NDArray[np.float64]) -> None:
        self._memory = memory
        self._bounds = np.stack([memory.class_starts[classes], memory.class_starts[classes + 1]], 1)
        self._stretches = 1 / (weights + np.finfo(float).eps) / _UNIT
        self._costs = np.rint(memory.gain_ratios(classes) * _UNIT).astype(np.int64)
        self._own_costs = np.zeros(len(weights), np.int64)
        if memory.slots is None:
            self._own_costs = np.concatenate(
                [memory.own_matrices[c] @ self._costs for c in classes]
            )

    def neighbours(
        self, features: NDArray[np.int32], ranks: int, without: int = NO_DOCUMENT
    ) -> Neighbours:
        """The examples at the `ranks` least distances, outside the document `without`."""
        memory = self._memory
        if memory.slots is None:
            refunds, cost = 2 * self._costs[features], self._costs[features].sum()
        else:
            features = features[memory.slots[features] >= 0]
            refunds, cost = self._costs[memory.slots[features]], self._costs.sum()
        arrays = (self._own_costs, self._stretches, memory.documents, memory.starts, memory.holders)
        found = nearest(self._bounds, *arrays, features, refunds, cost, without, ranks)
        reached = np.count_nonzero(found[0] < np.inf)
        return Neighbours(found[0][:reached], found[1][:reached], found[2])
