"""Choosing among the candidates of a user's dictionary, which the model was not trained on.

The model judges lemmas and parts of speech best where WordNet has them. So a candidate takes the
odds of its *twin*, the same entry in WordNet, and WordNet's other readings of a word count as
no mention: a dictionary with only the noun `bank` leaves the verb alone.
"""

from functools import lru_cache

import numpy as np

from sensetag.lexicon.records import OTHER
from sensetag.models.neural.encoder import Encoded
from sensetag.models.neural.mentions import Chooser, Odds
from sensetag.models.neural.roles import Members
from sensetag.models.neural.table import SenseScores, SenseTable
from sensetag.text.candidates import Candidate
from sensetag.text.windows import Window

# Log odds: for being in the user's dictionary at all, and for a match that WordNet cannot rival.
_LISTED = 1.5
_UNRIVALLED = 6.0

_Twin = tuple[tuple[int, ...], int | None]


class OwnWordsChooser(Chooser):
    """`trained` is the same model's chooser for WordNet."""

    def __init__(self, table: SenseTable, trained: Chooser) -> None:
        super().__init__(table, trained.fit_weight)
        self._trained = trained
        lexicon, wordnet = table.lexicon, trained.table.lexicon
        self._twin = lru_cache(maxsize=1 << 16)(
            lambda entry: wordnet.entry(lexicon.lemma(entry), lexicon.pos(entry))
        )

    def _log_odds(
        self,
        window: Window,
        candidates: list[Candidate],
        members: Members,
        senses: SenseScores,
        encoded: Encoded,
    ) -> Odds:
        owners, words, _, sizes = members
        twins = [(c.words, self._twin(c.entry)) for c in candidates]
        known, best_fits, rivals = self._in_wordnet(window, twins, encoded)
        first_words = words[sizes.cumsum() - sizes]
        log_odds = self.role_odds(candidates, members, best_fits[first_words], encoded)
        twinned = np.array([twin in known for twin in twins])
        log_odds[twinned[owners]] = [odds for twin in twins for odds in known.get(twin, ())]
        # Other parts of speech are the words that WordNet's tagger gives no mention.
        other = np.array([self.table.lexicon.pos(c.entry) == OTHER for c in candidates])[owners]
        log_odds[other] = 0
        none = np.ones(len(rivals))
        none[words[other]] = np.exp(-_UNRIVALLED)
        # A twin is favoured over WordNet's other readings, but not over no mention.
        against = none[words] * np.exp(_LISTED * twinned[owners]) + rivals[words]
        log_odds += _LISTED - np.log(against)

        best = np.full(len(rivals), -np.inf)
        single = sizes[owners] == 1
        np.maximum.at(best, words[single], log_odds[single])
        unknown = single & (best_fits[words] == 0)
        log_odds[unknown] += _UNRIVALLED - best[words[unknown]]
        separated = np.array([candidate.separated for candidate in candidates])
        phrase = (~twinned & ~separated & (sizes > 1))[owners]
        log_odds[phrase] = _UNRIVALLED + best[words[phrase]].clip(_UNRIVALLED)
        return log_odds

    def _in_wordnet(
        self, window: Window, twins: list[_Twin], encoded: Encoded
    ) -> tuple[dict[_Twin, list[float]], Odds, Odds]:
        """The twins' log odds, and for each word its best fit and its other readings' odds."""
        wanted, covered = set(twins), {(word,) for words, _ in twins for word in words}
        found = [
            c for c in self._trained.candidates(window) if c.words in covered or c[:2] in wanted
        ]
        fits, rivals = np.zeros(len(window.words)), np.zeros(len(window.words))
        known: dict[_Twin, list[float]] = {}
        if found:
            choices = self._trained.choices(window, found, encoded)
            log_odds = iter(choices.log_odds.tolist())
            for candidate, fit in zip(found, choices.senses.fits.tolist(), strict=True):
                own, word = [next(log_odds) for _ in candidate.words], candidate.words[0]
                fits[word] = max(fits[word] or fit, fit)
                if (key := (candidate.words, candidate.entry)) in wanted:
                    known[key] = own
                else:
                    rivals[word] += np.exp(own[0])
        return known, fits, rivals
