"""Results that can be made again, kept by a fingerprint of what they were made from."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensetag.files import cache_folder, sha256, staged

Arrays = dict[str, NDArray[Any]]

_log = logging.getLogger(__name__)


def cached(kind: str, parts: Iterable[str], make: Callable[[], Arrays]) -> Arrays:
    """The arrays for these `parts`. A missing or damaged file is made afresh."""
    name = sha256(f"{part}\0".encode(errors="surrogatepass") for part in parts)[:24]
    path = cache_folder() / kind / f"{name}.npz"
    # NumPy and zipfile raise errors of many classes for a damaged file.
    with suppress(Exception), np.load(path) as saved:
        return dict(saved)
    arrays = make()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with staged(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
    except OSError as error:
        _log.warning("%s: not cached (%s); set SENSETAG_CACHE", path.parent, error.strerror)
    return arrays
