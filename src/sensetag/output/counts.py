"""How often each sense and supersense occurs in a document."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sensetag.output.columns import aligned, printable
from sensetag.output.tagged import Tagged


class Count(NamedTuple):
    """`per_1000` is of the document's mentions."""

    id: str
    level: str
    label: str
    occurrences: int
    per_1000: float
    definition: str


HEADER = ("id", "level", "label", "count", "per_1000", "definition")


def count_senses(document: Tagged, levels: Sequence[str]) -> list[Count]:
    """The counts at each of `levels`, `supersense` or `sense`, commonest first."""
    senses = Counter((m.sense, m.supersense, m.definition) for m in document.mentions)
    supersenses: Counter[str] = Counter()
    for (_, supersense, _), count in senses.items():
        if supersense:
            supersenses[supersense] += count
    found = {
        "supersense": [(label, count, "") for label, count in supersenses.most_common()],
        "sense": [(own[0], count, own[2]) for own, count in senses.most_common()],
    }
    name, total = "text" if document.id is None else str(document.id), senses.total()
    return [
        Count(name, level, label, count, round(1000 * count / total, 1), definition)
        for level in levels
        for label, count, definition in found[level]
    ]


def count_lines(counts: Sequence[Count]) -> Iterator[str]:
    """One document's counts as a table for a terminal."""
    if counts:
        rows = [[printable(str(cell)) for cell in count[1:]] for count in counts]
        yield f"# {printable(counts[0].id)}\n"
        yield from aligned([HEADER[1:], *rows], right=[2, 3])
        yield "\n"
