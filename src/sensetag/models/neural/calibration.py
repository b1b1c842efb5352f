"""From the model's own odds to chances that come true as often as they say."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sensetag.models.neural.mentions import Choices

_SUREST = 1 - 1e-4


class Calibration(NamedTuple):
    """The settings of one exit. A mention's confidence is

    sigmoid(weights . evidence) * softmax((score - rarity * log(1 + count)) / temperature)

    The first factor is the chance that the span and lemma are right, and that some sense fits.
    """

    temperature: float
    rarity: float = 0.0
    fit_weight: float = 0.56
    weights: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0)

    @classmethod
    def saved(cls, options: dict[str, Any], *, early: bool = False) -> Self:
        """From a manifest's options. A model trained with no validation has only a temperature."""
        fitted = options.get("calibration", {}).get("early" if early else "last", {})
        return cls(**{name: options[name] for name in cls._fields if name in options} | fitted)

    def chances(self, choices: Choices) -> NDArray[np.float64]:
        """The first factor, for each candidate."""
        return np.asarray(1 / (1 + np.exp(-evidence(choices) @ self.weights)))


def evidence(choices: Choices) -> NDArray[np.float64]:
    """For each candidate: its log odds, how well its senses fit, whether it is a phrase, and 1."""
    chances = choices.chances.clip(1 - _SUREST, _SUREST)
    found = np.ones((len(chances), 4))
    found[:, 0], found[:, 1] = np.log(chances / (1 - chances)), choices.senses.fits
    found[:, 2] = choices.members.sizes > 1
    return found
