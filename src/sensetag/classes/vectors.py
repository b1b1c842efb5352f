"""Sense vectors from usage (Kohomban and Lee 2007, section 2).

One departure: only the commonest features enter the SVD, which makes it exact and quick. A rarer
feature occurs with so few senses that it cannot hold a class together.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sensetag.features.examples import Examples

_FEATURES = 2000
_CUT = 0.01


class SenseVectors(NamedTuple):
    """The senses that have examples, in order, and their vectors: (senses, dimensions)."""

    senses: NDArray[np.int32]
    vectors: NDArray[np.float32]


def sense_vectors(examples: Examples, kind: str) -> SenseVectors:
    """Each sense's mean instance, on the singular vectors above 1% of the largest value."""
    matrix = examples.tables[kind].matrix
    senses, owners, sizes = np.unique(examples.senses, return_inverse=True, return_counts=True)
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
    matrix = matrix[:, np.argsort(-counts, kind="stable")[:_FEATURES]]
    squares, directions = np.linalg.eigh((matrix.T @ matrix).toarray())
    kept = directions[:, squares >= _CUT**2 * squares[-1]]
    shares = (1 / sizes[owners]).astype(np.float32)
    means = csr_array((shares, (owners, np.arange(len(owners))))) @ matrix
    return SenseVectors(senses, np.asarray(means @ kept, np.float32))
