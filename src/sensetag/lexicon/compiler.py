"""Compiling a wordnet into the flat arrays of a `Lexicon`."""

import shutil
from pathlib import Path

import numpy as np

from sensetag.cache import Arrays
from sensetag.errors import SensetagError
from sensetag.files import digest, staged
from sensetag.lexicon.database import Database, read_database
from sensetag.lexicon.lexicon import pack_header, pack_spellings, pack_starts, pack_strings
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.spelling import spelling


def compile_wordnet(source: Path, *, name: str, ili: bool = False) -> Arrays:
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
    return arrays | pack_header(header)


def build_default_wordnet(source: Path, destination: Path) -> None:
    """Write WordNet 3.0 with its licence, as files that can be memory-mapped."""
    with staged(destination) as folder:
        folder.mkdir()
        for table, array in compile_wordnet(source, name="wordnet-3.0", ili=True).items():
            np.save(folder / f"{table}.npy", array)
        shutil.copyfile(source / "LICENSE", folder / "LICENSE")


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
    return pack_strings("synset", records) | {
        "synset_supersense": np.array([line.lexicographer_file for line in lines], np.uint8),
        "pointer_start": pack_starts(len(line.pointers) for line in lines),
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
    always_capitalised = [
        not any(lemma in database.synsets[index[address]].lemmas for lemma, address in group)
        for group in senses
    ]
    return {
        **pack_spellings(form for form, _, _ in entries),
        "entry_pos": np.array([PARTS_OF_SPEECH.index(pos) for _, pos, _ in entries], np.uint8),
        "entry_is_name": np.array(always_capitalised, np.uint8),
        "entry_senses": pack_starts(map(len, senses)),
        **pack_strings("key", (database.keys[sense][0] for sense in flat)),
        "sense_count": np.array([database.keys[sense][1] for sense in flat], np.int32),
        "sense_synset": np.array([index[address] for _, address in flat], np.int32),
    }
