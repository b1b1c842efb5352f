"""What the frozen model makes of one use of a word."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensetag.corpora.records import Target
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.encoder import Encoded
from sensetag.models.neural.model import NeuralModel
from sensetag.models.neural.targets import Placed, answer_targets
from sensetag.text.windows import Window

# The weights of the target's context, the words before and after it, and the window's mean.
# Each is first given unit length. Chosen by cross-validation on training data.
_PARTS = np.array([1.0, 0.35, 0.35, 0.6], np.float32)
_CONSTANT = 0.5


class Use(NamedTuple):
    """`rankings` are WordNet's senses of the target's lemma, and of each of `compounds`."""

    target: Target
    features: NDArray[np.float32]
    rankings: dict[str, Ranking]
    compounds: list[str]
    likeliest_pos: str


class UseReader:
    """Reads targets with a frozen model."""

    def __init__(self, model: NeuralModel, wordnet: WordNet) -> None:
        self.model, self.wordnet = model, wordnet

    def read(self, questions: Iterable[Question]) -> Iterator[list[Use | None]]:
        """For each question, a use for each target that is on a word."""
        return answer_targets(self.model.encoder, questions, self._uses)

    def _uses(
        self, window: Window, encoded: Encoded, placed: list[Placed]
    ) -> Iterator[tuple[int, Use]]:
        wordnet, chooser = self.wordnet, self.model.chooser
        wanted = {one.words[0] for one in placed}
        found = [c for c in chooser.candidates(window) if not wanted.isdisjoint(c.words)]
        choices = chooser.choices(window, found, encoded) if found else None
        padded = np.pad(encoded.contexts, ((1, 1), (0, 0)))
        topic = encoded.contexts.mean(0)
        for number, target, words in placed:
            context = encoded.contexts[words].mean(0)
            parts = np.stack([context, padded[words[0]], padded[words[-1] + 2], topic])
            parts *= _PARTS[:, None] / np.linalg.norm(parts, axis=1, keepdims=True).clip(1e-6)
            lemma, rankings, compounds, chances = target.lemma.lower(), {}, [], {}
            if (entry := wordnet.entry(lemma, target.pos)) is not None:
                rankings[lemma] = self._keyed(chooser.table.score(context[None], [entry]).ranked(0))
            for n, candidate in sorted(enumerate(found), key=lambda pair: -len(pair[1].words)):
                if choices and words[0] in candidate.words:
                    own, pos = wordnet.lemma(candidate.entry), wordnet.pos(candidate.entry)
                    if own == lemma:
                        chances[pos] = choices.chances[n]
                    elif pos == target.pos and _is_compound(candidate.words, words, pos):
                        compounds.append(own := own.replace("-", "_"))
                        rankings[own] = self._keyed(choices.senses.ranked(n))
            likeliest = max(chances, key=chances.__getitem__, default=target.pos)
            features = np.append(parts, np.float32(_CONSTANT))
            yield number, Use(target, features, rankings, compounds, likeliest)

    def _keyed(self, ranked: list[tuple[int, float]]) -> Ranking:
        return [(self.wordnet.key(sense), chance) for sense, chance in ranked]


def _is_compound(covered: tuple[int, ...], target: list[int], pos: str) -> bool:
    """Senseval marks a phrasal verb's particles in the text; unmarked, it is the plain verb."""
    return len(covered) > 1 and (pos != "v" or set(covered) == set(target))
