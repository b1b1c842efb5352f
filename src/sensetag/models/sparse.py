"""What the models on parsed features share: parsing in batches, and one file of arrays."""

import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sensetag.cache import Arrays
from sensetag.corpora.records import Corpus, Target
from sensetag.features.parse import Parse, Place
from sensetag.features.parser import parse_texts
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import Manifest, reading_model, saving_model
from sensetag.models.interface import Question, Ranking, Reason

_log = logging.getLogger(__name__)
_FILE = "arrays.npz"
_WORDS_AT_ONCE = 30_000


class Asked(NamedTuple):
    """A target in its parsed text."""

    parse: Parse
    place: Place
    target: Target


class SparseModel(ABC):
    """A `Model` that reads spaCy's parse."""

    kind: str
    options: Any
    fingerprint = "unsaved"
    has_own_labels = False
    unseen: Counter[str]
    """Words asked about that have no classifier, and so took the first sense."""

    @abstractmethod
    def rank_parsed(self, asked: Sequence[Asked]) -> list[Ranking]:
        """A ranking for each target."""

    @abstractmethod
    def reasons(self, asked: Asked) -> Iterator[Reason]:
        """What weighed most for the sense that is ranked first."""

    @abstractmethod
    def arrays(self) -> Arrays:
        """All that must be saved besides the options."""

    @classmethod
    @abstractmethod
    def restored(cls, wordnet: WordNet, arrays: Arrays, saved: dict[str, Any]) -> Self:
        """The model with these arrays and saved options."""

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`."""
        questions, ahead = tee(questions)
        parses = parse_texts(question.text for question in ahead)
        return self.rank_with(parses, (question.targets for question in questions))

    def rank_with(
        self, parses: Iterable[Parse], targets: Iterable[Sequence[Target]]
    ) -> Iterator[list[Ranking]]:
        """As `rank`, for texts that are parsed already."""
        self.unseen = Counter()
        waiting: list[list[Asked | None]] = []
        words = 0
        for parse, own in zip(parses, targets, strict=True):
            waiting.append([Asked(parse, p, t) if (p := parse.place(t)) else None for t in own])
            words += len(parse.words) + 1
            if words > _WORDS_AT_ONCE:
                yield from self._answer(waiting)
                waiting, words = [], 0
        yield from self._answer(waiting)
        if self.unseen:
            message = "%d targets of words unseen in training took the first sense, such as %s"
            _log.info(message, self.unseen.total(), self.unseen.most_common(1)[0][0])

    def _answer(self, texts: list[list[Asked | None]]) -> Iterator[list[Ranking]]:
        rankings = iter(self.rank_parsed([asked for text in texts for asked in text if asked]))
        for text in texts:
            yield [next(rankings) if asked else [] for asked in text]

    def save(
        self, folder: Path, wordnet: WordNet, corpora: Sequence[Corpus], *, overwrite: bool = False
    ) -> None:
        """Write the model folder."""
        with saving_model(
            folder,
            kind=self.kind,
            wordnet=wordnet,
            corpora=corpora,
            options=asdict(self.options),
            overwrite=overwrite,
        ) as draft:
            np.savez_compressed(draft / _FILE, allow_pickle=False, **self.arrays())

    @classmethod
    def load(cls, manifest: Manifest, wordnet: WordNet) -> Self:
        """Read a model folder."""
        path = manifest.folder / _FILE
        with reading_model(path), np.load(path, allow_pickle=False) as file:
            model = cls.restored(wordnet, dict(file), manifest.options)
        model.fingerprint = manifest.fingerprint
        return model
