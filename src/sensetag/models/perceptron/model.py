"""A linear classifier for each word: the saved form of `perceptron` and `naive-bayes`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sensetag.cache import Arrays
from sensetag.features.lee_ng import TOPIC, features
from sensetag.features.table import pack_strings, unpack_strings
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.first_sense import FirstSense
from sensetag.models.interface import Ranking, Reason
from sensetag.models.perceptron.compounds import lemma_of
from sensetag.models.perceptron.options import PerceptronOptions
from sensetag.models.perceptron.problem import Matrix
from sensetag.models.sparse import Asked, SparseModel

_REASONS = 8


class Word(NamedTuple):
    """A word's labels and components. Its weights are the model's rows from `first` on."""

    components: list[str]
    membership: list[list[float]]
    offsets: list[float]
    first: int


def word_name(lemma: str, pos: str) -> str:
    """What a word's classifier is filed under."""
    return f"{lemma.lower()}.{pos}"


def features_of(asked: Asked, options: PerceptronOptions) -> list[str]:
    """A target's features under these options."""
    parse, place, target = asked
    return features(
        parse, place, target.pos, reach=options.reach, extended=options.extended_features
    )


def feature_values(names: Iterable[str], options: PerceptronOptions) -> Matrix:
    """The value that each feature has when it is present."""
    return np.array([options.topic_weight if n.startswith(TOPIC) else 1 for n in names], np.float32)


class LinearModel(SparseModel):
    """`weights` is (all words' components, features).

    `compounds` is for a lexical sample, whose targets do not come with their compounds marked.
    A word unseen in training takes WordNet's first sense.
    """

    def __init__(
        self,
        wordnet: WordNet,
        words: dict[str, Word],
        names: Sequence[str],
        weights: csr_array,
        compounds: dict[str, bool] | None,
        options: PerceptronOptions,
    ) -> None:
        self._wordnet, self._words, self._names = wordnet, words, names
        self._weights, self._compounds, self.options = weights, compounds, options
        self._numbers = {name: number for number, name in enumerate(names)}
        self._first_sense = FirstSense(wordnet)
        self._block = lru_cache(maxsize=512)(self._dense_block)
        self.kind, self.has_own_labels = options.learner, compounds is not None
        self.unseen = Counter()

    def _dense_block(self, name: str) -> tuple[NDArray[np.int32], Matrix]:
        """The features that a word has weights for, in order, and those weights."""
        word, weights = self._words[name], self._weights
        starts = weights.indptr[word.first : word.first + len(word.components) + 1]
        own = slice(starts[0], starts[-1])
        known, rows = np.unique(weights.indices[own], return_inverse=True)
        block = np.zeros((len(known), len(word.components)), np.float32)
        block[rows, np.repeat(np.arange(block.shape[1]), np.diff(starts))] = weights.data[own]
        return known, block

    def _outputs(self, asked: Asked, name: str) -> tuple[list[str], Matrix]:
        """The target's features that the word knows, and what each gives each component."""
        known, block = self._block(name)
        found = features_of(asked, self.options)
        numbers = np.array([self._numbers.get(feature, -1) for feature in found], np.int32)
        places = np.searchsorted(known, numbers)
        present = np.flatnonzero(np.searchsorted(known, numbers, "right") > places)
        names = [found[number] for number in present.tolist()]
        return names, block[places[present]] * feature_values(names, self.options)[:, None]

    def rank_parsed(self, asked: Sequence[Asked]) -> list[Ranking]:
        """See `SparseModel`. Probabilities are a softmax of the scores, and not calibrated."""
        lemmas = [lemma_of(one, self._wordnet, self._compounds) for one in asked]
        rankings: list[Ranking] = [[] for _ in asked]
        for number in sorted(range(len(asked)), key=lemmas.__getitem__):
            rankings[number] = self._ranking(asked[number], lemmas[number])
        return rankings

    def _ranking(self, asked: Asked, lemma: str) -> Ranking:
        name = word_name(lemma, asked.target.pos)
        if name not in self._words:
            ranking = self._first_sense.ranking(replace(asked.target, lemma=lemma))
            if len(ranking) != 1:
                self.unseen[name] += 1
            return ranking
        word = self._words[name]
        scores = np.array(word.membership) @ self._outputs(asked, name)[1].sum(0) + word.offsets
        temperature = 1 if self.kind == "naive-bayes" else max(self.options.margin / 2, 5)
        odds = np.exp((scores - scores.max()) / temperature)
        order = np.argsort(-scores, kind="stable").tolist()
        return [(word.components[label], float(odds[label] / odds.sum())) for label in order]

    def reasons(self, asked: Asked) -> Iterator[Reason]:
        """How far each component, and each feature within one, puts the best label ahead."""
        lemma = lemma_of(asked, self._wordnet, self._compounds)
        name, ranking = word_name(lemma, asked.target.pos), self._ranking(asked, lemma)
        if name not in self._words or len(ranking) < 2:
            yield Reason("first sense" if len(ranking) > 1 else "only sense", "", 1.0)
            return
        word, (names, outputs) = self._words[name], self._outputs(asked, name)
        best, second = (word.components.index(label) for label, _ in ranking[:2])
        leads = outputs * np.subtract(word.membership[best], word.membership[second])
        if lead := word.offsets[best] - word.offsets[second]:
            yield Reason("frequency", "", lead)
        for component, total in zip(word.components, leads.sum(0).tolist(), strict=True):
            if total:
                yield Reason(component, "all features", total)
        for feature in np.argsort(-leads.sum(1), kind="stable")[:_REASONS].tolist():
            if (lead := float(leads[feature].sum())) > 0:
                yield Reason(word.components[leads[feature].argmax()], names[feature], lead)

    def arrays(self) -> Arrays:
        """See `SparseModel`."""
        header = json.dumps({"words": self._words, "compounds": self._compounds})
        return {
            "header": pack_strings([header]),
            "names": pack_strings(self._names),
            "starts": self._weights.indptr,
            "features": self._weights.indices,
            "weights": self._weights.data,
        }

    @classmethod
    def restored(cls, wordnet: WordNet, arrays: Arrays, saved: dict[str, Any]) -> "LinearModel":
        """See `SparseModel`."""
        header, names = (
            json.loads(unpack_strings(arrays["header"])[0]),
            unpack_strings(arrays["names"]),
        )
        parts = (arrays["weights"], arrays["features"], arrays["starts"])
        weights = csr_array(parts, shape=(len(arrays["starts"]) - 1, len(names)))
        words = {name: Word(*fields) for name, fields in header["words"].items()}
        options = replace(PerceptronOptions(**saved), background=tuple(saved["background"]))
        return cls(wordnet, words, names, weights, header["compounds"], options)
