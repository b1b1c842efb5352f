"""Tables as people save them: CSV with any usual separator, TSV, or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from sensetag.errors import SensetagError

JSON_LINES = (".jsonl", ".ndjson")
DEEPEST_JSON = 100

_SEPARATORS = "\t;,|"
_TITLE_ROWS = 50


class Row(NamedTuple):
    """`cells` has the known columns under their own names, and `extra` the rest as written."""

    place: str
    cells: dict[str, Any]
    extra: dict[str, Any]

    def text(self, column: str) -> str:
        """A cell as text without surrounding space, or empty."""
        value = self.cells.get(column)
        return "" if value is None else str(value).strip()


class Columns(NamedTuple):
    """Each column's name, with other names that people give it."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]

    def find(self, header: Sequence[str]) -> dict[int, str]:
        """The known columns, by their position in `header`."""
        names = [re.sub(r"[\W_]+", " ", cell).strip().casefold() for cell in header]
        found = {}
        for column, others in {**self.required, **self.optional}.items():
            if name := next((name for name in (column, *others) if name in names), None):
                found[names.index(name)] = column
        return found


def json_object(line: str, place: str) -> dict[str, Any]:
    """One line of JSON Lines."""
    remedy = 'write one object a line, as {"name": "value"}'
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too deep or too long a number")
        raise SensetagError(f"{place}: malformed JSON ({cause}); {remedy}") from error
    if not isinstance(record, dict):
        raise SensetagError(f"{place}: not a JSON object; {remedy}")
    level: list[Any] = [record]
    for _ in range(DEEPEST_JSON):
        groups = (v.values() if isinstance(v, dict) else v for v in level)
        if not (level := [v for group in groups for v in group if isinstance(v, dict | list)]):
            return record
    raise SensetagError(f"{place}: JSON nested over {DEEPEST_JSON} deep; flatten it")


def read_table(text: str, place: str, columns: Columns) -> Iterator[Row]:
    """The rows that are not empty. Each has every required cell filled."""
    # A table pasted from a chat can keep its fences.
    text = re.sub(r"\A\s*```\w*|```\s*\Z", "", text)
    is_json = re.match(r"\s*(\[\s*)?\{", text)
    empty = True
    for row in (_json_rows if is_json else _separated_rows)(text, place, columns):
        for column in columns.required:
            if not row.text(column):
                raise SensetagError(f"{row.place}: no `{column}`; fill it in or delete the row")
        empty = False
        yield row
    if empty:
        raise SensetagError(f"{place}: no rows under the header; add some")


def _row(place: str, names: Sequence[str], values: Sequence[Any], known: dict[int, str]) -> Row:
    cells = {known[n]: value for n, value in enumerate(values) if n in known}
    others = (pair for n, pair in enumerate(zip(names, values, strict=False)) if n not in known)
    return Row(place, cells, {name.strip(): value for name, value in others if name.strip()})


def _json_rows(text: str, place: str, columns: Columns) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], dict[int, str]] = {}
    for here, record in _json_records(text, place):
        if (names := tuple(record)) not in layouts:
            layouts[names] = columns.find(names)
        yield _row(here, names, list(record.values()), layouts[names])


def _json_records(text: str, place: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if text.lstrip().startswith("["):
        for number, item in enumerate(json_object(f'{{"all": {text}}}', place)["all"], 1):
            yield f"{place}, item {number}", item if isinstance(item, dict) else {}
        return
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            yield (here := f"{place}, line {number}"), json_object(line, here)


def _separated_rows(text: str, place: str, columns: Columns) -> Iterator[Row]:
    lines = list(io.StringIO(text, newline=None))
    start, separator, header = _header(lines, place, columns)
    known = columns.find(header)
    number = start + 1
    try:
        for cells in _cells(lines[start + 1 :], separator):
            number += 1
            here = f"{place}, row {number}"
            if any(map(str.strip, cells[len(header) :])):
                remedy = f"put double quotes round any cell with {separator!r} in it"
                raise SensetagError(f"{here}: more cells than the header has; {remedy}")
            if any(map(str.strip, cells)) and cells != header:
                yield _row(here, header, cells + [""] * (len(header) - len(cells)), known)
    except csv.Error as error:
        remedy = "close its quotes, and write a quote inside them twice"
        raise SensetagError(f"{place}, row {number + 1}: unreadable ({error}); {remedy}") from error


def _cells(lines: list[str], separator: str) -> Iterator[list[str]]:
    reading = partial(csv.reader, lines, delimiter=separator, skipinitialspace=True, strict=True)
    if separator == "\t":
        try:
            return iter(list(reading()))
        except csv.Error:
            # Spreadsheets quote the cells of a TSV file; for most programs a quote is just text.
            return reading(quoting=csv.QUOTE_NONE)
    return reading()


def _header(lines: list[str], place: str, columns: Columns) -> tuple[int, str, list[str]]:
    """The first line, read with any separator, that names the most required columns."""
    filled = ((n, line[:10_000]) for n, line in enumerate(lines) if line.strip(_SEPARATORS + " \n"))
    readings = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in islice(filled, _TITLE_ROWS)
        for separator in _SEPARATORS
    ]

    def missing(reading: tuple[int, str, list[str]]) -> list[str]:
        return [c for c in columns.required if c not in columns.find(reading[2]).values()]

    best = min(readings, key=lambda reading: len(missing(reading)), default=(0, ",", []))
    if lacking := missing(best):
        remedy = f"the header must name {', '.join(columns.required)}"
        raise SensetagError(f"{place}, row {best[0] + 1}: no column `{lacking[0]}`; {remedy}")
    names = [cell.strip().casefold() for cell in best[2] if cell.strip()]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise SensetagError(f"{place}, row {best[0] + 1}: two columns `{repeated[0]}`; rename one")
    return best
