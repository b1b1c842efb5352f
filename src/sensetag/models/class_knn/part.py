"""What the words of one part of speech share: examples, classes and exemplar weights."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sensetag.classes.maps import ClassMap
from sensetag.features.examples import Examples
from sensetag.lexicon.similarity import JiangConrath, information_content
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.class_knn.memory import Memory
from sensetag.models.class_knn.options import PartOptions

Query = Mapping[str, NDArray[np.int32]]
"""A target's features of each kind, as columns of the examples' tables."""


class Part:
    """`examples` is kept sorted by class. `usage` has a vector for each of their senses."""

    def __init__(
        self,
        wordnet: WordNet,
        examples: Examples,
        classes: ClassMap,
        usage: NDArray[np.float32],
        options: PartOptions,
    ) -> None:
        self.wordnet, self.classes, self.usage, self.options = wordnet, classes, usage, options
        self.examples = examples.take(np.argsort(classes[examples.senses], kind="stable"))
        self._labels = classes[self.examples.senses]
        self._senses, self._sense_of = np.unique(self.examples.senses, return_inverse=True)

    def members(self, sense: int) -> slice:
        """The examples in a sense's class."""
        label = self.classes[sense]
        return slice(
            *np.searchsorted(self._labels, np.array([label, label + 1], np.int32)).tolist()
        )

    @cached_property
    def offsets(self) -> dict[str, NDArray[np.int64]]:
        """For each kind of window, each feature's offset from the target."""
        return {
            kind: np.array([int(name.partition("=")[0]) for name in table.names], np.int64)
            for kind, table in self.examples.tables.items()
            if kind != "relations"
        }

    @cached_property
    def memories(self) -> dict[str, Memory]:
        """The examples, by kind of feature."""
        window = self.options.window
        slots = {
            kind: np.where(abs(offsets) <= window, offsets + window - (offsets > 0), -1)
            for kind, offsets in self.offsets.items()
        }
        return {
            kind: Memory(table, self._labels, self.examples.documents, slots.get(kind))
            for kind, table in self.examples.tables.items()
        }

    @cached_property
    def _jiang_conrath(self) -> JiangConrath:
        synsets = self.wordnet.sense_synset[self._senses].tolist()
        return JiangConrath(self.wordnet, information_content(self.wordnet), synsets)

    def exemplar_weights(self, sense: int) -> NDArray[np.float64]:
        """How like `sense` each of `members(sense)` is (section 4.3)."""
        others, cap = self._sense_of[self.members(sense)], self.options.similarity_cap
        if self.options.similarity == "jiang-conrath" and len(others):
            return self._jiang_conrath.to(int(self.wordnet.sense_synset[sense]), cap=cap)[others]
        if self.options.similarity == "usage" and sense in self._senses:
            products = self.usage @ self.usage[np.searchsorted(self._senses, sense)]
            return np.asarray(np.clip(products[others], 0, cap), np.float64)
        return np.ones(len(others))

    def query(self, features: Mapping[str, list[str]]) -> Query:
        """The features that the examples know."""
        return {kind: table.columns(features[kind]) for kind, table in self.examples.tables.items()}

    def describe(self, example: int) -> str:
        """An example's sense between its neighbouring words."""
        table = self.examples.tables["context"]
        columns = sorted(table.row(example).tolist(), key=self.offsets["context"].item)
        words = [table.names[column].partition("=")[2] for column in columns]
        words.insert(len(words) // 2, f"[{self.wordnet.key(self.examples.senses[example])}]")
        return " ".join(filter(None, words))
