"""Whether confidences come true, and what a threshold on them buys."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sensetag.scoring.scores import Labels, credit

_BINS = 10
_THRESHOLDS = 20


@dataclass(frozen=True)
class Confidence:
    """The expected calibration error, and rows of (threshold, % of instances answered, P)."""

    error: float
    thresholds: list[tuple[float, float, float]]


def judge_confidence(gold: Labels, answers: Labels, confidences: Mapping[str, float]) -> Confidence:
    """On the answers that have a confidence, in ten bins of equal width."""
    said = np.array(list(confidences.values()))
    right = np.array([credit(gold.get(i, ()), answers[i]) for i in confidences])
    labelled = np.array([identifier in gold for identifier in confidences], bool)
    bins = np.minimum(said * _BINS, _BINS - 1).astype(int)
    error = np.abs(np.bincount(bins, said - right)).sum() / max(1, len(said))
    rows = [
        (least, 100 * float(labelled[kept].sum()) / len(gold), 100 * float(right[kept].mean()))
        for least in (step / _THRESHOLDS for step in range(_THRESHOLDS))
        if (kept := said >= least).any()
    ]
    return Confidence(float(error), rows)
