"""Labelled texts turned into arrays, one sentence at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensetag.corpora.records import NAME, SENSELESS, Hint, LabelledText
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.pieces import WINDOW, Vocabulary
from sensetag.models.neural.ragged import Indices
from sensetag.models.neural.roles import NO_MENTION, members_of
from sensetag.text.candidates import Candidate, CandidateFinder
from sensetag.text.sentences import split_sentences
from sensetag.text.windows import pack_windows
from sensetag.text.words import Word, words_in


class Passage(NamedTuple):
    """One sentence. Each array has a row for each item, with the columns given beside it.

    A *mention* is a labelled target or a candidate; words and mentions count from 0.
    """

    pieces: Indices  # id, word, shape
    entries: Indices  # a mention's entry
    members: Indices  # mention, word
    gold: Indices  # mention, synset
    options: Indices  # word, mention (-1 for none), role, whether the labels allow it
    defines: int  # the synset that this sentence is the definition of, or -1
    taught: NDArray[np.float16] | None = None  # a teacher's context vector for each word


class _Label(NamedTuple):
    words: tuple[int, ...]
    entry: int
    synsets: list[int]


class PassageMaker:
    """Aligns a corpus's spans with our own words and candidates."""

    def __init__(self, wordnet: WordNet, vocabulary: Vocabulary, *, roles: bool = True) -> None:
        """Without `roles`, the labelled targets are the only mentions."""
        self._roles = roles
        self._wordnet = wordnet
        self._vocabulary = vocabulary
        self._finder = CandidateFinder(wordnet)
        self.skipped: Counter[str] = Counter()

    def passages(
        self, text: LabelledText, *, defines: int = -1, taught: NDArray[np.float16] | None = None
    ) -> Iterator[Passage]:
        """The sentences of `text`, in order; one too long for a window comes in parts.

        With a teacher's vectors for its words, unlabelled words have mentions too.
        """
        sentences = [
            window.words[window.own.start : window.own.stop]
            for sentence in split_sentences(text.text)
            for window in pack_windows([sentence], self._vocabulary.cut, WINDOW - 2)
        ]
        words = [word for sentence in sentences for word in sentence]
        labels: dict[int, _Label] = {}
        for label in self._labels(text, words):
            labels.update(dict.fromkeys(label.words, label))
        hints = {position: hint for hint in text.hints for position in words_in(words, [hint.span])}
        start = 0
        for sentence in sentences:
            here = range(start, start + len(sentence))
            own_labels = {
                p - start: labels[p]._replace(words=tuple(w - start for w in labels[p].words))
                for p in here
                if p in labels and labels[p].words[0] in here and labels[p].words[-1] in here
            }
            own_hints = {p - start: hints[p] for p in here if p in hints}
            rows = None if taught is None else taught[start : here.stop]
            yield self._passage(sentence, own_labels, own_hints, defines, rows, text.marks_mentions)
            start = here.stop

    def _labels(self, text: LabelledText, words: list[Word]) -> Iterator[_Label]:
        wordnet = self._wordnet
        for instance in text.instances:
            entry = wordnet.entry(instance.lemma, instance.pos)
            senses = () if entry is None else wordnet.sense_range(entry)
            gold = [int(wordnet.sense_synset[s]) for s in senses if wordnet.key(s) in instance.gold]
            positions = tuple(sorted(words_in(words, instance.spans)))
            if entry is not None and gold and positions:
                yield _Label(positions, entry, gold)
            else:
                self.skipped["instance without a WordNet sense of its lemma"] += 1

    def _passage(
        self,
        words: list[Word],
        labels: dict[int, _Label],
        hints: dict[int, Hint],
        defines: int,
        taught: NDArray[np.float16] | None,
        marks_mentions: bool,
    ) -> Passage:
        mentions: dict[tuple[tuple[int, ...], int], int] = {}

        def number(mention: Candidate | _Label) -> int:
            return mentions.setdefault((mention.words, mention.entry), len(mentions))

        gold = {(number(label), synset) for label in labels.values() for synset in label.synsets}
        covering = defaultdict(list)
        wanted = self._roles and (defines < 0 or taught is not None)
        if wanted and (candidates := self._finder.find(words)):
            owners, places, roles, _ = members_of(candidates, self._wordnet)
            for owner, word, role in np.stack([owners, places, roles], 1).tolist():
                covering[word].append((candidates[owner], role))
        options = []
        for word, found in covering.items():
            marked = labels if marks_mentions and defines < 0 else {}
            none, allowed = self._allowed(word, [c for c, _ in found], words, marked, hints)
            if taught is not None and not (none or any(allowed)):
                none, allowed = True, [True] * len(found)
            if none or any(allowed):
                options.append((word, -1, NO_MENTION, none))
                options += [
                    (word, number(candidate), role, ok)
                    for (candidate, role), ok in zip(found, allowed, strict=True)
                ]
        cut = self._vocabulary.cut(words)
        pieces = [
            (piece, position, word.shape)
            for position, (word, own) in enumerate(zip(words, cut, strict=True))
            for piece in own
        ]
        return Passage(
            pieces=_table(pieces, 3),
            entries=_table([(entry,) for _, entry in mentions], 1),
            members=_table([(m, w) for (covered, _), m in mentions.items() for w in covered], 2),
            gold=_table(sorted(gold), 2),
            options=_table(options, 4),
            defines=defines,
            taught=taught,
        )

    def _allowed(
        self,
        word: int,
        found: list[Candidate],
        words: list[Word],
        labels: dict[int, _Label],
        hints: dict[int, Hint],
    ) -> tuple[bool, list[bool]]:
        """Whether the labels allow no mention on this word, and each candidate over it."""
        if word in labels:
            label = labels[word]
            exact = [(c.words, c.entry) == (label.words, label.entry) for c in found]
            if not any(exact) or len(label.words) > 1:
                return False, exact
            # Corpora tag few separated verbs, so only a known preposition rules one out.
            unmarked = [c.separated and c.words[1] not in hints for c in found]
            return False, [a or b for a, b in zip(exact, unmarked, strict=True)]
        if word not in hints:
            return False, [False] * len(found)
        span, kind = hints[word]
        if kind == SENSELESS:
            return True, [False] * len(found)
        if kind == NAME:
            whole = tuple(words_in(words, [span]))
            names = self._wordnet.entry_is_name
            return True, [c.words == whole and bool(names[c.entry]) for c in found]
        return False, [self._wordnet.pos(c.entry) == kind or len(c.words) > 1 for c in found]


def _table(rows: Sequence[tuple[int, ...]], columns: int) -> Indices:
    return np.array(rows, np.int32).reshape(-1, columns)
