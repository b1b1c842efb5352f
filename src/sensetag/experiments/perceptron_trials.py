"""Measuring perceptrons on a lexical sample: by cross-validation, and epoch by epoch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.perceptron.compounds import lemma_of
from sensetag.models.perceptron.learners import Perceptron, fit
from sensetag.models.perceptron.model import feature_values, features_of, word_name
from sensetag.models.perceptron.options import PerceptronOptions
from sensetag.models.perceptron.problem import Matrix, Problem
from sensetag.models.perceptron.training import Labelled, Task

FOLDS = 5
_FEWEST = 10


def _folds(task: Task, options: PerceptronOptions) -> Iterator[tuple[Problem, csr_array, Matrix]]:
    """Each fold's problem, and its held-out rows and gold. Rare compounds are left out."""
    for posed in task.problems(options):
        problem, count = posed.problem, len(posed.examples)
        fold_of = np.random.default_rng(0).permutation(count) % FOLDS
        for fold in range(FOLDS if count >= _FEWEST else 0):
            held = problem.background + np.flatnonzero(fold_of == fold)
            kept = problem.task(np.flatnonzero(fold_of != fold))
            # A label that only the held-out examples have would be unknown to a real model.
            seen = kept.gold[kept.background :].any(0)
            yield kept, problem.rows[held], (problem.gold[held] & seen).astype(np.float32)


def _right(outputs: Matrix, problem: Problem, gold: Matrix) -> Matrix:
    choices = (outputs @ problem.membership.T + problem.offsets).argmax(1)
    return np.asarray(gold[np.arange(len(gold)), choices])


def _quadratic(rows: csr_array, others: csr_array, scale: float) -> Matrix:
    """The kernel (1 + x.y / scale) squared, sized so that one margin suits it and the plain one."""
    return np.asarray((1 + (rows @ others.T).toarray() / scale) ** 2 * (scale / 3), np.float32)


def cross_validate(task: Task, options: PerceptronOptions, *, kernel: bool = False) -> float:
    """Accuracy in percent over the training examples, each held out once."""
    right = []
    for problem, rows, gold in _folds(task, options):
        if kernel:
            scale = float((problem.rows.data**2).sum()) / len(problem.gold)
            learner = Perceptron(problem, options, _quadratic(problem.rows, problem.rows, scale))
            outputs = _quadratic(rows, problem.rows, scale) @ learner.run(options.epochs).weights
        else:
            outputs = rows @ fit(problem, options)
        right.append(_right(outputs, problem, gold))
    return 100 * float(np.concatenate(right).mean())


def _by_epoch(
    problem: Problem, rows: csr_array, gold: Matrix, options: PerceptronOptions
) -> list[float]:
    learner = Perceptron(problem, options)
    return [
        _right(rows @ learner.run(1).weights, problem, gold).sum() for _ in range(options.epochs)
    ]


def best_epoch(task: Task, options: PerceptronOptions) -> int:
    """The number of epochs, up to `options.epochs`, that cross-validation favours."""
    curves = [_by_epoch(*fold, options) for fold in _folds(task, options)]
    return int(np.sum(curves, axis=0).argmax()) + 1


def learning_curve(
    task: Task, test: Sequence[Labelled], wordnet: WordNet, options: PerceptronOptions
) -> NDArray[np.float64]:
    """Test accuracy in percent after each epoch."""
    groups = defaultdict(list)
    for example in test:
        lemma = lemma_of(example.asked, wordnet, task.compounds)
        groups[word_name(lemma, example.asked.target.pos)].append(example)
    values, right = feature_values(task.table.names, options), np.zeros(options.epochs)
    for posed in task.problems(options):
        if own := groups.pop(posed.name, []):
            columns = [task.table.columns(features_of(e.asked, options)) for e in own]
            flat, starts = np.concatenate(columns), np.cumsum([0, *map(len, columns)])
            rows = csr_array((values[flat], flat, starts), shape=(len(own), len(values)))
            labels = posed.components.names[: len(posed.problem.membership)]
            gold = np.array([[label in e.gold for label in labels] for e in own], np.float32)
            right += _by_epoch(posed.problem, rows[:, posed.features], gold, options)
    # Words with no classifier take the first sense, whatever the epoch.
    rest = [example for own in groups.values() for example in own]
    rankings = task.model(replace(options, epochs=1)).rank_parsed([e.asked for e in rest])
    right += sum(bool(r) and r[0][0] in e.gold for r, e in zip(rankings, rest, strict=True))
    return np.divide(right, len(test) / 100)
