"""The HTTP API's requests and replies, as its OpenAPI document gives them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

_Spans = list[tuple[int, int]]


class TagRequest(BaseModel):
    """A text to tag."""

    model_config = ConfigDict(extra="forbid")
    text: str
    top: int = Field(1, ge=1, le=100, description="Senses a mention, with its alternatives.")
    min_confidence: float = Field(0, ge=0, le=1)


class RankRequest(BaseModel):
    """A word or phrase whose senses are wanted."""

    model_config = ConfigDict(extra="forbid")
    text: str
    span: tuple[int, int]
    units: Literal["code_points", "utf16"] = Field("code_points", description="What `span` counts.")


class Meaning(BaseModel):
    """A sense."""

    lemma: str
    pos: str
    sense: str
    synset: str | None
    offset: str | None
    ili: str | None
    supersense: str | None
    definition: str
    extra: dict[str, Any] | None = None


class Mention(Meaning):
    """A word or phrase in one sense."""

    spans: _Spans = Field(description="In code points, as Python counts.")
    spans_utf16: _Spans = Field(description="In UTF-16 units, as JavaScript counts.")
    text: str
    confidence: float
    alternatives: list["Mention"] = []


class Tagged(BaseModel):
    """A text and its mentions, or for `rank`, one span's senses."""

    text: str
    mentions: list[Mention]


class Senses(BaseModel):
    """Every sense that a word could have."""

    senses: list[Meaning]


class Fault(BaseModel):
    """What was wrong with a request."""

    detail: str
