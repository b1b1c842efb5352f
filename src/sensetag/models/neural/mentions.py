"""Choosing among a window's candidates. `roles.py` gives the formula."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sensetag.models.neural.encoder import Encoded
from sensetag.models.neural.roles import NO_MENTION, Members, members_of
from sensetag.models.neural.table import SenseScores, SenseTable, mean_contexts
from sensetag.text.candidates import Candidate, CandidateFinder
from sensetag.text.windows import Window
from sensetag.text.words import Shape, Word

Odds = NDArray[np.floating]

# Training lets an unmarked separated verb count as right, so it proposes too many.
_SEPARATED_PENALTY = 1.0
# The training text is too old to have many acronyms.
_ACRONYM_LEAD = 2.0
_SUREST = 60


class Choices:
    """How likely each candidate is, and each of its senses.

    Each word has a softmax over no mention and the candidates that cover it, given by their
    `log_odds`. A candidate's chance is the mean of what its words give it.
    """

    def __init__(
        self, candidates: list[Candidate], members: Members, senses: SenseScores, log_odds: Odds
    ) -> None:
        self.candidates, self.members, self.senses = candidates, members, senses
        self.log_odds = log_odds.clip(-_SUREST, _SUREST)
        owners, words, _, sizes = members
        odds = np.exp(self.log_odds, dtype=np.float64)
        totals = 1 + np.bincount(words, odds)
        self.no_mention = 1 / totals
        self.chances = np.bincount(owners, odds / totals[words]) / sizes
        # The log odds of each candidate against the best that its words could do alone.
        alone, single = np.zeros(len(totals), self.log_odds.dtype), sizes[owners] == 1
        np.maximum.at(alone, words[single], self.log_odds[single])
        self._gains = np.bincount(owners, self.log_odds - alone[words])

    def chosen(self) -> Iterator[int]:
        """Multiword candidates that beat their words' own best, and then each free word's best."""
        order = np.argsort(-self._gains, kind="stable")[: np.count_nonzero(self._gains >= 0)]
        taken: set[int] = set()
        for number in order.tolist():
            if taken.isdisjoint(words := self.candidates[number].words):
                taken.update(words)
                yield number


class Chooser:
    """Finds and weighs the candidates of the lexicon that the model was trained on."""

    def __init__(self, table: SenseTable, fit_weight: float) -> None:
        self.table, self.fit_weight = table, fit_weight
        self._finder = CandidateFinder(table.lexicon)

    def candidates(self, window: Window) -> list[Candidate]:
        """The candidates of each sentence, with words numbered through the window."""
        bounds = pairwise([0, *window.sentence_ends])
        find = self._finder.find
        return [c for first, end in bounds for c in find(window.words[:end], first=first)]

    def choices(self, window: Window, candidates: list[Candidate], encoded: Encoded) -> Choices:
        """The chances of some of the window's candidates; at least one."""
        members = members_of(candidates, self.table.lexicon)
        contexts = mean_contexts(encoded.contexts, [c.words for c in candidates])
        senses = self.table.score(contexts, [c.entry for c in candidates])
        log_odds = self._log_odds(window, candidates, members, senses, encoded)
        return Choices(candidates, members, senses, log_odds)

    def _log_odds(
        self,
        window: Window,
        candidates: list[Candidate],
        members: Members,
        senses: SenseScores,
        encoded: Encoded,
    ) -> Odds:
        log_odds = self.role_odds(candidates, members, senses.fits, encoded)
        lexicon = self.table.lexicon
        for word in _acronyms(window.words):
            own = np.flatnonzero(members.words == word)
            for member, owner in zip(own, members.owners[own], strict=True):
                written = lexicon.gloss(lexicon.entry_senses[candidates[owner].entry])[0]
                if written == window.words[word].form.upper():
                    log_odds[member] = log_odds[own].max(initial=0) + _ACRONYM_LEAD
        return log_odds

    def role_odds(
        self, candidates: list[Candidate], members: Members, fits: Odds, encoded: Encoded
    ) -> Odds:
        """For each member, the log odds of its candidate against no mention."""
        separated = np.array([candidate.separated for candidate in candidates])
        own = self.fit_weight * fits - _SEPARATED_PENALTY * separated
        roles = encoded.roles[members.words, members.roles]
        return np.asarray(roles - encoded.roles[members.words, NO_MENTION] + own[members.owners])


def _acronyms(words: list[Word]) -> Iterator[int]:
    """Words in capitals after one without, unless they are short enough to be mere emphasis."""
    for position, (before, word) in enumerate(pairwise(words), 1):
        stands_out = word.shape is Shape.UPPER and before.shape <= Shape.TITLE
        if stands_out and (before.form == "the" or len(word.form) > 3):
            yield position
