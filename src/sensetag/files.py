"""Reading users' files, writing whole or not at all, and the cache folder."""

import gzip
import hashlib
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from sensetag.errors import SensetagError

PACKAGE_DATA = Path(__file__).parent / "data"


def cache_folder() -> Path:
    """Where results that can be made again are kept."""
    import platformdirs

    chosen = os.environ.get("SENSETAG_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("sensetag")


def data_folder() -> Path:
    """Where corpora with known names are looked up."""
    chosen = os.environ.get("SENSETAG_DATA")
    return Path(chosen).expanduser() if chosen else cache_folder()


def sha256(parts: Iterable[bytes]) -> str:
    """The checksum of some content."""
    total = hashlib.sha256()
    for part in parts:
        total.update(part)
    return total.hexdigest()


def digest(parts: Iterable[bytes]) -> str:
    """A short fingerprint of some content."""
    return sha256(parts)[:12]


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if its name ends in `.gz`."""
    try:
        content = path.read_bytes()
        return gzip.decompress(content) if path.suffix.lower() == ".gz" else content
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SensetagError(f"{path}: damaged gzip file ({error}); fetch it again") from error
    except OSError as error:
        raise SensetagError(f"{path}: {error.strerror}; check the path") from error


def decode(content: bytes, place: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with line ends kept and no byte-order mark."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise SensetagError(f"{place}: not a text file; save it as plain text in UTF-8")
    return text


def read_text(path: Path) -> str:
    """A file's decoded content."""
    return decode(read_bytes(path), str(path))


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder to; it becomes `destination` only on success."""
    destination = destination.resolve()
    stem = f".{destination.name[:100]}.{uuid.uuid4().hex[:8]}"
    draft, replaced = (destination.with_name(f"{stem}.{end}") for end in ("partial", "old"))
    try:
        yield draft
        if destination.exists():
            shutil.copymode(destination, draft)
        if draft.is_dir() and destination.is_dir():
            destination.rename(replaced)
        draft.replace(destination)
        shutil.rmtree(replaced, ignore_errors=True)
    except OSError as error:
        if str(draft) in str(error.filename) or error.filename is None:
            error.filename = str(destination)
        raise
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()


@contextmanager
def writing(destination: Path | None, *, keep: Iterable[Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 stream to a file, written whole or not at all, or else to standard output.

    The destination must not be one of the files in `keep`.
    """
    if destination is None or str(destination) == "-":
        yield sys.stdout
        return
    if destination.is_dir() or not destination.parent.is_dir():
        raise SensetagError(f"{destination}: cannot be written; name a file in an existing folder")
    if destination.is_file() and any(destination.samefile(path) for path in keep if path.exists()):
        raise SensetagError(f"{destination}: is also an input; choose another output file")
    is_device = destination.exists() and not destination.is_file()
    with (
        nullcontext(destination) if is_device else staged(destination) as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream,
    ):
        yield stream
