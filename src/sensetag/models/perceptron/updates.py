"""The ultraconservative update (section 4.1) and one epoch of it, compiled.

A *view* is a range of rows of `views`, (choices, components): the labels under all their
components, the labels under their own alone, or the distinct classes. `bounds` has their limits.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sensetag.models.perceptron.problem import Matrix

WHOLE, OWN, CLASSES = range(3)


@njit(cache=True, inline="always")
def _correct(
    outputs: Matrix,
    views: Matrix,
    offsets: Matrix,
    gold: NDArray[np.bool_],
    first: int,
    last: int,
    margin: float,
    scores: Matrix,
    change: Matrix,
) -> bool:
    """Add one view's update to `change`. Returns whether its error set has a member."""
    best = -1
    for row in range(first, last):
        score = offsets[row]
        for component in range(len(outputs)):
            score += views[row, component] * outputs[component]
        scores[row] = score
        if gold[row] and (best < 0 or score > scores[best]):
            best = row
    if best < 0:
        return False
    # Ties are errors, or weights that start at zero would never move.
    errors, bar = 0, scores[best] - margin
    for row in range(first, last):
        errors += not gold[row] and scores[row] >= bar
    if errors:
        for row in range(first, last):
            if row == best or (not gold[row] and scores[row] >= bar):
                share = 1.0 if row == best else -1.0 / errors
                for component in range(len(outputs)):
                    change[component] += share * views[row, component]
    return errors > 0


@njit(cache=True, inline="always")
def _update(
    outputs: Matrix,
    views: Matrix,
    offsets: Matrix,
    bounds: NDArray[np.int64],
    gold: NDArray[np.bool_],
    is_background: bool,
    joint: bool,
    margin: float,
    scores: Matrix,
    change: Matrix,
) -> bool:
    """Algorithm 2's step for one example; with no classes, Algorithm 1's."""
    change[:] = 0
    view = CLASSES if is_background else WHOLE
    first, last = bounds[view], bounds[view + 1]
    wrong = _correct(outputs, views, offsets, gold, first, last, margin, scores, change)
    if wrong and not is_background and not joint:
        change[:] = 0
        for view in (OWN, CLASSES):
            first, last = bounds[view], bounds[view + 1]
            _correct(outputs, views, offsets, gold, first, last, margin, scores, change)
    return wrong


@njit(cache=True, nogil=True)
def primal_epoch(
    starts: NDArray[np.int32],
    features: NDArray[np.int32],
    values: Matrix,
    order: NDArray[np.int64],
    gold: NDArray[np.bool_],
    background: int,
    views: Matrix,
    offsets: Matrix,
    bounds: NDArray[np.int64],
    joint: bool,
    margin: float,
    weights: Matrix,
    lags: Matrix,
    steps_done: int,
) -> int:
    """Update `weights`, (features, components), and count the mistakes.

    Unless it is empty, `lags` gathers each update times its step, which gives the average.
    """
    size = weights.shape[1]
    outputs, change = np.empty(size, np.float32), np.empty(size, np.float32)
    scores, mistakes = np.empty(len(views), np.float32), 0
    for step, example in enumerate(order):
        outputs[:] = 0
        for place in range(starts[example], starts[example + 1]):
            row, value = np.uint32(features[place]), values[place]
            for component in range(size):
                outputs[component] += weights[row, component] * value
        own, is_background = gold[example], example < background
        if _update(
            outputs, views, offsets, bounds, own, is_background, joint, margin, scores, change
        ):
            mistakes += 1
            lag = np.float32(steps_done + step)
            for place in range(starts[example], starts[example + 1]):
                row, value = np.uint32(features[place]), values[place]
                for component in range(size):
                    weights[row, component] += change[component] * value
                if len(lags):
                    for component in range(size):
                        lags[row, component] += change[component] * value * lag
    return mistakes


@njit(cache=True, nogil=True)
def dual_epoch(
    gram: Matrix,
    order: NDArray[np.int64],
    gold: NDArray[np.bool_],
    background: int,
    views: Matrix,
    offsets: Matrix,
    bounds: NDArray[np.int64],
    joint: bool,
    margin: float,
    weights: Matrix,
    lags: Matrix,
    steps_done: int,
) -> int:
    """As `primal_epoch`, with `weights` (examples, components) on a kernel's values."""
    outputs = np.ascontiguousarray((gram @ weights).T)
    change, scores = np.empty(weights.shape[1], np.float32), np.empty(len(views), np.float32)
    mistakes = 0
    for step, example in enumerate(order):
        own, is_background, now = gold[example], example < background, outputs[:, example].copy()
        if _update(now, views, offsets, bounds, own, is_background, joint, margin, scores, change):
            mistakes += 1
            weights[example] += change
            if len(lags):
                lags[example] += change * (steps_done + step)
            for component in np.flatnonzero(change):
                outputs[component] += change[component] * gram[example]
    return mistakes
