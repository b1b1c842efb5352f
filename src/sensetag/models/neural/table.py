"""The sense table: one quantised vector for each synset."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import reading_model
from sensetag.models.neural.ragged import Indices, expand, softmax

VECTORS_FILE = "senses.npy"
SCALES_FILE = "sense_scales.npy"


class SenseScores(NamedTuple):
    """The senses of several mentions, end to end; those of mention `m` start at `begins[m]`."""

    senses: Indices
    probabilities: NDArray[np.float32]
    begins: Indices
    fits: NDArray[np.float32]

    def ranked(self, mention: int) -> list[tuple[int, float]]:
        """One mention's senses and probabilities, best first."""
        end = self.begins[mention + 1] if mention + 1 < len(self.begins) else None
        own = slice(self.begins[mention], end)
        pairs = zip(self.senses[own].tolist(), self.probabilities[own].tolist(), strict=True)
        return sorted(pairs, key=lambda pair: -pair[1])

    def best(self) -> tuple[list[int], list[float]]:
        """Every mention's best sense, and its probability."""
        top = np.maximum.reduceat(self.probabilities, self.begins)
        sizes = np.diff(self.begins, append=len(self.senses))
        places = np.flatnonzero(self.probabilities == np.repeat(top, sizes))
        return self.senses[places[np.searchsorted(places, self.begins)]].tolist(), top.tolist()


class SenseTable:
    """Scores senses against context vectors."""

    def __init__(self, folder: Path, wordnet: WordNet, temperature: float = 1) -> None:
        self._wordnet, self._temperature = wordnet, temperature
        with reading_model(folder / VECTORS_FILE):
            self.vectors: NDArray[np.int8] = np.asarray(np.load(folder / VECTORS_FILE, "r"))
        with reading_model(folder / SCALES_FILE):
            self.scales: NDArray[np.float32] = np.load(folder / SCALES_FILE)

    def score(
        self, contexts: NDArray[np.float32], words: Sequence[Sequence[int]], entries: Sequence[int]
    ) -> SenseScores:
        """Score each entry's senses against the mean context of its `words`."""
        means = contexts[[own[0] for own in words]]
        for mention, own in enumerate(words):
            if len(own) > 1:
                means[mention] = contexts[list(own)].mean(0)
        senses, owners, begins = expand(self._wordnet.entry_senses, np.array(entries))
        synsets = self._wordnet.sense_synset[senses]
        vectors = self.vectors[synsets].astype(np.float32)
        scores = np.einsum("ij,ij->i", means[owners], vectors) * self.scales[synsets]
        probabilities = softmax(scores / self._temperature, owners, begins)[0]
        return SenseScores(senses, probabilities, begins, softmax(scores, owners, begins)[1])
