"""Senses and synsets."""

from dataclasses import dataclass
from typing import Any, NamedTuple

PARTS_OF_SPEECH = "nvar"
OTHER = "x"
"""Any part of speech that WordNet lacks."""
WORD_CLASSES = PARTS_OF_SPEECH + OTHER
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
POS_OF_UNIVERSAL_TAG = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

# The digit after `%` in a sense key; 5 is a satellite adjective.
POS_OF_KEY_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


@dataclass(frozen=True, slots=True)
class Synset:
    """One meaning, shared by its lemmas."""

    index: int
    name: str
    pos: str
    offset: str
    ili: str | None
    supersense: str
    lemmas: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sense:
    """One lemma in one synset. `number` counts from 1, and `count` is its tagged frequency."""

    key: str
    lemma: str
    number: int
    count: int
    synset: Synset


class Meaning(NamedTuple):
    """The fields of a mention that its sense decides."""

    lemma: str
    pos: str
    sense: str
    synset: str | None = None
    offset: str | None = None
    ili: str | None = None
    supersense: str | None = None
    definition: str = ""
    extra: dict[str, Any] | None = None
