"""The public object: text in, mentions out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, tee
from pathlib import Path

from sensetag.corpora.records import Target
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet, default_wordnet
from sensetag.models.interface import Model, Question, Ranking
from sensetag.models.loading import load_model
from sensetag.models.neural.model import Found, NeuralModel
from sensetag.text.words import Span


@dataclass(frozen=True, slots=True)
class Mention:
    """A word or phrase in one sense. `spans` count code points of the original text."""

    spans: tuple[Span, ...]
    text: str
    lemma: str
    pos: str
    sense: str
    synset: str
    offset: str
    ili: str | None
    supersense: str
    definition: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Document:
    """A text, and its mentions in order of their first word."""

    text: str
    mentions: tuple[Mention, ...]


class Tagger:
    """Finds the content words of English text and chooses their senses. Make one with `load`.

    One tagger can serve several threads.
    """

    def __init__(self, finder: NeuralModel, model: Model, wordnet: WordNet) -> None:
        self._finder = finder
        self._model = model
        self._wordnet = wordnet
        self.fingerprint = "+".join(dict.fromkeys([model.fingerprint, finder.fingerprint]))

    def __call__(self, text: str) -> Document:
        """Tag one text, of any length."""
        [document] = self.pipe([text])
        return document

    def pipe(
        self, texts: Iterable[str], *, progress: Callable[[int], object] | None = None
    ) -> Iterator[Document]:
        """Tag many texts, lazily and in order. Each gets the result that it would get alone.

        `progress` is called often, with the number of words and marks read since the last call.
        """
        if isinstance(texts, str):
            raise SensetagError("pipe takes many texts; for one, call the tagger itself")
        results = self._finder.find(map(_checked, texts), progress)
        if self._model is not self._finder:
            results = self._chosen_by_model(results)
        return (
            Document(text, tuple(self._mention(text, one) for one in found))
            for text, found in results
        )

    def rank(self, text: str, span: Span) -> list[Mention]:
        """Every sense of the word or phrase at `span`, best first; confidences sum to one.

        Longer entries that cover the span are included. A function word or a name that WordNet
        lacks gives an empty list.
        """
        start, end = span
        if not 0 <= start <= end <= len(_checked(text)):
            limits = f"give a start and then an end, from 0 to {len(text)}"
            raise SensetagError(f"span ({start}, {end}) is not inside the text; {limits}")
        found = self._finder.readings(text, (start, end))
        if self._model is not self._finder:
            entries = {self._target(one): one for one in found}
            [rankings] = self._model.rank([Question(text, list(entries))])
            pairs = zip(entries.values(), rankings, strict=True)
            found = [new for one, ranking in pairs for new in self._in_senses(one, ranking)]
        return sorted((self._mention(text, one) for one in found), key=lambda m: -m.confidence)

    def _chosen_by_model(
        self, results: Iterator[tuple[str, list[Found]]]
    ) -> Iterator[tuple[str, list[Found]]]:
        results, ahead = tee(results)
        questions = (Question(text, [self._target(one) for one in found]) for text, found in ahead)
        for (text, found), rankings in zip(results, self._model.rank(questions), strict=True):
            pairs = zip(found, rankings, strict=True)
            yield (
                text,
                [new for one, ranking in pairs for new in islice(self._in_senses(one, ranking), 1)],
            )

    def _target(self, found: Found) -> Target:
        sense = self._wordnet.sense(found.sense)
        return Target(found.spans, sense.lemma, sense.synset.pos)

    def _in_senses(self, found: Found, ranking: Ranking) -> Iterator[Found]:
        for key, probability in ranking:
            if (sense := self._wordnet.sense_index(key)) is not None:
                yield found._replace(sense=sense, sense_chance=probability)

    def _mention(self, text: str, found: Found) -> Mention:
        sense = self._wordnet.sense(found.sense)
        synset = sense.synset
        return Mention(
            spans=found.spans,
            text=" ".join([text[start:end] for start, end in found.spans]),
            lemma=sense.lemma,
            pos=synset.pos,
            sense=sense.key,
            synset=synset.name,
            offset=synset.offset,
            ili=synset.ili,
            supersense=synset.supersense,
            definition=synset.definition,
            confidence=found.chance * found.sense_chance,
        )


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise SensetagError(f"a text must be a str, not {type(text).__name__}; convert it first")
    return text


def load(model: str | Path = "small") -> Tagger:
    """The tagger for a shipped model, `first-sense`, or a folder from `sensetag train`."""
    wordnet = default_wordnet()
    chosen = load_model(model, wordnet)
    if chosen.has_own_labels:
        remedy = "use it with predict, evaluate or explain, or train on WordNet 3.0 keys"
        raise SensetagError(f"{model}: its labels are its corpus's own; {remedy}")
    finder = chosen if isinstance(chosen, NeuralModel) else load_model("small", wordnet)
    assert isinstance(finder, NeuralModel)
    return Tagger(finder, chosen, wordnet)
