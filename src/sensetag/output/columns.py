"""Plain-text tables."""

import unicodedata
from collections.abc import Iterator, Sequence


def aligned(rows: Sequence[Sequence[str]], *, right: Sequence[int] = ()) -> Iterator[str]:
    """Lines with the columns lined up; those numbered in `right` are aligned right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(
        f"{{:{'>' if n in right else '<'}{width}}}" for n, width in enumerate(widths)
    )
    for row in rows:
        yield layout.format(*row).rstrip() + "\n"


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(filter(str.isprintable, composed))
