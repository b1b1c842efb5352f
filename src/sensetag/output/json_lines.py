"""Tagged text as JSON."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sensetag.output.tagged import Tagged
from sensetag.results import Mention

_MENTIONS_AT_ONCE = 1000
_CHARACTERS_AT_ONCE = 1 << 20
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def json_line(document: Tagged) -> Iterator[str]:
    """A document's line, in parts."""
    yield f'{{"id": {_to_json(document.id)}, "text": "'
    for start in range(0, len(document.text), _CHARACTERS_AT_ONCE):
        yield _to_json(document.text[start : start + _CHARACTERS_AT_ONCE])[1:-1]
    yield '", "mentions": ['
    records, gap = map(record, document.mentions), ""
    while block := list(islice(records, _MENTIONS_AT_ONCE)):
        yield gap + _to_json(block)[1:-1]
        gap = ", "
    yield "]}\n"


def record(mention: Mention) -> dict[str, Any]:
    """A mention's fields. `extra` and `alternatives` are left out if it has none."""
    fields: dict[str, Any] = {
        "spans": mention.spans,
        "text": mention.text,
        "lemma": mention.lemma,
        "pos": mention.pos,
        "sense": mention.sense,
        "synset": mention.synset,
        "offset": mention.offset,
        "ili": mention.ili,
        "supersense": mention.supersense,
        "definition": mention.definition,
        "confidence": mention.confidence,
    }
    if mention.extra:
        fields["extra"] = mention.extra
    if mention.alternatives:
        fields["alternatives"] = list(map(record, mention.alternatives))
    return fields


def _to_json(value: object) -> str:
    text = _encode(value)
    # Many readers also end a line at these, which JSON need not escape.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    return text
