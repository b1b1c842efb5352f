"""One word's learning problem: its labels, their components, and its examples as arrays."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float32]


class Components(NamedTuple):
    """`membership` is (labels, components): each label's own first, then the classes.

    A label's score is the sum of its components' (the paper's equation 3).
    """

    names: list[str]
    membership: Matrix


class Problem(NamedTuple):
    """`rows` is (examples, features), background first. `gold` is (examples, labels).

    A background example is gold for the labels whose classes it has most in common with.
    """

    rows: csr_array
    gold: NDArray[np.bool_]
    background: int
    membership: Matrix
    offsets: Matrix

    def task(self, kept: NDArray[np.int64]) -> "Problem":
        """The background, and some of the word's own examples, counted from 0."""
        chosen = np.concatenate([np.arange(self.background), self.background + kept])
        return self._replace(rows=self.rows[chosen], gold=self.gold[chosen])


def components(
    labels: Sequence[str], classes: Sequence[Sequence[str]], weight: float
) -> Components:
    """Classes with the same labels under them would learn the same weights, so they are one."""
    members = defaultdict(list)
    for label, own in enumerate(classes):
        for name in own:
            members[name].append(label)
    merged: dict[tuple[int, ...], str] = {}
    for name, under in members.items():
        if len(under) < len(labels):
            merged.setdefault(tuple(under), name)
    membership = np.eye(len(labels), len(labels) + len(merged), dtype=np.float32)
    for column, group in enumerate(merged, len(labels)):
        membership[list(group), column] = weight
    return Components([*labels, *merged.values()], membership)
