"""The files of a corpus, whether it is one file, a folder or an archive."""

import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from sensetag.errors import SensetagError
from sensetag.reading import LARGEST_FILE, decode, read_bytes


class Source(NamedTuple):
    """One file: where it is, for messages, and its unpacked content."""

    place: str
    content: bytes

    @property
    def name(self) -> str:
        """The place in lower case and without `.gz`, for matching."""
        return self.place.lower().removesuffix(".gz")

    def text(self) -> str:
        """The decoded content."""
        return decode(self.content, self.place)

    def line_of(self, value: str) -> str:
        """The place with the number of the first line that has this attribute value."""
        before = re.split(f"[\"']{re.escape(value)}[\"']", self.text(), maxsplit=1)[0]
        return f"{self.place}, line {len((before + ' ').splitlines())}"

    def xml(self, text: str) -> ElementTree.Element:
        """The root of this file's `text`. Expat bounds entities and fetches no external ones."""
        try:
            return ElementTree.fromstring(text.strip())
        except ElementTree.ParseError as error:
            message = f"{self.place}: malformed XML ({error}); mend it or fetch it again"
            raise SensetagError(message) from error


def sources(path: Path) -> list[Source]:
    """The files at `path`, in order of name, without hidden ones."""
    if path.suffix.lower() == ".zip" and path.is_file():
        return list(unzipped(path))
    paths = sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]
    files = (Source(str(file), read_bytes(file)) for file in paths)
    return [one for file in files for one in (_untarred(file) if _is_tar(file) else [file])]


def _is_tar(file: Source) -> bool:
    return file.name.endswith(".tar")


def _untarred(file: Source) -> Iterator[Source]:
    try:
        with tarfile.open(fileobj=io.BytesIO(file.content), mode="r:") as archive:
            for member in sorted(archive, key=lambda member: member.name):
                plain = member.isreg() and not member.issparse()
                if plain and not Path(member.name).name.startswith("."):
                    content = file.content[member.offset_data : member.offset_data + member.size]
                    yield Source(f"{file.place}/{member.name}", content)
    except tarfile.TarError as error:
        raise SensetagError(f"{file.place}: unreadable tar file; fetch it again") from error


def unzipped(path: Path) -> Iterator[Source]:
    """The files in a zip archive."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise SensetagError(f"{path}: unpacks to over 1 GB; unpack it and give the folder")
            for name in sorted(archive.namelist()):
                if not name.endswith("/") and not Path(name).name.startswith("."):
                    yield Source(f"{path}/{name}", archive.read(name))
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise SensetagError(f"{path}: unreadable zip file ({error}); fetch it again") from error


def attribute(element: ElementTree.Element, name: str, place: str) -> str:
    """An attribute that the format requires."""
    value = element.get(name)
    if not value:
        which = element.get("id") or (element.text or "").strip()[:40]
        raise SensetagError(f"{place}: <{element.tag}> {which!r} has no `{name}`; add it")
    return value
