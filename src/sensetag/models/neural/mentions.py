"""Choosing among a window's candidates. `roles.py` gives the formula."""

from collections.abc import Iterator

import numpy as np

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.encoder import Encoded
from sensetag.models.neural.roles import NO_MENTION, roles_of
from sensetag.models.neural.table import SenseTable
from sensetag.text.candidates import Candidate, CandidateFinder
from sensetag.text.windows import Window
from sensetag.text.words import Word

# A little above training's weight, since the table's components are shrunk after training.
_FIT_WEIGHT = 0.56
# Training lets an unmarked separated verb count as right, so it proposes too many.
_SEPARATED_PENALTY = 1.0


def window_candidates(window: Window, finder: CandidateFinder) -> list[Candidate]:
    """The candidates of each sentence, with words numbered through the window."""
    words: list[Word] = []
    candidates = []
    for sentence in window.sentences:
        words += sentence
        candidates += finder.find(words, first=len(words) - len(sentence))
    return candidates


class Choices:
    """How likely each candidate is, and each of its senses.

    A candidate's chance is the mean of what its words give it.
    """

    def __init__(
        self, candidates: list[Candidate], encoded: Encoded, table: SenseTable, wordnet: WordNet
    ) -> None:
        self.candidates = candidates
        covered = [candidate.words for candidate in candidates]
        self.senses = table.score(encoded.contexts, covered, [c.entry for c in candidates])
        sizes = np.array([len(own) for own in covered])
        owners = np.repeat(np.arange(len(candidates)), sizes)
        words = np.array([word for own in covered for word in own])
        roles = [role for candidate in candidates for role in roles_of(candidate, wordnet)]
        logits = encoded.roles[words, roles] + _FIT_WEIGHT * self.senses.fits[owners]
        logits -= _SEPARATED_PENALTY * np.array([c.separated for c in candidates])[owners]
        odds = np.exp(logits - encoded.roles[words, NO_MENTION], dtype=np.float64)
        totals = 1 + np.bincount(words, odds, len(encoded.roles))
        self.no_mention = 1 / totals
        self.chances = np.bincount(owners, odds / totals[words]) / sizes
        # The log odds of each candidate against the best that its words could do alone.
        alone, single = np.ones(len(totals)), sizes[owners] == 1
        np.maximum.at(alone, words[single], odds[single])
        self._gains = np.bincount(owners, np.log(odds / alone[words]))

    def chosen(self) -> Iterator[int]:
        """Multiword candidates that beat their words' own best, and then each free word's best."""
        order = np.argsort(-self._gains, kind="stable")[: np.count_nonzero(self._gains >= 0)]
        taken: set[int] = set()
        for number in order.tolist():
            if taken.isdisjoint(words := self.candidates[number].words):
                taken.update(words)
                yield number
