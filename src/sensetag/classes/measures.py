"""How good a class map is (Kohomban and Lee 2007, section 3)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from sensetag.classes.maps import ClassMap, leading_senses
from sensetag.features.examples import Examples
from sensetag.lexicon.wordnet import WordNet


class Gain(NamedTuple):
    """Means over a window's six positions: the gain in bits, and over each position's entropy."""

    bits: float
    ratio: float


def sense_loss(wordnet: WordNet, classes: ClassMap, instances: Iterable[Iterable[int]]) -> float:
    """The share of instances, each given as its gold senses, that no class can lead back to."""
    leading = leading_senses(wordnet, classes).tolist()
    lost = [not any(leading[sense] for sense in gold) for gold in instances]
    return sum(lost) / max(len(lost), 1)


def information_gain(examples: Examples, classes: ClassMap, kind: str) -> Gain:
    """H(class) - H(class | value), for the `context` or `pos` window."""
    labels = classes[examples.senses].astype(np.int64) + 1
    gains = []
    for values in examples.tables[kind].matrix.indices.reshape(len(labels), -1).T:
        spread = _entropy(values)
        gain = _entropy(labels) + spread - _entropy(values * (labels.max() + 1) + labels)
        gains.append((gain, gain / spread if spread else 0.0))
    return Gain(*np.mean(gains, axis=0).tolist())


def _entropy(values: NDArray[np.integer]) -> float:
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return float(-xlogy(shares, shares).sum() / np.log(2))
