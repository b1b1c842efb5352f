"""The neural model at tagging time: one encoder pass a window, then dot products."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple, Self

import numpy as np

from sensetag.errors import SensetagError
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import Manifest, reading_model
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.calibration import Calibration
from sensetag.models.neural.definitions import embed_definitions
from sensetag.models.neural.encoder import EARLY_GRAPH_FILE, Encoder
from sensetag.models.neural.mentions import Choices, Chooser
from sensetag.models.neural.own_words import OwnWordsChooser
from sensetag.models.neural.table import SenseTable
from sensetag.models.neural.targets import rank_targets
from sensetag.text.candidates import spans_of
from sensetag.text.windows import Window
from sensetag.text.words import Shape, Span, words_in

# A tapped word has no senses once the model is this sure that it is a function word or a name.
_SURELY_SENSELESS = 0.95


class Found(NamedTuple):
    """A mention: the chance that it is this entry here, and of each sense if it is, best first."""

    spans: tuple[Span, ...]
    entry: int
    chance: float
    senses: list[tuple[int, float]]


class Part(NamedTuple):
    """Some of a text's mentions, from this many words and marks. Each text has a `last` part."""

    text: str
    found: list[Found]
    words: int
    last: bool


class NeuralModel:
    """Ranks given targets, and finds mentions in raw text. `early` takes the early exit."""

    has_own_labels = False

    def __init__(
        self,
        manifest: Manifest,
        wordnet: WordNet,
        *,
        early: bool = False,
        threads: int | None = None,
    ) -> None:
        if early and not (manifest.folder / EARLY_GRAPH_FILE).exists():
            raise SensetagError(f"{manifest.folder}: has no early exit; leave out `:fast`")
        self.manifest, self._early = manifest, early
        self.fingerprint = manifest.fingerprint + ":fast" * early
        self.encoder = Encoder(manifest.folder, early=early, threads=threads)
        with reading_model(manifest.folder):
            own = self.calibration = Calibration.saved(manifest.options, early=early)
        table = SenseTable.read(manifest.folder, wordnet, own.temperature, own.rarity)
        self.chooser = Chooser(table, own.fit_weight)

    @property
    def lexicon(self) -> Lexicon:
        """The inventory that its entries and senses are numbered in."""
        return self.chooser.table.lexicon

    def with_lexicon(self, lexicon: Lexicon, *, embed: bool = True) -> Self:
        """The same model for another inventory. Without `embed`, it only finds the mentions."""

        def whole_encoder() -> Encoder:
            folder, threads = self.manifest.folder, self.encoder.threads
            return Encoder(folder, threads=threads) if self._early else self.encoder

        trained = self.chooser.table
        if embed:
            table = embed_definitions(lexicon, trained, self.manifest, whole_encoder)
        else:
            blank = np.zeros((len(lexicon.sense_synset), trained.vectors.shape[1]), np.int8)
            table = SenseTable(lexicon, blank, np.zeros(len(blank), np.float32))
        model = copy(self)
        model.chooser = OwnWordsChooser(table, self.chooser)
        model.fingerprint = f"{self.fingerprint}+{lexicon.content[:12]}"
        model.calibration = Calibration(table.temperature)
        return model

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`."""
        return rank_targets(self.encoder, self.chooser.table, questions)

    def find(self, texts: Iterable[str], *, top: int = 1) -> Iterator[Part]:
        """Each text's mentions in order, a window at a time, with their `top` senses."""
        for text, window, choices, kept in self.choose(texts):
            found = []
            if window and choices:
                senses, candidates = choices.senses, choices.candidates
                best = senses.best(kept) if top == 1 else [senses.ranked(n)[:top] for n in kept]
                chances = self.calibration.chances(choices)[kept].tolist()
                found = [
                    Found(spans_of(candidates[n], window.words), candidates[n].entry, chance, own)
                    for n, chance, own in zip(kept, chances, best, strict=True)
                ]
            yield Part(text, found, len(window.own) if window else 0, window is None)

    def choose(
        self, texts: Iterable[str]
    ) -> Iterator[tuple[str, Window | None, Choices | None, list[int]]]:
        """Each window's choices with the candidates taken, in order; after each text, no window."""

        def jobs() -> Iterator[tuple[tuple[str, Window | None], Window | None]]:
            for text in texts:
                windows = self.encoder.vocabulary.windows(text)
                yield from (((text, window), window) for window in windows)
                yield (text, None), None

        # The starts of words that the last window's mentions reached into this one.
        taken: set[int] = set()
        for (text, window), encoded in self.encoder.encode_all(jobs()):
            words = window.words if window else []
            found = self.chooser.candidates(window) if window else []
            if taken:
                found = [c for c in found if all(words[w].start not in taken for w in c.words)]
            choices, kept, taken = None, [], set()
            if window and encoded and found:
                choices = self.chooser.choices(window, found, encoded)
                # Candidates are in order of their first word.
                kept = sorted(n for n in choices.chosen() if found[n].words[0] in window.own)
                if (end := window.own.stop) < len(words):
                    taken = {words[w].start for n in kept for w in found[n].words if w >= end}
            yield text, window, choices, kept

    def readings(self, text: str, span: Span, *, any_word: bool = False) -> list[Found]:
        """Every entry that covers `span`, with all its senses. The entries' chances sum to one.

        Unless `any_word` is set, a function word or a name that the lexicon lacks has none.
        """
        windows = (w for w in self.encoder.vocabulary.windows(text) if w.end > span[0])
        for window in windows:
            words = window.words
            inside = [w for w in words_in(words, [span]) if words[w].shape is not Shape.MARK]
            if inside or window.end >= span[1]:
                break
        else:
            return []
        found = self.chooser.candidates(window)
        ends = {*inside[:1], *inside[-1:]}
        wanted = [n for n, candidate in enumerate(found) if ends.issubset(candidate.words)]
        if not inside or not wanted or any(map(str.isalnum, text[words[-1].end : span[1]])):
            return []
        choices = self.chooser.choices(window, found, self.encoder.encode(window))
        if not any_word and choices.no_mention[inside].min() > _SURELY_SENSELESS:
            return []
        chances = (choices.chances[wanted] / choices.chances[wanted].sum()).tolist()
        return [
            Found(spans_of(found[n], words), found[n].entry, chance, choices.senses.ranked(n))
            for n, chance in zip(wanted, chances, strict=True)
        ]
