"""The neural model at tagging time: one encoder pass a window, then dot products."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import Manifest, reading_model
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.encoder import Encoded, Encoder
from sensetag.models.neural.mentions import Choices, window_candidates
from sensetag.models.neural.table import SenseTable
from sensetag.text.candidates import CandidateFinder, spans_of
from sensetag.text.windows import Window
from sensetag.text.words import Shape, Span, words_in

# A tapped word has no senses once the model is this sure that it is a function word or a name.
_SURELY_SENSELESS = 0.95


class Found(NamedTuple):
    """A mention: the chance that it is this entry here, and of this sense if it is."""

    spans: tuple[Span, ...]
    chance: float
    sense: int
    sense_chance: float


class NeuralModel:
    """Ranks given targets, and finds mentions in raw text."""

    has_own_labels = False

    def __init__(self, manifest: Manifest, wordnet: WordNet) -> None:
        self.fingerprint = manifest.fingerprint
        self._wordnet = wordnet
        self._encoder = Encoder(manifest.folder)
        with reading_model(manifest.folder):
            self._table = SenseTable(
                manifest.folder, wordnet, float(manifest.options["temperature"])
            )
        self._finder = CandidateFinder(wordnet)

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`."""
        for text, targets in questions:
            windows = list(self._encoder.windows(text))
            ends = [window.end for window in windows]
            asked = defaultdict(list)
            for number, target in enumerate(targets):
                entry = self._wordnet.entry(target.lemma, target.pos)
                place = bisect_right(ends, target.spans[0][0])
                words = words_in(windows[place].words, target.spans) if place < len(ends) else []
                if entry is not None and words:
                    asked[place].append((number, words, entry))
            rankings: list[Ranking] = [[] for _ in targets]
            for group, encoded in self._encoder.encode_all((asked[p], windows[p]) for p in asked):
                assert encoded
                numbers, covered, entries = zip(*group, strict=True)
                scores = self._table.score(encoded.contexts, covered, entries)
                for mention, number in enumerate(numbers):
                    ranked = scores.ranked(mention)
                    rankings[number] = [(self._wordnet.key(sense), p) for sense, p in ranked]
            yield rankings

    def find(
        self, texts: Iterable[str], progress: Callable[[int], object] | None = None
    ) -> Iterator[tuple[str, list[Found]]]:
        """Each text with its mentions in order, each in its best sense."""

        def jobs() -> Iterator[tuple[Window | str, Window | None]]:
            for text in texts:
                yield from ((window, window) for window in self._encoder.windows(text))
                yield text, None

        found: list[Found] = []
        taken: set[int] = set()
        for label, encoded in self._encoder.encode_all(jobs()):
            if isinstance(label, str):
                yield label, found
                found, taken = [], set()
            elif encoded:
                mentions, taken = self._mentions(label, encoded, taken)
                found += mentions
                if progress:
                    progress(len(label.own))

    def _mentions(
        self, window: Window, encoded: Encoded, taken: set[int]
    ) -> tuple[list[Found], set[int]]:
        """`taken` has the starts of words that the last window's mentions reached into this one."""
        words = window.words
        candidates = window_candidates(window, self._finder)
        if taken:
            candidates = [c for c in candidates if all(words[w][0] not in taken for w in c.words)]
        if not candidates:
            return [], set()
        choices = Choices(candidates, encoded, self._table, self._wordnet)
        senses, probabilities = choices.senses.best()
        chances = choices.chances.tolist()
        kept = [n for n in choices.chosen() if candidates[n].words[0] in window.own]
        mentions = [
            Found(spans_of(candidates[n], words), chances[n], senses[n], probabilities[n])
            for n in kept
        ]
        beyond = {words[w].start for n in kept for w in candidates[n].words if w >= window.own.stop}
        return sorted(mentions), beyond

    def readings(self, text: str, span: Span) -> list[Found]:
        """Every sense of every entry that covers `span`. The entries' chances sum to one."""
        windows = (window for window in self._encoder.windows(text) if window.end > span[0])
        for window in windows:
            words = window.words
            inside = [w for w in words_in(words, [span]) if words[w].shape is not Shape.MARK]
            if inside or window.end >= span[1]:
                break
        else:
            return []
        candidates = window_candidates(window, self._finder)
        ends = {*inside[:1], *inside[-1:]}
        wanted = [n for n, candidate in enumerate(candidates) if ends.issubset(candidate.words)]
        if not inside or not wanted or any(map(str.isalnum, text[words[-1].end : span[1]])):
            return []
        choices = Choices(candidates, self._encoder.encode(window), self._table, self._wordnet)
        if choices.no_mention[inside].min() > _SURELY_SENSELESS:
            return []
        total = choices.chances[wanted].sum()
        return [
            Found(spans_of(candidates[n], words), float(choices.chances[n] / total), *ranked)
            for n in wanted
            for ranked in choices.senses.ranked(n)
        ]
