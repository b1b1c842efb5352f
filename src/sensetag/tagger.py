"""The public object: text in, mentions out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from pathlib import Path

from sensetag.corpora.records import Target
from sensetag.errors import SensetagError
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.models.interface import Model, Question
from sensetag.models.loading import load_finder, load_model
from sensetag.models.neural.model import Found, NeuralModel, Part
from sensetag.results import Document, Mention
from sensetag.text.words import Span

Progress = Callable[[int], object]


class Tagger:
    """Finds the content words of English text and chooses their senses. Make one with `load`.

    One tagger can serve several threads.
    """

    def __init__(self, finder: NeuralModel, model: Model) -> None:
        self._finder = finder
        self._model = model
        self.lexicon: Lexicon = finder.lexicon
        self.fingerprint = "+".join(dict.fromkeys([model.fingerprint, finder.fingerprint]))

    def __call__(self, text: str, *, top: int = 1, min_confidence: float = 0) -> Document:
        """Tag one text, of any length. The options are those of `pipe`."""
        [document] = self.pipe([text], top=top, min_confidence=min_confidence)
        return document

    def pipe(
        self,
        texts: Iterable[str],
        *,
        top: int = 1,
        min_confidence: float = 0,
        progress: Progress | None = None,
    ) -> Iterator[Document]:
        """Tag many texts, lazily and in order. Each gets the result that it would get alone.

        Each mention has `top - 1` alternatives at most, and one under `min_confidence` is left out.
        `progress` is called often, with the number of words and marks read since the last call.
        """
        streamed = self.stream(texts, top=top, min_confidence=min_confidence, progress=progress)
        return (Document(text, tuple(mentions)) for text, mentions in streamed)

    def stream(
        self,
        texts: Iterable[str],
        *,
        top: int = 1,
        min_confidence: float = 0,
        progress: Progress | None = None,
    ) -> Iterator[tuple[str, Iterator[Mention]]]:
        """As `pipe`, but a text's mentions come one by one; read them before the next text's."""
        if isinstance(texts, str):
            raise SensetagError("pipe takes many texts; for one, call the tagger itself")
        check_options(top, min_confidence)
        parts = self._finder.find(map(_checked, texts), top=top)
        if self._model is not self._finder:
            parts = self._chosen_by_model(parts, top)

        def mentions(part: Part) -> Iterator[Mention]:
            while True:
                if progress:
                    progress(part.words)
                for found in part.found:
                    if found.chance * found.senses[0][1] >= min_confidence:
                        yield self._mention(part.text, found)
                if part.last:
                    return
                part = next(parts)

        def documents() -> Iterator[tuple[str, Iterator[Mention]]]:
            for first in parts:
                yield first.text, (own := mentions(first))
                for _ in own:
                    pass

        return documents()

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
            [part] = self._chosen_by_model([Part(text, found, 0, last=True)], top=None)
            found = part.found
        each = (one._replace(senses=[sense]) for one in found for sense in one.senses)
        return sorted((self._mention(text, one) for one in each), key=lambda m: -m.confidence)

    def _chosen_by_model(self, parts: Iterable[Part], top: int | None) -> Iterator[Part]:
        lexicon = self.lexicon

        def question(part: Part) -> Question:
            targets = [
                Target(f.spans, lexicon.lemma(f.entry), lexicon.pos(f.entry)) for f in part.found
            ]
            return Question(part.text, targets)

        texts, ahead = tee(_whole_texts(parts))
        for part, rankings in zip(texts, self._model.rank(map(question, ahead)), strict=True):
            chosen = []
            for found, ranking in zip(part.found, rankings, strict=True):
                own = {lexicon.key(sense): sense for sense in lexicon.sense_range(found.entry)}
                if senses := [(own[key], chance) for key, chance in ranking if key in own]:
                    chosen.append(found._replace(senses=senses[:top]))
            yield part._replace(found=chosen)

    def _mention(self, text: str, found: Found) -> Mention:
        spans, _, chance, senses = found
        written = " ".join([text[start:end] for start, end in spans])
        others: tuple[Mention, ...] = ()
        if len(senses) > 1:
            others = tuple(self._mention(text, found._replace(senses=[s])) for s in senses[1:])
        meaning = self.lexicon.meaning(senses[0][0])
        lemma, pos, sense, synset, offset, ili, supersense, definition, extra = meaning
        return Mention(
            *(spans, written, lemma, pos, sense, synset, offset, ili, supersense, definition),
            confidence=chance * senses[0][1],
            extra=extra,
            alternatives=others,
        )


def check_options(top: int, min_confidence: float) -> None:
    """Refuse values that `pipe` cannot take."""
    if not isinstance(top, int) or top < 1:
        raise SensetagError(f"top is {top!r}; give a whole number, 1 or more")
    if not isinstance(min_confidence, int | float) or not 0 <= min_confidence <= 1:
        raise SensetagError(f"min_confidence is {min_confidence!r}; give a number from 0 to 1")


def _whole_texts(parts: Iterable[Part]) -> Iterator[Part]:
    found, words = [], 0
    for part in parts:
        found += part.found
        words += part.words
        if part.last:
            yield Part(part.text, found, words, last=True)
            found, words = [], 0


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise SensetagError(f"a text must be a str, not {type(text).__name__}; convert it first")
    return text


def load(
    model: str | Path = "small", *, dictionary: str | Path | None = None, threads: int | None = None
) -> Tagger:
    """The tagger for `small`, `fast`, `base`, `first-sense`, or a folder from `sensetag train`.

    With a `dictionary`, it tags that dictionary's words with its senses. It uses `threads` cores,
    by default all of them up to eight.
    """
    if threads is not None and threads < 1:
        raise SensetagError(f"threads is {threads!r}; give a whole number, 1 or more")
    wordnet = default_wordnet()
    chosen = load_model(model, wordnet, dictionary=dictionary, threads=threads)
    return Tagger(load_finder(chosen, wordnet, threads), chosen)
