"""Tagged documents as a table or as JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields

from sensetag.output.columns import aligned, printable
from sensetag.tagger import Document, Mention

Tagged = Iterable[tuple[object, Document]]
"""Documents with their ids. An id of `None` stands for the only text there is."""

_FIELDS = [field.name for field in fields(Mention)]
_MENTIONS_AT_ONCE = 1000


def table(documents: Tagged) -> Iterator[str]:
    """A row for each mention, under each document's id."""
    gap = ""
    for identifier, document in documents:
        if identifier is not None:
            yield f"{gap}# {printable(str(identifier))}\n"
            gap = "\n"
        rows = [
            (printable(m.text), m.lemma, m.pos, m.sense, f"{m.confidence:.2f}", m.definition)
            for m in document.mentions
        ]
        if rows:
            yield from aligned([("word", "lemma", "pos", "sense", "conf", "definition"), *rows])


def json_lines(documents: Tagged) -> Iterator[str]:
    """A line for each document, in parts, so that a book's line is never held whole."""
    for identifier, document in documents:
        head = _to_json({"id": identifier, "text": document.text})
        yield f'{head[:-1]}, "mentions": ['
        for start in range(0, len(document.mentions), _MENTIONS_AT_ONCE):
            records = map(_record, document.mentions[start : start + _MENTIONS_AT_ONCE])
            yield (", " if start else "") + _to_json(list(records))[1:-1]
        yield "]}\n"


def _to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    # Many readers also end a line at these, which JSON need not escape.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    return text


def _record(mention: Mention) -> dict[str, object]:
    return {name: getattr(mention, name) for name in _FIELDS}


WRITERS: dict[str, Callable[[Tagged], Iterator[str]]] = {"table": table, "jsonl": json_lines}
