"""The `class-knn` model: its memories, their files, and a classifier for each word on demand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensetag.cache import Arrays
from sensetag.corpora.records import Target
from sensetag.features.examples import Examples
from sensetag.features.kohomban_lee import KINDS, features
from sensetag.features.table import FeatureTable
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.class_knn.committee import Committee
from sensetag.models.class_knn.density import Densities
from sensetag.models.class_knn.options import KnnOptions
from sensetag.models.class_knn.part import Part
from sensetag.models.first_sense import FirstSense
from sensetag.models.interface import Ranking, Reason
from sensetag.models.sparse import Asked, SparseModel


@dataclass(frozen=True)
class Trained:
    """One part of speech, and its voters' error rates on validation instances."""

    part: Part
    error_rates: NDArray[np.float64]


class ClassKnn(SparseModel):
    """A word whose classes have no examples takes the first sense."""

    kind = "class-knn"

    def __init__(
        self,
        wordnet: WordNet,
        trained: Mapping[str, Trained],
        counts: NDArray[np.int32],
        options: KnnOptions,
    ) -> None:
        self._wordnet, self._counts = wordnet, counts
        self.trained, self.options = trained, options
        self._first_sense = FirstSense(wordnet)
        self._expert = lru_cache(maxsize=32)(self._make_expert)

    def _make_expert(self, entry: int) -> Committee | Densities:
        trained = self.trained[self._wordnet.pos(entry)]
        if self.options.method == "density":
            return Densities(trained.part, entry, self._counts)
        return Committee(trained.part, entry, self.options, trained.error_rates)

    def _entry(self, target: Target) -> int | None:
        """The target's entry, if there is a choice to make and examples to make it with."""
        entry = self._wordnet.entry(target.lemma, target.pos)
        if entry is None or target.pos not in self.trained:
            return None
        return entry if len(self._wordnet.sense_range(entry)) > 1 else None

    def rank_parsed(self, asked: Sequence[Asked]) -> list[Ranking]:
        """See `SparseModel`. Each word's classifier is built once for all its targets."""
        rankings = [self._first_sense.ranking(target) for _, _, target in asked]
        by_entry = defaultdict(list)
        for number, (_, _, target) in enumerate(asked):
            if (entry := self._entry(target)) is not None:
                by_entry[entry].append(number)
        for entry, numbers in by_entry.items():
            expert = self._expert(entry)
            keys = [self._wordnet.key(sense) for sense in expert.choices]
            for number in numbers:
                parse, place, target = asked[number]
                shares = expert.shares(self.trained[target.pos].part.query(features(parse, place)))
                found = dict(zip(keys, shares.tolist(), strict=True))
                ranking = [(key, found.get(key, 0.0)) for key, _ in rankings[number]]
                rankings[number] = sorted(ranking, key=lambda pair: -pair[1])
        return rankings

    def reasons(self, asked: Asked) -> Iterator[Reason]:
        """See `SparseModel`."""
        parse, place, target = asked
        if (entry := self._entry(target)) is None:
            yield Reason("first sense", "", 1.0)
            return
        expert = self._expert(entry)
        query = self.trained[target.pos].part.query(features(parse, place))
        yield from expert.reasons(query, int(expert.shares(query).argmax()))

    def arrays(self) -> Arrays:
        """See `SparseModel`."""
        arrays: Arrays = {"counts": self._counts}
        for pos, trained in self.trained.items():
            part = trained.part
            arrays |= {
                f"{pos}.senses": part.examples.senses,
                f"{pos}.documents": part.examples.documents,
                f"{pos}.classes": part.classes,
                f"{pos}.usage": part.usage.astype(np.float16),
                f"{pos}.error_rates": trained.error_rates,
            }
            for kind, table in part.examples.tables.items():
                arrays |= table.arrays(f"{pos}.{kind}.")
        return arrays

    @classmethod
    def restored(cls, wordnet: WordNet, arrays: Arrays, saved: dict[str, Any]) -> "ClassKnn":
        """See `SparseModel`."""
        options = KnnOptions.restored(saved)
        trained = {}
        for pos, settings in options.parts.items():
            tables = {kind: FeatureTable.restored(arrays, f"{pos}.{kind}.") for kind in KINDS}
            examples = Examples(arrays[f"{pos}.senses"], arrays[f"{pos}.documents"], tables)
            usage = arrays[f"{pos}.usage"].astype(np.float32)
            part = Part(wordnet, examples, arrays[f"{pos}.classes"], usage, settings)
            trained[pos] = Trained(part, arrays[f"{pos}.error_rates"])
        return cls(wordnet, trained, arrays["counts"], options)
