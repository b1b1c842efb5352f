"""The settings of `perceptron` and `naive-bayes`. The defaults here are the paper's."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, kw_only=True)
class PerceptronOptions:
    """Each option after `epochs` is one of the paper's open ends, or a change of ours."""

    learner: str = "perceptron"  # or "naive-bayes"
    classes: str = "supersenses"  # or "none", "ancestors" or "learned"
    background: tuple[str, ...] = ("examples",)  # and "definitions"
    epochs: int = 100
    averaged: bool = False
    stop_on_held_out: bool = False
    weigh_components: bool = False
    # Correct all components on one error set, in place of one error set for each level.
    joint: bool = False
    class_weight: float = 1.0
    margin: float = 0.0
    shuffled: bool = False
    # At most this many background examples for each of the word's own, nearest synsets first.
    background_ratio: float | None = None
    frequency_weight: float = 0.0
    extended_features: bool = False
    topic_weight: float = 1.0
    reach: int = 200
    # Smaller weights are dropped; one update is 1.
    least_weight: float = 0.0
    smoothing: float = 1.0
    seed: int = 0


PAPER = PerceptronOptions()
FLAT = replace(PAPER, classes="none", background=())
NAIVE_BAYES = replace(FLAT, learner="naive-bayes")

_LARGE_MARGIN = replace(FLAT, shuffled=True, margin=100, extended_features=True, topic_weight=0.6)
BEST_LEXICAL_SAMPLE = replace(_LARGE_MARGIN, epochs=30)
BEST_ALL_WORDS = replace(
    _LARGE_MARGIN, epochs=10, margin=250, frequency_weight=40, least_weight=0.3
)

FULL_HIERARCHY: dict[str, Any] = {
    "classes": "ancestors",
    "joint": True,
    "background": ("examples", "definitions"),
    "background_ratio": 1,
}
"""The changes that made the most of the hierarchy. On held-out data they are level with none."""


def chosen_options(learner: str, *, paper: bool, lexical_sample: bool) -> PerceptronOptions:
    """The paper's options, or what did best on held-out data for this kind of corpus.

    For all words, even the paper's get a narrower context and a bounded background.
    """
    if learner == "naive-bayes":
        options = NAIVE_BAYES
        if not paper:
            options = replace(
                options, extended_features=True, smoothing=0.3 if lexical_sample else 1
            )
    elif paper:
        options = PAPER if lexical_sample else replace(PAPER, background_ratio=20)
    else:
        options = BEST_LEXICAL_SAMPLE if lexical_sample else BEST_ALL_WORDS
    return options if lexical_sample else replace(options, reach=25)
