"""An output file that a stopped job can go on writing.

Output goes to a hidden draft. A note beside it says how many documents and bytes are safely
there. Both are named for the job, so another job never takes them up.
"""

import glob
import gzip
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sensetag.errors import SensetagError
from sensetag.files import staged

_SECONDS_BETWEEN_NOTES = 1


class Draft:
    """`done` counts the documents that are written."""

    def __init__(self, file: BinaryIO, note: Path) -> None:
        self._file, self._note = file, note
        self.done, size = 0, 0
        with suppress(OSError, ValueError):
            done, noted = map(int, note.read_text().split())
            if noted <= file.seek(0, os.SEEK_END):
                self.done, size = done, noted
        file.truncate(size)
        self._noted = time.monotonic()

    def write(self, parts: Iterable[str]) -> None:
        """Add text that is not a whole document."""
        for part in parts:
            self._file.write(part.encode(errors="backslashreplace"))

    def add(self, parts: Iterable[str]) -> None:
        """Add one document."""
        self.write(parts)
        self.done += 1
        if time.monotonic() - self._noted > _SECONDS_BETWEEN_NOTES:
            self._file.flush()
            os.fsync(self._file.fileno())
            with staged(self._note) as note:
                note.write_text(f"{self.done} {self._file.tell()}")
            self._noted = time.monotonic()


@contextmanager
def resumable(destination: Path, job: str) -> Iterator[Draft]:
    """The draft of this `job`, which becomes `destination` if the block ends without an error."""
    from filelock import FileLock, Timeout

    destination = destination.resolve()
    stem = f".{destination.name[:100]}.job-"
    path, note, lock = (
        destination.with_name(f"{stem}{job}.{e}") for e in ("draft", "note", "lock")
    )
    try:
        with FileLock(lock, timeout=0):
            try:
                with path.open("a+b") as file:
                    yield Draft(file, note)
                _finish(path, destination)
            finally:
                for spent in (lock, *([] if note.exists() else [path])):
                    with suppress(OSError):
                        spent.unlink()
    except Timeout as error:
        raise SensetagError(f"{destination}: the same job is running; wait for it") from error
    except OSError as error:
        remedy = "free some space or mend the permissions, and the same command will resume"
        raise SensetagError(f"{destination}: {error.strerror or error}; {remedy}") from error
    for stale in destination.parent.glob(f"{glob.escape(stem)}*"):
        with suppress(OSError):
            stale.unlink()


def _finish(path: Path, destination: Path) -> None:
    with staged(destination) as whole:
        if destination.suffix.lower() == ".gz":
            with (
                path.open("rb") as plain,
                whole.open("wb") as file,
                gzip.GzipFile(destination.name, "wb", 3, file) as packed,
            ):
                shutil.copyfileobj(plain, packed)
        else:
            path.replace(whole)
