"""What a tagger gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sensetag.text.words import Span


@dataclass(frozen=True, slots=True)
class Mention:
    """A word or phrase in one sense. `spans` count code points of the original text.

    A user's dictionary has no `synset`, `offset`, `ili` or `supersense`, and may have `extra`
    columns. `alternatives` are the runners-up, if any were asked for.
    """

    spans: tuple[Span, ...]
    text: str
    lemma: str
    pos: str
    sense: str
    synset: str | None
    offset: str | None
    ili: str | None
    supersense: str | None
    definition: str
    confidence: float
    extra: Mapping[str, Any] | None = field(default=None, hash=False)
    alternatives: tuple["Mention", ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text, and its mentions in order of their first word."""

    text: str
    mentions: tuple[Mention, ...]

    def _repr_html_(self) -> str:
        from sensetag.output.page import notebook_frame

        return notebook_frame(self)
