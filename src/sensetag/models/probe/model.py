"""A linear classifier for each word, on what a frozen neural model makes of its uses."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sensetag.lexicon.dictionary import Dictionary, Record, compile_dictionary
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.compounds import word_of
from sensetag.models.folders import Manifest, reading_model
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.model import NeuralModel
from sensetag.models.probe.uses import Use, UseReader

WORDS_FILE = "words.json"
WEIGHTS_FILE = "word_weights.npy"

_PRIOR_WEIGHT = 0.5
_LEAST_PRIOR = 0.02


class Word(NamedTuple):
    """A lemma's labels, whose weights are the rows from `first` on, and its parts of speech."""

    lemma: str
    pos: str
    labels: list[str]
    first: int
    seen_as: list[str]


def prior_scores(use: Use, lemma: str, labels: list[str]) -> NDArray[np.float64]:
    """What the frozen model thinks of each label that is a WordNet sense."""
    known = dict(use.rankings.get(lemma, ()))
    return _PRIOR_WEIGHT * np.log([known.get(label, 0) + _LEAST_PRIOR for label in labels])


class Probe:
    """`compounds` is for a lexical sample whose labels include compounds' sense keys."""

    def __init__(
        self,
        reader: UseReader,
        words: list[Word],
        weights: NDArray[np.float32],
        compounds: dict[str, bool] | None,
        *,
        has_own_labels: bool,
    ) -> None:
        self.reader, self.words, self.weights, self.compounds = reader, words, weights, compounds
        self.has_own_labels = has_own_labels
        self.fingerprint = reader.model.fingerprint
        self._words = {(word.lemma, word.pos): word for word in words}
        if has_own_labels:
            # A table without parts of speech has them guessed, and guesses can differ.
            for word in words:
                for pos in [*word.seen_as, ""]:
                    self._words.setdefault((word.lemma, pos), word)

    @classmethod
    def load(cls, manifest: Manifest, wordnet: WordNet, threads: int | None = None) -> Self:
        """Read a model folder."""
        reader = UseReader(NeuralModel(manifest, wordnet, threads=threads), wordnet)
        with reading_model(manifest.folder / WORDS_FILE):
            saved = json.loads((manifest.folder / WORDS_FILE).read_bytes())
            words = [Word(*fields) for fields in saved["words"]]
        with reading_model(manifest.folder / WEIGHTS_FILE):
            weights = np.load(manifest.folder / WEIGHTS_FILE, "r")
        return cls(reader, words, weights, saved["compounds"], has_own_labels=saved["own_labels"])

    def finder(self) -> NeuralModel:
        """What finds its mentions: with labels of its own, only those of its own words."""
        model, wordnet = self.reader.model, self.reader.wordnet
        if not self.has_own_labels:
            return model
        records = (
            Record(label, word.lemma, pos)
            for word in self.words
            for pos in word.seen_as
            for label in word.labels
            if self._words[word.lemma, pos] is word
        )
        labels = Dictionary(compile_dictionary(records, wordnet), wordnet)
        return model.with_lexicon(labels, embed=False)

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`. With WordNet's senses, an unseen word is ranked as before."""
        for uses in self.reader.read(questions):
            yield [self._ranking(use) if use else [] for use in uses]

    def _ranking(self, use: Use) -> Ranking:
        lemma = lemma_of(use, self.compounds)
        word = self._words.get((lemma, use.target.pos)) or self._words.get((lemma, ""))
        if word is None:
            in_wordnet = self.compounds is not None or not self.has_own_labels
            return use.rankings.get(lemma, []) if in_wordnet else []
        weights = self.weights[word.first : word.first + len(word.labels)]
        scores = weights @ use.features + prior_scores(use, lemma, word.labels)
        odds = np.exp(scores - scores.max())
        ranking = zip(word.labels, (odds / odds.sum()).tolist(), strict=True)
        return sorted(ranking, key=lambda pair: -pair[1])


def lemma_of(use: Use, compounds: dict[str, bool] | None) -> str:
    """The lemma whose classifier a use goes to."""
    lemma = use.target.lemma.lower()
    return lemma if compounds is None else word_of(lemma, use.compounds, compounds)
