"""A compiled wordnet, memory-mapped."""

from bisect import bisect_right
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from sensetag.cache import Arrays
from sensetag.errors import SensetagError
from sensetag.files import PACKAGE_DATA
from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.morphology import base_forms
from sensetag.lexicon.records import POS_OF_KEY_DIGIT, Meaning, Sense, Synset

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


class WordNet(Lexicon):
    """A lexicon with synsets and relations. An entry's senses are in order of frequency."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.supersenses: list[str] = self._header["supersenses"]
        self.synset_supersense = arrays["synset_supersense"]
        self.synset_count = len(self.synset_supersense)
        self.sense = lru_cache(maxsize=1 << 15)(self._sense)

    def _meaning(self, sense: int) -> Meaning:
        key, s = self.key(sense), self.synset(self._views["sense_synset"][sense])
        lemma = key.rpartition("%")[0]
        return Meaning(lemma, s.pos, key, s.name, s.offset, s.ili, s.supersense, s.definition)

    def gloss(self, sense: int) -> tuple[str, str, tuple[str, ...]]:
        """See `Lexicon`."""
        own = self.sense(sense)
        written = next((w for w in own.synset.lemmas if w.lower() == own.lemma), own.lemma)
        return written.replace("_", " "), own.synset.definition, own.synset.examples

    @cached_property
    def sense_pos(self) -> NDArray[np.uint8]:
        """Each sense's place in `PARTS_OF_SPEECH`."""
        return self.entry_pos[self.sense_entry]

    def base_forms(self, form: str, pos: str) -> list[str]:
        """See `Lexicon`."""
        return base_forms(form, pos, self._header["exceptions"].get(pos, {}))

    def lemma(self, entry: int) -> str:
        """An entry's lemma as in its sense keys: lower case, with underscores."""
        return self.key(self._views["entry_senses"][entry]).rpartition("%")[0]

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
    folder = PACKAGE_DATA / "wordnet-3.0"
    try:
        return WordNet({p.stem: np.asarray(np.load(p, "r")) for p in folder.glob("*.npy")})
    except (OSError, ValueError, EOFError, KeyError) as error:
        raise SensetagError(f"{folder}: missing or damaged; install sensetag again") from error
