"""Compiling a wordnet into flat arrays that can be memory-mapped.

An *entry* is a lemma with a part of speech. Entries are sorted by spelling, and senses by entry
and then sense number, so each owns a range of the next table.
"""

import json
import shutil
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensetag.errors import SensetagError
from sensetag.files import digest, staged
from sensetag.lexicon.database import Database, read_database
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.spelling import spelling

Arrays = dict[str, NDArray[Any]]


def compile_wordnet(source: Path, destination: Path, *, name: str, ili: bool = False) -> None:
    """Compile the database in `source`. Set `ili` only for WordNet 3.0, whose order gives them."""
    database = read_database(source)
    symbols = sorted({pointer.symbol for line in database.synsets for pointer in line.pointers})
    try:
        arrays = _synset_arrays(database, symbols) | _entry_arrays(database)
    except (KeyError, ValueError) as error:
        message = f"{source}: its files disagree about {error}; use one release's files"
        raise SensetagError(message) from error
    header = {
        "name": name,
        "digest": digest(arrays[table].tobytes() for table in ("key", "sense_synset")),
        "ili": ili,
        "supersenses": database.supersenses,
        "pointer_symbols": symbols,
        "exceptions": {
            pos: {spelling(form): list(map(spelling, bases)) for form, bases in forms.items()}
            for pos, forms in database.exceptions.items()
        },
    }
    destination.parent.mkdir(parents=True, exist_ok=True)
    with staged(destination) as folder:
        folder.mkdir()
        for table, array in arrays.items():
            np.save(folder / f"{table}.npy", array)
        (folder / "lexicon.json").write_text(json.dumps(header), encoding="utf-8")
        if (source / "LICENSE").exists():
            shutil.copyfile(source / "LICENSE", folder / "LICENSE")


def _starts(sizes: Iterable[int]) -> NDArray[np.int32]:
    return np.fromiter(accumulate(sizes, initial=0), np.int32)


def _strings(table: str, strings: Iterable[str]) -> Arrays:
    lines = [f"{string}\n".encode() for string in strings]
    return {
        table: np.frombuffer(b"".join(lines), np.uint8),
        f"{table}_start": _starts(map(len, lines)),
    }


def _synset_arrays(database: Database, symbols: list[str]) -> Arrays:
    lines = database.synsets
    index = {line.address: number for number, line in enumerate(lines)}
    pointers = [pointer for line in lines for pointer in line.pointers]
    records = []
    for line in lines:
        pos, offset = line.address
        head = line.lemmas[0].lower()
        name = f"{head}.{line.kind}.{database.entries[head, pos].index(offset) + 1:02d}"
        fields = [name, f"{offset:08d}-{pos}", " ".join(line.lemmas), line.definition]
        records.append("\t".join(text.replace("\t", " ") for text in fields + line.examples))
    return _strings("synset", records) | {
        "synset_supersense": np.array([line.lexicographer_file for line in lines], np.uint8),
        "pointer_start": _starts(len(line.pointers) for line in lines),
        "pointer_target": np.array([index[pointer.target] for pointer in pointers], np.int32),
        "pointer_kind": np.array(
            [(symbols.index(p.symbol), p.source_word, p.target_word) for p in pointers], np.uint8
        ),
    }


def _entry_arrays(database: Database) -> Arrays:
    index = {line.address: number for number, line in enumerate(database.synsets)}
    entries = sorted((spelling(lemma), pos, lemma) for lemma, pos in database.entries)
    senses = [
        [(lemma, (pos, offset)) for offset in database.entries[lemma, pos]]
        for _, pos, lemma in entries
    ]
    flat = [sense for group in senses for sense in group]
    spellings = Counter(form for form, _, _ in entries)
    always_capitalised = [
        not any(lemma in database.synsets[index[address]].lemmas for lemma, address in group)
        for group in senses
    ]
    return {
        **_strings("spelling", spellings),
        "spelling_entries": _starts(spellings.values()),
        "entry_pos": np.array([PARTS_OF_SPEECH.index(pos) for _, pos, _ in entries], np.uint8),
        "entry_is_name": np.array(always_capitalised, np.uint8),
        "entry_senses": _starts(map(len, senses)),
        **_strings("key", (database.keys[sense][0] for sense in flat)),
        "sense_count": np.array([database.keys[sense][1] for sense in flat], np.int32),
        "sense_synset": np.array([index[address] for _, address in flat], np.int32),
    }
