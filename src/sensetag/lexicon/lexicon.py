"""What every inventory of senses has: entries, found by their spelling, and their senses."""

import json
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensetag.cache import Arrays
from sensetag.files import sha256
from sensetag.lexicon.records import WORD_CLASSES, Meaning
from sensetag.lexicon.spelling import spelling


class Lexicon(ABC):
    """Entries, senses and synsets, each numbered from 0 so that models can index arrays by them.

    An entry is a lemma with a part of speech. Entries are sorted by spelling, and an entry's senses
    are the range `entry_senses[entry] : entry_senses[entry + 1]`.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._header: dict[str, Any] = json.loads(arrays["header"].tobytes())
        self.name: str = self._header["name"]
        self.digest: str = self._header["digest"]
        self.extra_columns: list[str] = self._header.get("extra_columns", [])
        self.entry_pos = arrays["entry_pos"]
        self.entry_is_name = arrays["entry_is_name"]
        self.entry_senses = arrays["entry_senses"]
        self.sense_synset = arrays["sense_synset"]
        self.sense_count = arrays["sense_count"]
        # Single items come from a memoryview several times faster than from an array.
        self._views = {table: array.data for table, array in arrays.items()}
        self.meaning = lru_cache(maxsize=1 << 15)(self._meaning)

    @abstractmethod
    def _meaning(self, sense: int) -> Meaning:
        """What a mention says of this sense."""

    @abstractmethod
    def key(self, index: int) -> str:
        """The id of the sense with this number."""

    @abstractmethod
    def gloss(self, sense: int) -> tuple[str, str, tuple[str, ...]]:
        """A sense's lemma as it is written, its definition and its examples."""

    @abstractmethod
    def base_forms(self, form: str, pos: str) -> list[str]:
        """The spellings that `form` could be an inflection of, whether or not they are entries."""

    @abstractmethod
    def lemma(self, entry: int) -> str:
        """An entry's lemma."""

    def _string(self, table: str, index: int) -> str:
        starts = self._views[f"{table}_start"]
        return str(self._views[table][starts[index] : starts[index + 1] - 1], "utf-8")

    @cached_property
    def content(self) -> str:
        """A fingerprint of everything in it. `digest` covers only what numbers its senses."""
        return sha256(self._views[table] for table in sorted(self._views))

    @cached_property
    def _spellings(self) -> list[str]:
        return str(self._views["spelling"], "utf-8").split("\n")[:-1]

    @cached_property
    def sense_entry(self) -> NDArray[np.int64]:
        """Each sense's entry."""
        return np.repeat(np.arange(len(self.entry_pos)), np.diff(self.entry_senses))

    def entries_spelt(self, form: str) -> range:
        """The entries with exactly this `spelling`."""
        index = bisect_left(self._spellings, form)
        if self._spellings[index : index + 1] != [form]:
            return range(0)
        return range(*self._views["spelling_entries"][index : index + 2])

    def continuations(self, form: str) -> frozenset[str]:
        """The parts that can follow this spelling in a longer entry."""
        first, last = (bisect_left(self._spellings, form + end) for end in " !")
        rests = (longer[len(form) + 1 :] for longer in self._spellings[first:last])
        return frozenset(rest.partition(" ")[0] for rest in rests)

    def pos(self, entry: int) -> str:
        """An entry's letter in `WORD_CLASSES`."""
        return WORD_CLASSES[self._views["entry_pos"][entry]]

    def entry(self, lemma: str, pos: str) -> int | None:
        """The entry for an uninflected lemma, if there is one."""
        found = [entry for entry in self.entries_spelt(spelling(lemma)) if self.pos(entry) == pos]
        exact = lemma.lower().replace(" ", "_")
        return min(found, key=lambda entry: self.lemma(entry) != exact, default=None)

    def sense_range(self, entry: int) -> range:
        """The numbers of an entry's senses."""
        return range(*self._views["entry_senses"][entry : entry + 2])


def pack_header(header: dict[str, Any]) -> Arrays:
    """A lexicon's `name`, `digest` and other settings, as an array."""
    return {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}


def pack_starts(sizes: Iterable[int]) -> NDArray[np.int32]:
    """Where each of some groups starts when they are laid end to end, and where the last ends."""
    return np.fromiter(accumulate(sizes, initial=0), np.int32)


def pack_strings(table: str, strings: Iterable[str]) -> Arrays:
    """Strings with no line end in them, for `Lexicon._string`."""
    lines = [f"{string}\n".encode() for string in strings]
    return {
        table: np.frombuffer(b"".join(lines), np.uint8),
        f"{table}_start": pack_starts(map(len, lines)),
    }


def pack_spellings(spellings: Iterable[str]) -> Arrays:
    """The index of the entries that have these spellings, which are in order."""
    counts = Counter(spellings)
    return pack_strings("spelling", counts) | {"spelling_entries": pack_starts(counts.values())}
