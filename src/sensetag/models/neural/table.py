"""The sense table: one quantised vector for each synset."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sensetag.lexicon.lexicon import Lexicon
from sensetag.models.folders import reading_model
from sensetag.models.neural.ragged import Indices, expand, softmax

VECTORS_FILE = "senses.npy"
SCALES_FILE = "sense_scales.npy"

Floats = NDArray[np.float32]


def quantise(rows: Floats, levels: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers up to `levels` either side of zero, and one scale for each row."""
    scales = np.maximum(np.abs(rows).max(1), np.float32(1e-12)) / levels
    return np.round(rows / scales[:, None]).astype(np.int8), scales


def mean_contexts(contexts: Floats, words: Sequence[Sequence[int]]) -> Floats:
    """For each mention, the mean context of its `words`."""
    means = contexts[[own[0] for own in words]]
    for mention, own in enumerate(words):
        if len(own) > 1:
            means[mention] = contexts[list(own)].mean(0)
    return means


class SenseScores(NamedTuple):
    """The senses of several mentions, end to end; those of mention `m` start at `begins[m]`."""

    senses: Indices
    probabilities: Floats
    begins: Indices
    fits: Floats

    def ranked(self, mention: int) -> list[tuple[int, float]]:
        """One mention's senses and probabilities, best first."""
        end = self.begins[mention + 1] if mention + 1 < len(self.begins) else None
        own = slice(self.begins[mention], end)
        pairs = zip(self.senses[own].tolist(), self.probabilities[own].tolist(), strict=True)
        return sorted(pairs, key=lambda pair: -pair[1])

    def best(self, mentions: Sequence[int]) -> list[list[tuple[int, float]]]:
        """As `ranked` for each of these mentions, but only the first sense."""
        top = np.maximum.reduceat(self.probabilities, self.begins)
        sizes = np.diff(self.begins, append=len(self.senses))
        places = np.flatnonzero(self.probabilities == top.repeat(sizes))
        senses = self.senses[places[places.searchsorted(self.begins[mentions])]]
        return [[pair] for pair in zip(senses.tolist(), top[mentions].tolist(), strict=True)]


class SenseTable(NamedTuple):
    """Scores a lexicon's senses against context vectors.

    Training favours the senses that it saw most; `rarity` takes back that share of their log count.
    """

    lexicon: Lexicon
    vectors: NDArray[np.int8]
    scales: Floats
    temperature: float = 1
    rarity: float = 0

    @classmethod
    def read(
        cls, folder: Path, lexicon: Lexicon, temperature: float = 1, rarity: float = 0
    ) -> Self:
        """A model folder's table, memory-mapped."""
        with reading_model(folder / VECTORS_FILE):
            vectors = np.asarray(np.load(folder / VECTORS_FILE, "r"))
        with reading_model(folder / SCALES_FILE):
            return cls(lexicon, vectors, np.load(folder / SCALES_FILE), temperature, rarity)

    def dense(self, synsets: Indices | slice = slice(None)) -> Floats:
        """These synsets' vectors, dequantised."""
        return np.multiply(self.vectors[synsets], self.scales[synsets, None], dtype=np.float32)

    def score(self, contexts: Floats, entries: Sequence[int] | Indices) -> SenseScores:
        """Score each entry's senses against its row of `contexts`."""
        senses, owners, begins = expand(self.lexicon.entry_senses, np.asarray(entries))
        synsets = self.lexicon.sense_synset[senses]
        vectors = self.vectors[synsets].astype(np.float32)
        scores = np.vecdot(contexts[owners], vectors) * self.scales[synsets]
        counts = np.log1p(self.lexicon.sense_count[senses], dtype=np.float32)
        probabilities = softmax((scores - self.rarity * counts) / self.temperature, owners, begins)
        return SenseScores(senses, probabilities[0], begins, softmax(scores, owners, begins)[1])
