"""What every learner does: given targets in a text, rank the senses of each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from sensetag.corpora.records import Target

Ranking = list[tuple[str, float]]
"""Sense ids with probabilities, best first; empty if the model knows no sense of the target."""


class Question(NamedTuple):
    """A text and the targets in it."""

    text: str
    targets: Sequence[Target]


class Reason(NamedTuple):
    """One thing that weighed for a sense: where it comes from, what it is, and how much."""

    source: str
    evidence: str
    weight: float


class Model(Protocol):
    """A trained model or a baseline."""

    fingerprint: str
    has_own_labels: bool
    """Whether it answers with its training corpus's labels, which need not be the wordnet's."""

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """For each question, lazily and in order, a ranking for each of its targets."""
        ...
