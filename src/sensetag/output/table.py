"""Tagged text as a table for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sensetag.output.columns import aligned, printable
from sensetag.output.tagged import Tagged
from sensetag.results import Mention

_ROWS_AT_ONCE = 2000


def table(document: Tagged, extra_columns: Sequence[str] = ()) -> Iterator[str]:
    """A row for each mention, with its alternatives under it."""

    def row(mention: Mention, word: str) -> list[str]:
        extra = [str((mention.extra or {}).get(name, "")) for name in extra_columns]
        cells = [word, mention.lemma, mention.pos, mention.sense, f"{mention.confidence:.2f}"]
        return list(map(printable, [*cells, *extra, mention.definition]))

    if document.id is not None:
        yield f"# {printable(str(document.id))}\n"
    rows = (
        row(one, "" if number else mention.text)
        for mention in document.mentions
        for number, one in enumerate([mention, *mention.alternatives])
    )
    header = ["word", "lemma", "pos", "sense", "conf", *map(printable, extra_columns), "definition"]
    while block := list(islice(rows, _ROWS_AT_ONCE)):
        yield from aligned([header, *block])
    if document.id is not None:
        yield "\n"
