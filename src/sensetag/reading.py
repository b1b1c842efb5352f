"""Users' files as bytes and as text."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import cast

from sensetag.errors import SensetagError
from sensetag.files import is_standard

LARGEST_FILE = 2**30
"""Bytes, unpacked, in a file that is read whole."""
LONGEST_LINE = 50_000_000

_HEAD = 8192
_TEXT_LIKE_FORMATS = ("pdf", "rtf")
_FORMAT_NAMES = {"doc": "Word", "docx": "Word", "xls": "Excel", "xlsx": "Excel"}


def place_of(path: Path) -> str:
    """How messages name a file."""
    return "standard input" if is_standard(path) else str(path)


def suffix_of(path: Path) -> str:
    """A file's extension in lower case, looking past `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with nullcontext(sys.stdin.buffer) if is_standard(path) else opener(path, "rb") as file:
            yield cast(io.BufferedReader, file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SensetagError(f"{path}: damaged gzip file ({error}); fetch it again") from error
    except OSError as error:
        raise SensetagError(f"{path}: {error.strerror}; check the path") from error


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if its name ends in `.gz`."""
    with _opened(path) as file:
        if file.seekable():
            # Seeking measures a packed file without holding it.
            file.seek(LARGEST_FILE)
            if file.read(1):
                raise SensetagError(f"{path}: holds over 1 GB; split it into smaller files")
            file.seek(0)
        return file.read()


def decode(content: bytes, place: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with line ends kept and no byte-order mark."""
    import filetype
    from bs4.dammit import UnicodeDammit

    kind = filetype.guess_extension(content)
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text or kind in _TEXT_LIKE_FORMATS:
        name = f"{_FORMAT_NAMES.get(kind, kind.upper())} file" if kind else "binary data"
        raise SensetagError(f"{place}: not a text file ({name}); save it as text or CSV, in UTF-8")
    return text


def read_text(path: Path) -> str:
    """A file's decoded content."""
    return decode(read_bytes(path), str(path))


def read_lines(path: Path) -> Iterator[str]:
    """A file's decoded lines with their ends, holding few at a time."""
    from bs4.dammit import EncodingDetector

    place = place_of(path)
    with _opened(path) as file:
        # Latin-1 keeps the bytes of a file with no byte-order mark, for `decode` to judge.
        marked = EncodingDetector.strip_byte_order_mark(file.peek(4)[:4].ljust(4))[1]
        if not marked:
            decode(file.peek(_HEAD)[:_HEAD], place)
        lines = io.TextIOWrapper(file, marked or "latin-1", "replace", newline="")
        for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                limit = f"over {LONGEST_LINE:,} characters long"
                raise SensetagError(f"{place}, line {number}: {limit}; break it into lines")
            if marked:
                yield line.removeprefix("\ufeff")
            else:
                here = f"{place}, line {number}"
                yield line if line.isascii() else decode(line.encode("latin-1"), here)
        lines.detach()
