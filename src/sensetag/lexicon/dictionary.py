"""A user's own dictionary: a table of senses, or a folder with another wordnet."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sensetag import __version__
from sensetag.cache import Arrays, cached
from sensetag.errors import SensetagError
from sensetag.files import digest, sha256
from sensetag.lexicon.compiler import compile_wordnet
from sensetag.lexicon.lexicon import Lexicon, pack_header, pack_spellings, pack_starts, pack_strings
from sensetag.lexicon.morphology import respelt_base_forms
from sensetag.lexicon.records import OTHER, WORD_CLASSES, Meaning
from sensetag.lexicon.spelling import spelling
from sensetag.lexicon.word_classes import word_class
from sensetag.lexicon.wordnet import WordNet
from sensetag.reading import decode, read_bytes
from sensetag.tables import Columns, Row, read_table

POS_COLUMN = ("part of speech", "word class")

_LONGEST_LEMMA = 200
_COLUMNS = Columns(
    required={
        "id": ("sense id",),
        "lemma": ("headword", "word"),
        "pos": POS_COLUMN,
        "definition": ("gloss", "meaning"),
    },
    optional={"examples": ("example",), "forms": ("form", "inflections")},
)
# A stop after a plain word, or a homograph's number: `bank.`, `bank (2)`.
_HEADWORD_END = re.compile(r"(?<=\w\w)(?:[.,;:!]| ?\(\d\)|[\u00b9\u00b2\u00b3\u2074-\u2079])$")
# Learners' dictionaries write `to call sth off`.
_SLOT = re.compile(r"^to (?=\w)|(?: (?:/ )?(?:sb|sth|somebody|someone|something)\b(?! '))+")


class Record(NamedTuple):
    """One sense of a dictionary."""

    id: str
    lemma: str
    pos: str
    definition: str = ""
    examples: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()
    extra: dict[str, Any] | None = None


class Dictionary(Lexicon):
    """Each sense is its own synset. Words inflect as `wordnet`'s do, and by their own `forms`."""

    def __init__(self, arrays: Arrays, wordnet: WordNet) -> None:
        super().__init__(arrays)
        self._wordnet = wordnet

    def _record(self, sense: int) -> Record:
        return Record(*json.loads(self._string("record", sense)))

    def _meaning(self, sense: int) -> Meaning:
        own = self._record(sense)
        pos = word_class(own.pos)[1]
        return Meaning(own.lemma, pos, own.id, definition=own.definition, extra=own.extra)

    def key(self, index: int) -> str:
        """See `Lexicon`."""
        return self.meaning(index).sense

    def gloss(self, sense: int) -> tuple[str, str, tuple[str, ...]]:
        """See `Lexicon`."""
        own = self._record(sense)
        return own.lemma.replace("_", " "), own.definition, tuple(own.examples)

    def lemma(self, entry: int) -> str:
        """See `Lexicon`."""
        return self.meaning(self.sense_range(entry)[0]).lemma

    def base_forms(self, form: str, pos: str) -> list[str]:
        """See `Lexicon`."""
        listed = self._header["exceptions"].get(pos, {}).get(form, [])
        guessed = [
            base for base in respelt_base_forms(form, pos) if self._wordnet.entry(base, pos) is None
        ]
        return list(dict.fromkeys(listed + self._wordnet.base_forms(form, pos) + guessed))


def open_dictionary(path: Path, wordnet: WordNet) -> Lexicon:
    """The dictionary at `path`, compiled once for each content."""
    if not path.exists():
        raise SensetagError(f"{path}: no such dictionary; give a table or a wordnet's folder")
    if path.is_dir():
        content = sha256(read_bytes(file) for file in sorted(path.iterdir()) if file.is_file())
        parts = [__version__, path.name, content]
        return WordNet(cached("wordnets", parts, lambda: compile_wordnet(path, name=path.name)))
    table = read_bytes(path)

    def compiled() -> Arrays:
        rows = read_table(decode(table, str(path)), str(path), _COLUMNS)
        return compile_dictionary(_records(rows), wordnet)

    return Dictionary(cached("dictionaries", [__version__, sha256([table])], compiled), wordnet)


def _records(rows: Iterable[Row]) -> Iterator[Record]:
    places: dict[str, str] = {}
    for row in rows:
        identifier, lemma, pos, definition = map(row.text, _COLUMNS.required)
        if places.setdefault(identifier, row.place) != row.place:
            first = places[identifier].rpartition(", ")[2]
            raise SensetagError(f"{row.place}: the id {identifier} is also in {first}; change one")
        if not spelling(lemma) or len(lemma) > _LONGEST_LEMMA:
            raise SensetagError(f"{row.place}: the lemma is blank or too long; give a word")
        examples, forms = _listed(row, "examples", r"[|\n]"), _listed(row, "forms", r"[|\n;,/]")
        yield Record(identifier, lemma, pos, definition, examples, forms, row.extra or None)


def _listed(row: Row, column: str, separators: str) -> tuple[str, ...]:
    value = row.cells.get(column)
    items = map(str, value) if isinstance(value, list) else re.split(separators, row.text(column))
    return tuple(item.strip() for item in items if item.strip())


def compile_dictionary(records: Iterable[Record], wordnet: WordNet) -> Arrays:
    """The arrays of a `Dictionary`."""
    entries: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
    exceptions: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    columns: dict[str, Any] = {}
    for record in records:
        columns |= record.extra or {}
        form, pos = _entry(record, wordnet)
        entries[form, pos].append(record)
        for inflected in map(spelling, record.forms):
            _add_exceptions(exceptions[pos], inflected, form)
    order = sorted(entries)
    senses = pack_strings("record", (json.dumps(r) for entry in order for r in entries[entry]))
    count = len(senses["record_start"]) - 1
    header = {"name": "the dictionary", "digest": digest([senses["record"].tobytes()])}
    return {
        **senses,
        **pack_header(header | {"exceptions": exceptions, "extra_columns": list(columns)}),
        **pack_spellings(form for form, _ in order),
        "entry_pos": np.array([WORD_CLASSES.index(pos) for _, pos in order], np.uint8),
        "entry_is_name": np.array([entries[e][0].lemma[0].isupper() for e in order], np.uint8),
        "entry_senses": pack_starts(len(entries[entry]) for entry in order),
        "sense_synset": np.arange(count, dtype=np.int32),
        "sense_count": np.zeros(count, np.int32),
    }


def _entry(record: Record, wordnet: WordNet) -> tuple[str, str]:
    form, pos = spelling(_HEADWORD_END.sub("", record.lemma)), word_class(record.pos)[0]
    first, _, rest = form.partition(" ")
    if pos == OTHER and rest and record.pos.casefold().startswith(("idiom", "phr", "expr")):
        pos = OTHER if wordnet.entry(first, "v") is None else "v"
    return (_SLOT.sub("", form) if pos == "v" else form), pos


def _add_exceptions(exceptions: dict[str, list[str]], inflected: str, base: str) -> None:
    """A phrase's words are inflected one at a time, so its forms are noted word by word."""
    words, bases = inflected.split(), base.split()
    pairs = zip(words, bases, strict=True) if len(words) == len(bases) else [(inflected, base)]
    for word, own in pairs:
        exceptions.setdefault(word, []).append(own)
