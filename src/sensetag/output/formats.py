"""The formats of `tag`. Each document is written on its own, so any process can write it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sensetag.output import concordance, page
from sensetag.output.conllu import conllu
from sensetag.output.json_lines import json_line
from sensetag.output.table import table
from sensetag.output.tagged import Tagged


class Format(NamedTuple):
    """A file is `head`, each document, and `foot`."""

    document: Callable[[Tagged], Iterator[str]]
    head: str = ""
    foot: str = ""


def format_named(name: str, *, extra_columns: Sequence[str], alternatives: bool) -> Format:
    """`table`, `jsonl`, `csv`, `conllu` or `html`."""
    if name == "csv":
        rows = partial(concordance.rows, extra_columns=extra_columns, alternatives=alternatives)
        return Format(rows, concordance.header(extra_columns, alternatives=alternatives))
    if name == "html":
        return Format(page.article, page.head(), page.FOOT)
    writers = {"jsonl": json_line, "conllu": conllu}
    return Format(writers.get(name, partial(table, extra_columns=extra_columns)))
