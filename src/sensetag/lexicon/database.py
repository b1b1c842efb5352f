"""Parsing a wordnet in Princeton's database format, `wndb(5)`.

Files are read by line, never by byte offset, so their line ends do not matter.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from sensetag.errors import SensetagError
from sensetag.lexicon.records import POS_OF_KEY_DIGIT

# In this order, counting WordNet 3.0's synsets from 1 gives their interlingual ids.
_FILE_NAMES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'[;:,]\s*"')

Address = tuple[str, int]
_Row = TypeVar("_Row")


class Pointer(NamedTuple):
    """A relation. The word numbers count from 1, and are 0 if it holds between whole synsets."""

    symbol: str
    target: Address
    source_word: int
    target_word: int


class SynsetLine(NamedTuple):
    """One line of a data file."""

    address: Address
    kind: str
    lexicographer_file: int
    lemmas: list[str]
    pointers: list[Pointer]
    definition: str
    examples: list[str]


@dataclass(frozen=True)
class Database:
    """All of a wordnet's files, parsed."""

    synsets: list[SynsetLine]
    entries: dict[tuple[str, str], list[int]]
    keys: dict[tuple[str, Address], tuple[str, int]]
    exceptions: dict[str, dict[str, list[str]]]
    supersenses: list[str]


def read_database(folder: Path) -> Database:
    """Parse the wordnet in `folder`."""
    synsets: list[SynsetLine] = []
    entries = {}
    exceptions: dict[str, dict[str, list[str]]] = {}
    for pos, name in _FILE_NAMES.items():
        synsets += sorted(_rows(folder / f"data.{name}", _synset), key=lambda line: line.address)
        for lemma, offsets in _rows(folder / f"index.{name}", _entry):
            entries[lemma, pos] = offsets
        exceptions[pos] = {}
        for form, *bases in _rows(folder / f"{name}.exc", str.split):
            exceptions[pos].setdefault(form, []).extend(bases)
    keys = dict(_rows(folder / "index.sense", _key))
    supersenses = list(_rows(folder / "lexnames", lambda line: line.split()[1]))
    return Database(synsets, entries, keys, exceptions, supersenses)


def _rows(path: Path, parse: Callable[[str], _Row]) -> Iterator[_Row]:
    if not path.is_file():
        raise SensetagError(f"{path}: missing; give a folder of WordNet database files")
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if line.strip() and not line.startswith(b" "):
            try:
                yield parse(line.decode())
            except (ValueError, LookupError) as error:
                message = f"{path}, line {number}: not in WordNet's format; restore the file"
                raise SensetagError(message) from error


def _address(kind: str, offset: str) -> Address:
    return ("a" if kind == "s" else kind, int(offset))


def _synset(line: str) -> SynsetLine:
    head, gloss = line.split("|", 1)
    offset, lexicographer_file, kind, size, *fields = head.split()
    lemmas_end = 2 * int(size, 16)
    pointers = []
    for number in range(int(fields[lemmas_end])):
        start = lemmas_end + 1 + 4 * number
        symbol, target, target_kind, words = fields[start : start + 4]
        pointers.append(Pointer(symbol, _address(target_kind, target), *bytes.fromhex(words)))
    definition = _FIRST_EXAMPLE.split(gloss, maxsplit=1)[0]
    return SynsetLine(
        address=_address(kind, offset),
        kind=kind,
        lexicographer_file=int(lexicographer_file),
        lemmas=[_POSITION_MARKER.sub("", lemma) for lemma in fields[:lemmas_end:2]],
        pointers=pointers,
        definition=definition.strip().rstrip(";: "),
        examples=re.findall(r'"([^"]+)"', gloss[len(definition) :]),
    )


def _entry(line: str) -> tuple[str, list[int]]:
    lemma, _, size, *fields = line.split()
    return lemma, [int(offset) for offset in fields[-int(size) :]]


def _key(line: str) -> tuple[tuple[str, Address], tuple[str, int]]:
    key, offset, _, count = line.split()
    lemma, code = key.rsplit("%", 1)
    return (lemma, (POS_OF_KEY_DIGIT[code[0]], int(offset))), (key, int(count))
