"""Fetching SemCor."""

import http.client
import urllib.request
from pathlib import Path

from sensetag.corpora.catalogue import KNOWN
from sensetag.corpora.sources import unzipped
from sensetag.errors import SensetagError
from sensetag.files import data_folder, sha256, staged
from sensetag.progress import progress_bar

SEMCOR_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/semcor.zip"
# SHA-256 of the tagged files' content in order of name, so a repacked mirror passes too.
SEMCOR_CHECKSUM = "09759027f5e91978ba72509db2ef2b2baae30e880d7549225811b898af02cf17"
_LARGEST = 2**26


def download_semcor(url: str = SEMCOR_URL, checksum: str = SEMCOR_CHECKSUM) -> Path:
    """Put SemCor in the data folder, unless a sound copy is there, and return its path."""
    destination = data_folder() / KNOWN["semcor"]
    if destination.exists() and _content_checksum(destination) == checksum:
        return destination
    destination.parent.mkdir(parents=True, exist_ok=True)
    with staged(destination) as draft:
        _fetch(url, draft)
        if _content_checksum(draft) != checksum:
            raise SensetagError(f"{url}: wrong checksum, so nothing was saved; try again or --url")
    return destination


def _fetch(url: str, path: Path) -> None:
    with path.open("wb") as file:
        try:
            with urllib.request.urlopen(url, timeout=30) as response:
                size = int(response.headers.get("Content-Length", 0)) or None
                with progress_bar("downloading", unit="B", total=size) as bar:
                    while file.tell() < _LARGEST and (block := response.read(1 << 16)):
                        bar.update(file.write(block))
        except (OSError, ValueError, http.client.HTTPException) as error:
            message = f"{url}: download failed ({error}); check the network, or give --url"
            raise SensetagError(message) from error


def _content_checksum(path: Path) -> str | None:
    try:
        return sha256(file.content for file in unzipped(path) if file.name.endswith(".xml"))
    except SensetagError:
        return None
