"""From one word's problem to its weights, (features, components)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from sensetag.models.perceptron.options import PerceptronOptions
from sensetag.models.perceptron.problem import Matrix, Problem
from sensetag.models.perceptron.updates import dual_epoch, primal_epoch

_FEWEST_TO_HOLD_OUT = 20
_CLASS_WEIGHTS = (1.0, 0.5, 0.0)


class Perceptron:
    """Algorithms 1 and 2, an epoch at a time. With `gram`, in the dual form."""

    def __init__(self, problem: Problem, options: PerceptronOptions, gram: Matrix | None = None):
        self._options, self._gram, self._rows = options, gram, problem.rows
        self._background, self._steps, self._converged = problem.background, 0, False
        self._random = np.random.default_rng(options.seed)
        self._order = np.arange(len(problem.gold))
        # The background comes first in each epoch, in WordNet's order; the seed orders the rest.
        self._random.shuffle(self._order[problem.background :])

        labels, size = problem.membership.shape
        own = np.eye(labels, size, dtype=np.float32)
        groups, group_of = np.unique(problem.membership - own, axis=0, return_inverse=True)
        in_group = (group_of.reshape(-1, 1) == np.arange(len(groups))) & groups.any(1)
        self._views = np.vstack([problem.membership, own, groups])
        self._bounds = np.cumsum([0, labels, labels, len(groups)])
        self._gold = np.hstack([problem.gold, problem.gold, problem.gold @ in_group])
        self._offsets = np.pad(problem.offsets, (0, labels + len(groups)))
        self._joint = options.joint or size == labels
        inputs = problem.rows.shape[1] if gram is None else len(gram)
        self._weights = np.zeros((inputs, size), np.float32)
        self._lags = np.zeros((inputs if options.averaged else 0, size), np.float32)

    def run(self, epochs: int) -> "Perceptron":
        """Train for some more epochs. Once one makes no mistake, nothing can change."""
        for _ in range(epochs):
            if not self._converged:
                if self._options.shuffled:
                    self._random.shuffle(self._order)
                self._converged = not self._epoch()
            self._steps += len(self._order)
        return self

    def _epoch(self) -> int:
        rows, margin = self._rows, float(self._options.margin)
        task = (self._order, self._gold, self._background, self._views, self._offsets, self._bounds)
        state = (self._joint, margin, self._weights, self._lags, self._steps)
        if self._gram is None:
            return primal_epoch(rows.indptr, rows.indices, rows.data, *task, *state)
        return dual_epoch(self._gram, *task, *state)

    @property
    def weights(self) -> Matrix:
        """The last weights, or if `averaged`, their mean over every step so far."""
        if self._options.averaged:
            return np.subtract(self._weights, self._lags / self._steps, dtype=np.float32)
        return self._weights.copy()


def naive_bayes(problem: Problem, bias: int, smoothing: float) -> Matrix:
    """Multinomial log probabilities, with the log prior on the `bias` feature."""
    gold = problem.gold / problem.gold.sum(1, keepdims=True)
    counts = problem.rows.T @ gold + smoothing
    weights = np.log(counts / counts.sum(0))
    weights[bias] = np.log(gold.sum(0) + smoothing)
    # A label with no example has no likelihood to compare, so it cannot win.
    unseen = gold.sum(0) == 0
    weights[:, unseen] = 0
    weights[bias, unseen] = -1e5
    return np.asarray(weights, np.float32)


def fit(problem: Problem, options: PerceptronOptions) -> Matrix:
    """The weights. If asked, a held-out fifth first picks the epochs and the classes' weight."""
    class_weight = 1.0
    examples = len(problem.gold) - problem.background
    if (options.stop_on_held_out or options.weigh_components) and examples >= _FEWEST_TO_HOLD_OUT:
        order = np.random.default_rng(options.seed).permutation(examples)
        held, kept = np.split(order, [examples // 5])
        rows, gold = (
            problem.rows[problem.background + held],
            problem.gold[problem.background + held],
        )
        trials = _trials(problem.task(kept), rows, options)
        right = {
            choice: gold[np.arange(len(held)), scores.argmax(1)].sum() for choice, scores in trials
        }
        epochs, class_weight = max(right, key=lambda choice: (right[choice], choice))
        options = replace(options, epochs=epochs)
    return _weighed(Perceptron(problem, options).run(options.epochs).weights, problem, class_weight)


def _weighed(weights: Matrix, problem: Problem, class_weight: float) -> Matrix:
    weights[:, len(problem.membership) :] *= class_weight
    return weights


def _trials(
    problem: Problem, rows: csr_array, options: PerceptronOptions
) -> Iterator[tuple[tuple[int, float], Matrix]]:
    learner = Perceptron(problem, options)
    for epoch in range(1, options.epochs + 1):
        learner.run(1)
        if options.stop_on_held_out or epoch == options.epochs:
            outputs = rows @ learner.weights
            for weight in _CLASS_WEIGHTS if options.weigh_components else (1.0,):
                scores = _weighed(outputs.copy(), problem, weight) @ problem.membership.T
                yield (epoch, weight), scores + problem.offsets
