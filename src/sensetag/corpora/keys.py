"""Key files: one instance a line, its id and then its senses."""

from collections.abc import Container, Iterator, Mapping, Sequence

from sensetag.corpora.sources import Source
from sensetag.errors import SensetagError

Key = dict[str, tuple[str, ...]]


def read_key(source: Source, *, known: Container[str] | None = None) -> Key:
    """Senses by instance id. An id that is repeated, or not in `known`, is refused."""
    key: Key = {}
    for number, line in enumerate(source.text().splitlines(), 1):
        if not line.strip():
            continue
        identifier, *senses = line.split()
        place = f"{source.place}, line {number}"
        if not senses:
            raise SensetagError(f"{place}: no sense; write an instance id, a space and its sense")
        if identifier in key:
            raise SensetagError(f"{place}: {identifier} is repeated; give each instance one line")
        if known is not None and identifier not in known:
            raise SensetagError(f"{place}: unknown instance {identifier}; use this corpus's ids")
        key[identifier] = tuple(dict.fromkeys(map(_lower_if_sense_key, senses)))
    return key


def _lower_if_sense_key(sense: str) -> str:
    return sense.lower() if "%" in sense else sense


def key_lines(key: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The lines of a key file."""
    for identifier, senses in key.items():
        yield f"{identifier} {' '.join(senses)}\n"
