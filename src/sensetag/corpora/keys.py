"""Key files: one instance a line, its id and then its senses."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from sensetag.corpora.sources import Source
from sensetag.errors import SensetagError

Key = dict[str, tuple[str, ...]]

_SENSEVAL_ID = re.compile(r"[^%]+\.[^%]*\d[^%]*")
_WEIGHTED = re.compile(r"%.*/[\d.]+$")


def read_key(source: Source, *, known: Container[str] | None = None) -> Key:
    """Senses by instance id. An id that is repeated, or not in `known`, is refused."""
    lines = (line.partition("!!")[0].split() for line in source.text().splitlines())
    rows = [(number, fields) for number, fields in enumerate(lines, 1) if fields]
    width = 2 if rows and _has_item(rows[0][1], known) else 1
    key: Key = {}
    for number, fields in rows:
        identifier, senses = " ".join(fields[:width]), fields[width:]
        place = f"{source.place}, line {number}"
        if not senses:
            raise SensetagError(f"{place}: no sense; write an instance id, a space and its sense")
        if identifier in key:
            raise SensetagError(f"{place}: {identifier} is repeated; give each instance one line")
        if known is not None and identifier not in known:
            raise SensetagError(f"{place}: unknown instance {identifier}; use this corpus's ids")
        if any(map(_WEIGHTED.search, senses)):
            raise SensetagError(f"{place}: weighted answers are not read; give the senses alone")
        key[identifier] = tuple(dict.fromkeys(map(_lower_if_sense_key, senses)))
    return key


def _has_item(fields: list[str], known: Container[str] | None) -> bool:
    """Whether a line starts as Senseval's do, with a word or document before the instance."""
    if known is not None and (fields[0] in known or " ".join(fields[:2]) in known):
        return fields[0] not in known
    return len(fields) > 2 and bool(_SENSEVAL_ID.fullmatch(fields[1]))


def read_sense_map(source: Source) -> dict[str, str]:
    """Senseval's `sensemap`: each sense's coarse group, which is the last on its line."""
    rows = [fields for fields in map(str.split, source.text().splitlines()) if fields]
    if not rows or any(len(row) % 2 == 0 or not all(map(str.isdigit, row[1::2])) for row in rows):
        raise SensetagError(f"{source.place}: not a sense map; write `sense size group` a line")
    return {row[0]: row[-1] for row in rows}


def _lower_if_sense_key(sense: str) -> str:
    return sense.lower() if "%" in sense else sense


def key_lines(key: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The lines of a key file."""
    for identifier, senses in key.items():
        yield f"{identifier} {' '.join(sense.replace(' ', '_') for sense in senses)}\n"
