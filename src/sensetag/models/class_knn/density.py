"""Our improvement on voting: every example of the class counts, by how near it is.

For each kind of feature, a sense's density at the target is a mean of kernel values over its own
examples, smoothed by the mean over its class, weighted by squared similarity:

    density = (sum over own + strength * mean over class) / (own examples + strength)
    score = w0 * log(count + 1/2) + sum over kinds of w * log(density + floor)

Senses that share a class stay apart, so none is lost.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sensetag.features.kohomban_lee import KINDS
from sensetag.models.class_knn.part import Part, Query
from sensetag.models.class_knn.search import kernel
from sensetag.models.class_knn.voting import Shares
from sensetag.models.interface import Reason

# A shared feature multiplies the kernel by 1 + gain / sqrt(its frequency). By distance from 0:
_GAINS = {"context": np.array([0, 1, 0.3, 0.1]), "pos": np.array([0, 0.6, 0.2, 0.1])}
_RELATION_GAIN = 0.3
_FLOOR = 0.05
_EXAMPLES_SHOWN = 2


class Densities:
    """Scores all of one word's senses. `counts` has every sense's tagged frequency."""

    def __init__(self, part: Part, entry: int, counts: NDArray[np.int32]) -> None:
        self._part = part
        self.choices = list(part.wordnet.sense_range(entry))
        # WordNet's order settles ties.
        self._prior = np.log(counts[self.choices] + 0.5) - 1e-6 * np.arange(len(self.choices))
        self._members = [part.members(sense) for sense in self.choices]
        self._weights = []
        for sense, members in zip(self.choices, self._members, strict=True):
            own = part.examples.senses[members] == sense
            others = np.where(own, 0, part.exemplar_weights(sense) ** 2)
            weights = own + others * (part.options.class_strength / (others.sum() or 1))
            self._weights.append((weights / (weights.sum() or 1)).astype(np.float32))

    def _kernels(self, query: Query) -> NDArray[np.float32]:
        """(kinds, examples), each row with a mean of one."""
        part = self._part
        rows = np.ones((len(KINDS), len(part.examples.senses)), np.float32)
        for kind, row in zip(KINDS, rows, strict=True):
            features, (starts, holders) = query[kind], part.examples.tables[kind].holders
            gains = _GAINS[kind][abs(part.offsets[kind][features])] if kind in _GAINS else None
            rarity = np.sqrt(len(row) / (starts[features + 1] - starts[features] + 1))
            factors = 1 + (_RELATION_GAIN if gains is None else gains) * rarity
            kernel(row, starts, holders, features, factors.astype(np.float32))
            row /= row.mean()
        return rows

    def shares(self, query: Query) -> Shares:
        """Each sense's probability."""
        kernels = self._kernels(query)
        densities = np.array(
            [
                kernels[:, members] @ weights if len(weights) else np.ones(len(KINDS))
                for members, weights in zip(self._members, self._weights, strict=True)
            ]
        )
        evidence = np.column_stack([self._prior, np.log(densities + _FLOOR)])
        scores = evidence @ self._part.options.mixture
        odds: Shares = np.exp(scores - scores.max())
        return odds / float(odds.sum())

    def reasons(self, query: Query, choice: int) -> Iterator[Reason]:
        """The sense's prior, and the examples with the largest share of each density."""
        prior = np.exp(self._prior)
        yield Reason("frequency", "", float(prior[choice] / prior.sum()))
        members = self._members[choice]
        for kind, row in zip(KINDS, self._kernels(query), strict=True):
            parts = row[members] * self._weights[choice]
            for example in np.argsort(-parts, kind="stable")[:_EXAMPLES_SHOWN].tolist():
                if len(query[kind]):
                    description = self._part.describe(members.start + example)
                    yield Reason(kind, description, float(parts[example] / parts.sum()))
