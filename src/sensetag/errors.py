"""The one exception that sensetag raises for faults a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class SensetagError(Exception):
    """Bad input or a missing resource. The message is one line: place, cause and remedy."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports that need an optional extra: a failure names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error.name} is not installed; run: pip install 'sensetag[{extra}]'"
        raise SensetagError(message) from error
