"""Tagged text as a concordance in CSV: each mention between its left and right context."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sensetag.output.spreadsheet import csv_lines
from sensetag.output.tagged import Tagged
from sensetag.results import Mention

_COLUMNS = """id left text right lemma pos sense synset offset ili supersense definition confidence
    start end""".split()  # noqa: SIM905
_CONTEXT = 60
_ROWS_AT_ONCE = 1000


def header(extra_columns: Sequence[str], *, alternatives: bool) -> str:
    """The first row. A dictionary's column is renamed if it has the name of one of ours."""
    own = [*_COLUMNS, *["alternatives"] * alternatives]
    return csv_lines([own + [f"extra {name}" if name in own else name for name in extra_columns]])


def rows(document: Tagged, extra_columns: Sequence[str], alternatives: bool) -> Iterator[str]:
    """A row for each mention. `text` runs from its first word to its last."""
    text = document.text

    def row(m: Mention) -> list[object]:
        start, end = m.spans[0][0], m.spans[-1][1]
        left, right = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        # The context's outermost words may be cut, so they are dropped.
        before = left.split()[start > _CONTEXT :]
        after = right.split()[: -1 if end + _CONTEXT < len(text) else None]
        context = (" ".join(words) for words in (before, text[start:end].split(), after))
        sense = (m.lemma, m.pos, m.sense, m.synset, m.offset, m.ili, m.supersense, m.definition)
        cells = [document.id, *context, *sense, round(m.confidence, 4), start, end]
        if alternatives:
            cells.append("; ".join(f"{one.sense} {one.confidence:.4f}" for one in m.alternatives))
        return cells + [(m.extra or {}).get(name) for name in extra_columns]

    found = map(row, document.mentions)
    while block := csv_lines(islice(found, _ROWS_AT_ONCE)):
        yield block
