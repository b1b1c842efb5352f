"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV. Text that would be read as a formula gets an apostrophe first."""
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in _FORMULA_STARTS else cell
            for cell in row
        ]
        for row in rows
    )
    return stream.getvalue()
