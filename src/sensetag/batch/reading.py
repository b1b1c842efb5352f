"""Following a job's reading: its progress and its faults."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from sensetag.batch.inputs import Input, Inputs
from sensetag.errors import SensetagError
from sensetag.progress import progress_bar

_log = logging.getLogger(__name__)
_BYTES_A_WORD = 5
_PACKING = 3


class NothingTagged(Exception):
    """Every input was bad, so an output file that is there is kept."""


class Reading:
    """A job's documents, with a progress bar. Each fault is reported as it is met, and counted."""

    def __init__(self, inputs: Inputs) -> None:
        self.faults = 0
        self._inputs = inputs
        self._bar = progress_bar("tagging", unit=" words", total=_expected_words(inputs.files))
        self.progress = self._bar.update

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def documents(self, *, skip: int = 0) -> Iterator[Input]:
        """All but the first `skip`."""
        number = 0
        for number, one in enumerate(self._inputs.read(self._report), 1):
            if number > skip:
                yield one
            elif self._bar.total:
                self._bar.total -= len(one.text) / _BYTES_A_WORD
        if self.faults and not number:
            raise NothingTagged

    def shown(self, parts: Iterable[str]) -> Iterator[str]:
        """The parts, with the bar kept out of their way on a terminal."""
        for part in parts:
            self._bar.clear()
            yield part

    def _report(self, error: SensetagError) -> None:
        self.faults += 1
        self._bar.clear()
        _log.error("sensetag: %s", " ".join(str(error).split()))


def _expected_words(files: Sequence[Path]) -> int | None:
    if not all(path.is_file() for path in files):
        return None
    sizes = (path.stat().st_size * (_PACKING if path.suffix == ".gz" else 1) for path in files)
    return sum(sizes) // _BYTES_A_WORD or None
