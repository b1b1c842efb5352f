"""A compiled wordnet, memory-mapped."""

import json
from bisect import bisect_left, bisect_right
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensetag.errors import SensetagError
from sensetag.files import PACKAGE_DATA
from sensetag.lexicon.morphology import base_forms
from sensetag.lexicon.records import PARTS_OF_SPEECH, POS_OF_KEY_DIGIT, Sense, Synset
from sensetag.lexicon.spelling import spelling

RELATIONS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "%p": "part_meronym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic_domain",
    "-c": "in_topic_domain",
    ";r": "region_domain",
    "-r": "in_region_domain",
    ";u": "usage_domain",
    "-u": "in_usage_domain",
    "*": "entailment",
    ">": "cause",
    "^": "also_see",
    "$": "verb_group",
    "&": "similar_to",
    "<": "participle",
    "\\": "pertainym",
}


class WordNet:
    """Entries, senses and synsets, each numbered from 0 so that models can index arrays by them.

    An entry is a lemma with a part of speech. Its senses are the range
    `entry_senses[entry] : entry_senses[entry + 1]`, most frequent first.
    """

    def __init__(self, folder: Path) -> None:
        try:
            self._header = json.loads((folder / "lexicon.json").read_bytes())
            self._arrays: dict[str, NDArray[Any]] = {
                path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")
            }
        except (OSError, ValueError, EOFError) as error:
            message = f"{folder}: missing or damaged lexicon; install or compile it again"
            raise SensetagError(message) from error
        self.name: str = self._header["name"]
        self.digest: str = self._header["digest"]
        self.supersenses: list[str] = self._header["supersenses"]
        self.entry_pos = self._arrays["entry_pos"]
        self.entry_is_name = self._arrays["entry_is_name"]
        self.entry_senses = self._arrays["entry_senses"]
        self.sense_synset = self._arrays["sense_synset"]
        self.sense_count = self._arrays["sense_count"]
        self.synset_supersense = self._arrays["synset_supersense"]
        self.synset_count = len(self.synset_supersense)
        # Single items come from a memoryview several times faster than from an array.
        self._views = {table: array.data for table, array in self._arrays.items()}
        self.sense = lru_cache(maxsize=1 << 15)(self._sense)

    def _string(self, table: str, index: int) -> str:
        starts = self._views[f"{table}_start"]
        return str(self._views[table][starts[index] : starts[index + 1] - 1], "utf-8")

    @cached_property
    def _spellings(self) -> list[str]:
        return str(self._views["spelling"], "utf-8").split("\n")[:-1]

    @cached_property
    def sense_entry(self) -> NDArray[np.int64]:
        """Each sense's entry."""
        return np.repeat(np.arange(len(self.entry_pos)), np.diff(self.entry_senses))

    @cached_property
    def sense_pos(self) -> NDArray[np.uint8]:
        """Each sense's place in `PARTS_OF_SPEECH`."""
        return self.entry_pos[self.sense_entry]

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

    def base_forms(self, form: str, pos: str) -> list[str]:
        """The spellings that `form` could be an inflection of, whether or not they are entries."""
        return base_forms(form, pos, self._header["exceptions"][pos])

    def pos(self, entry: int) -> str:
        """An entry's part of speech: `n`, `v`, `a` or `r`."""
        return PARTS_OF_SPEECH[self._views["entry_pos"][entry]]

    def lemma(self, entry: int) -> str:
        """An entry's lemma as in its sense keys: lower case, with underscores."""
        return self.key(self._views["entry_senses"][entry]).rpartition("%")[0]

    def entry(self, lemma: str, pos: str) -> int | None:
        """The entry for an uninflected lemma, if there is one."""
        found = [entry for entry in self.entries_spelt(spelling(lemma)) if self.pos(entry) == pos]
        exact = lemma.lower().replace(" ", "_")
        return min(found, key=lambda entry: self.lemma(entry) != exact, default=None)

    def sense_range(self, entry: int) -> range:
        """The numbers of an entry's senses."""
        return range(*self._views["entry_senses"][entry : entry + 2])

    def key(self, index: int) -> str:
        """The key of the sense with this number."""
        return self._string("key", index)

    def sense_index(self, key: str) -> int | None:
        """The number of the sense with this key, if there is one."""
        lemma, _, code = key.rpartition("%")
        entry = self.entry(lemma, POS_OF_KEY_DIGIT.get(code[:1], ""))
        senses = () if entry is None else self.sense_range(entry)
        return next((index for index in senses if self.key(index) == key), None)

    def _sense(self, index: int) -> Sense:
        starts = self._views["entry_senses"]
        key = self.key(index)
        return Sense(
            key=key,
            lemma=key.rpartition("%")[0],
            number=index - starts[bisect_right(starts, index) - 1] + 1,
            count=self._views["sense_count"][index],
            synset=self.synset(self._views["sense_synset"][index]),
        )

    def synset(self, index: int) -> Synset:
        """The synset with this number."""
        name, offset, lemmas, definition, *examples = self._string("synset", index).split("\t")
        return Synset(
            index=index,
            name=name,
            pos=offset[-1],
            offset=offset,
            ili=f"i{index + 1}" if self._header["ili"] else None,
            supersense=self.supersenses[self._views["synset_supersense"][index]],
            lemmas=tuple(lemmas.split()),
            definition=definition,
            examples=tuple(examples),
        )

    def members(self, synset: Synset) -> list[Sense]:
        """A synset's senses, in the order of its lemmas."""
        entries = dict.fromkeys(self.entry(lemma, synset.pos) for lemma in synset.lemmas)
        return [
            self.sense(index)
            for entry in entries
            if entry is not None
            for index in self.sense_range(entry)
            if self._views["sense_synset"][index] == synset.index
        ]

    def related(self, synset: int, *relations: str, lemma: str | None = None) -> list[int]:
        """The synsets reached by these `RELATIONS`.

        Some, such as antonymy, hold between words. Give `lemma` to follow that word's alone.
        """
        symbols, kinds = self._header["pointer_symbols"], self._views["pointer_kind"]
        lemmas = self.synset(synset).lemmas if lemma else ()
        targets = []
        for pointer in range(*self._views["pointer_start"][synset : synset + 2]):
            if RELATIONS.get(symbols[kinds[pointer, 0]]) in relations:
                word = kinds[pointer, 1]
                if not lemma or not word or lemmas[word - 1].lower() == lemma.lower():
                    targets.append(self._views["pointer_target"][pointer])
        return list(dict.fromkeys(targets))


@cache
def default_wordnet() -> WordNet:
    """WordNet 3.0, as compiled into the package."""
    return WordNet(PACKAGE_DATA / "wordnet-3.0")
