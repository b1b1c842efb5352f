"""From documents to the text that is written for them, in one process."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sensetag.batch.inputs import Input
from sensetag.output.formats import format_named
from sensetag.output.tagged import Tagged
from sensetag.tagger import Progress, load


@dataclass(frozen=True)
class Settings:
    """All that decides what is written for a document."""

    model: str = "small"
    dictionary: Path | None = None
    form: str = "jsonl"
    top: int = 1
    min_confidence: float = 0


class Renderer:
    """A tagger and a format."""

    def __init__(self, settings: Settings, threads: int | None = None) -> None:
        self.settings = settings
        self.tagger = load(settings.model, dictionary=settings.dictionary, threads=threads)
        columns = self.tagger.lexicon.extra_columns
        self.format = format_named(
            settings.form, extra_columns=columns, alternatives=settings.top > 1
        )

    def tagged(self, inputs: Iterable[Input], progress: Progress) -> Iterator[Tagged]:
        """Each input with its mentions."""
        read: deque[Input] = deque()

        def texts() -> Iterator[str]:
            for one in inputs:
                read.append(one)
                yield one.text

        top, least = self.settings.top, self.settings.min_confidence
        for text, found in self.tagger.stream(
            texts(), top=top, min_confidence=least, progress=progress
        ):
            one = read.popleft()
            yield Tagged(one.id, text, found, one.lines)

    def rendered(self, inputs: Iterable[Input], progress: Progress) -> Iterator[Iterable[str]]:
        """Each input's output, in parts."""
        return map(self.format.document, self.tagged(inputs, progress))
