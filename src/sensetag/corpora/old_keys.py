"""WordNet 1.7 and 1.7.1 sense keys, which Senseval's files use."""

import logging
from collections import defaultdict
from pathlib import Path

from sensetag.errors import SensetagError
from sensetag.files import data_folder
from sensetag.lexicon.records import POS_OF_KEY_DIGIT
from sensetag.lexicon.wordnet import WordNet
from sensetag.reading import read_text

_log = logging.getLogger(__name__)
_MAP_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class OldKeys:
    """Translates by UPC's maps between offsets. Without them, keys stay as they are; most can."""

    def __init__(self, version: str, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._known: set[str] = set()
        self._old: dict[tuple[str, str], str] = {}
        self.unmapped: list[str] = []
        folder, digits = data_folder() / "wordnet-1.7-maps", version.replace(".", "")
        if not folder.is_dir():
            _log.warning("%s: not found, so WordNet 3.0 keys stand in for %s's", folder, version)
            return
        try:
            self._read(folder, digits)
        except (ValueError, LookupError) as error:
            raise SensetagError(f"{folder}: a map is damaged; fetch them again") from error

    def _read(self, folder: Path, digits: str) -> None:
        offsets: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for pos, name in _MAP_FILES.items():
            for old, *rest in map(
                str.split, read_text(folder / f"wn{digits}-30.{name}").splitlines()
            ):
                pairs = zip(rest[::2], rest[1::2], strict=False)
                offsets[pos][old] = max(pairs, key=lambda pair: float(pair[1]))[0]
        lines = read_text(folder / f"sensekey2offset.{digits}.tsv.gz").splitlines()
        for key, offset in map(str.split, lines):
            lemma, _, code = key.rpartition("%")
            pos = POS_OF_KEY_DIGIT[code[0]]
            # Senseval spells an apostrophe as a hyphen.
            spelt = key.replace("'", "-") if digits == "17" else key
            self._known.add(spelt)
            self._old.setdefault((lemma, f"{offsets[pos].get(offset)}-{pos}"), spelt)

    def old(self, label: str) -> str:
        """The old key for a current one. Any other label is returned as it is."""
        index = self._wordnet.sense_index(label)
        if index is None or label in self._known or not self._known:
            return label
        sense = self._wordnet.sense(index)
        if (sense.lemma, sense.synset.offset) not in self._old:
            self.unmapped.append(label)
        return self._old.get((sense.lemma, sense.synset.offset), label)
