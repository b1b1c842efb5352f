"""The paper's classifier for one word: three memories and the first sense vote (section 4.3)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sensetag.classes.maps import ALONE
from sensetag.features.kohomban_lee import KINDS
from sensetag.models.class_knn.memory import NO_DOCUMENT, Classifier, Neighbours
from sensetag.models.class_knn.options import KnnOptions
from sensetag.models.class_knn.part import Part, Query
from sensetag.models.class_knn.voting import Shares, majority, weighted_majority, winner
from sensetag.models.interface import Reason

VOTERS = ("first sense", *KINDS)
_WORD_VALIDATION = 20
# The part of speech's error rates count as this many more of the word's validation instances.
_GLOBAL_WORTH = 10


class Committee:
    """Its `choices` are the word's first sense in each class, so a class leads back to a sense.

    `error_rates` are the `VOTERS`' on the part of speech's validation instances.
    """

    def __init__(
        self, part: Part, entry: int, options: KnnOptions, error_rates: NDArray[np.float64]
    ) -> None:
        self._part, self._entry = part, entry
        self._options, self._error_rates = options, error_rates
        senses = part.wordnet.sense_range(entry)
        firsts: dict[int, int] = {}
        for sense in senses[:1] if "_" in part.wordnet.lemma(entry) else senses:
            label = int(part.classes[sense])
            firsts.setdefault(-sense - 1 if label == ALONE else label, sense)
        self.choices = list(firsts.values())
        sizes = np.array([(span := part.members(s)).stop - span.start for s in self.choices])
        self._learnable = np.flatnonzero(sizes)
        self._sizes = sizes[self._learnable]
        self._classifiers = {}
        if len(self.choices) > 1 and len(self._learnable):
            taught = np.array(self.choices)[self._learnable]
            weights = np.concatenate([part.exemplar_weights(sense) for sense in taught.tolist()])
            classes = part.classes[taught].astype(np.int64)
            self._classifiers = {
                k: Classifier(m, classes, weights) for k, m in part.memories.items()
            }

    def _neighbours(self, query: Query, without: int) -> Iterator[tuple[str, Neighbours]]:
        for kind, classifier in self._classifiers.items():
            if len(query[kind]) or kind != "relations":
                found = classifier.neighbours(query[kind], self._part.options.k + 1, without)
                if len(found.distances):
                    yield kind, found

    def answers(self, query: Query, without: int = NO_DOCUMENT) -> list[int | None]:
        """Each voter's choice. One that sees no feature or no example abstains."""
        options = self._part.options
        chosen = {
            kind: int(self._learnable[winner(found, options.k, options.weighting, self._sizes)])
            for kind, found in self._neighbours(query, without)
        }
        return [0, *map(chosen.get, KINDS)]

    def mistakes(self, answers: list[int | None], sense: int) -> list[bool]:
        """Which voters are wrong. An abstention counts as the first sense."""
        return [self.choices[answer or 0] != sense for answer in answers]

    @cached_property
    def _weights(self) -> list[float]:
        if self._options.method == "simple" or not self._classifiers:
            return [1.0] * len(VOTERS)
        examples = self._part.examples
        own = np.flatnonzero(self._part.wordnet.sense_entry[examples.senses] == self._entry)
        random = np.random.default_rng([self._options.seed, self._entry])
        mistakes = _GLOBAL_WORTH * self._error_rates
        for example in random.permutation(own)[:_WORD_VALIDATION].tolist():
            answers = self.answers(examples.row(example), int(examples.documents[example]))
            mistakes += self.mistakes(answers, examples.senses[example])
        return weighted_majority(mistakes, self._options.beta)

    def shares(self, query: Query) -> Shares:
        """Each choice's share of the vote."""
        return majority(self.answers(query), self._weights, len(self.choices))

    def reasons(self, query: Query, choice: int) -> Iterator[Reason]:
        """The voters for a choice, each with its nearest example."""
        nearest = dict(self._neighbours(query, NO_DOCUMENT))
        for voter, answer, weight in zip(VOTERS, self.answers(query), self._weights, strict=True):
            if answer == choice:
                example = ""
                if voter in KINDS:
                    place = np.searchsorted(self._learnable, choice)
                    example = self._part.describe(nearest[voter].examples[place])
                yield Reason(voter, example, weight / sum(self._weights))
