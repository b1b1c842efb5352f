"""The baseline that takes WordNet's first sense."""

from collections.abc import Iterable, Iterator

from sensetag.corpora.records import Target
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.interface import Question, Ranking


class FirstSense:
    """Ranks senses in WordNet's order."""

    has_own_labels = False

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.fingerprint = wordnet.digest

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`."""
        for question in questions:
            yield [self.ranking(target) for target in question.targets]

    def ranking(self, target: Target) -> Ranking:
        """Probabilities are WordNet's tag counts plus one, put in falling order."""
        entry = self._wordnet.entry(target.lemma, target.pos)
        indices = () if entry is None else self._wordnet.sense_range(entry)
        senses = [self._wordnet.sense(index) for index in indices]
        counts = sorted((sense.count + 1 for sense in senses), reverse=True)
        total = sum(counts)
        return [(sense.key, count / total) for sense, count in zip(senses, counts, strict=True)]
