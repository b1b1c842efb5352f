"""Folders, fingerprints, and writing whole or not at all."""

import hashlib
import os
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from sensetag.errors import SensetagError

PACKAGE_DATA = Path(__file__).parent / "data"
GOLD_KEY_ENDING = ".gold.key.txt"


def cache_folder() -> Path:
    """Where results that can be made again are kept."""
    import platformdirs

    chosen = os.environ.get("SENSETAG_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("sensetag")


def data_folder() -> Path:
    """Where corpora with known names are looked up."""
    chosen = os.environ.get("SENSETAG_DATA")
    return Path(chosen).expanduser() if chosen else cache_folder()


def sha256(parts: Iterable[bytes | memoryview]) -> str:
    """The checksum of some content."""
    total = hashlib.sha256()
    for part in parts:
        total.update(part)
    return total.hexdigest()


def digest(parts: Iterable[bytes | memoryview]) -> str:
    """A short fingerprint of some content."""
    return sha256(parts)[:12]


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


def is_standard(path: Path | None) -> bool:
    """Whether this names standard input or output."""
    return path is None or str(path) == "-"


def check_output(destination: Path, keep: Iterable[Path]) -> None:
    """Refuse a file that cannot be written, or that is one of those to `keep`."""
    if destination.is_dir() or not destination.parent.is_dir():
        raise SensetagError(f"{destination}: cannot be written; name a file in an existing folder")
    if destination.is_file() and any(destination.samefile(path) for path in keep if path.exists()):
        raise SensetagError(f"{destination}: is also an input; choose another output file")
    if destination.is_file() and destination.name.lower().endswith(GOLD_KEY_ENDING):
        raise SensetagError(f"{destination}: is a gold key; choose another output file")


@contextmanager
def writing(destination: Path | None, *, keep: Iterable[Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 stream to a file, written whole or not at all, or else to standard output."""
    if destination is None or is_standard(destination):
        yield sys.stdout
        return
    check_output(destination, keep)
    is_device = destination.exists() and not destination.is_file()
    with (
        nullcontext(destination) if is_device else staged(destination) as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream,
    ):
        yield stream
