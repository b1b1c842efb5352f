"""The documents in users' files, folders and standard input."""

import io
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from sensetag.errors import SensetagError
from sensetag.files import is_standard
from sensetag.reading import LONGEST_LINE, place_of, read_lines, suffix_of
from sensetag.tables import JSON_LINES, json_object
from sensetag.text.conllu import Line, read_conllu

STANDARD_INPUT = Path("-")
LONGEST_DOCUMENT = LONGEST_LINE

_log = logging.getLogger(__name__)
_KINDS = dict.fromkeys(JSON_LINES, "jsonl") | {".conllu": "conllu"}
_IN_FOLDERS = ("", ".txt", ".text", ".md", *_KINDS)


class Input(NamedTuple):
    """A document to tag, and the user's id for it or else its place."""

    id: object
    text: str
    lines: list[Line] | None = None


@dataclass(frozen=True)
class Inputs:
    """All that a job reads. Unless `kind` is `text`, `jsonl` or `conllu`, a file's name decides.

    `split` is `paragraph` or `line`; either makes a document of each sentence of CoNLL-U.
    """

    texts: Sequence[str]
    files: Sequence[Path]
    kind: str | None = None
    split: str | None = None

    def read(self, fault: Callable[[SensetagError], object]) -> Iterator[Input]:
        """Every document in order. A bad line or file goes to `fault`, and the rest is read."""
        alone = len(self.texts) + len(self.files) == 1
        for number, text in enumerate(self.texts, 1):
            yield Input(None if alone else f"text:{number}", text)
        for path in self.files:
            try:
                yield from self._documents(path, fault)
            except SensetagError as error:
                fault(error)

    def _documents(self, path: Path, fault: Callable[[SensetagError], object]) -> Iterator[Input]:
        place, lines = place_of(path), read_lines(path)
        kind = self.kind or _KINDS.get(suffix_of(path), "text")
        if kind == "jsonl":
            for number, line in enumerate(lines, 1):
                try:
                    yield from [_json_line(line, place, number)] if line.strip() else []
                except SensetagError as error:
                    fault(error)
        elif kind == "conllu":
            for name, text, own in read_conllu(lines, place, fault, by_sentence=bool(self.split)):
                yield Input(name if isinstance(name, str) else f"{place}:{name}", text, own)
        elif self.split:
            yield from _split(lines, place, by_line=self.split == "line")
        else:
            yield Input(None if is_standard(path) else place, _joined(lines, place))


def input_files(paths: Sequence[Path]) -> list[Path]:
    """The files named, and the text files under each folder, checked before any work starts."""
    files = []
    for path in paths:
        if path != STANDARD_INPUT and path.is_dir():
            files += _in_folder(path)
        elif path == STANDARD_INPUT or path.exists():
            files.append(path)
        else:
            raise SensetagError(f"{path}: no such file; check the path, or give words with --text")
    return files


def _in_folder(folder: Path) -> list[Path]:
    visible = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]
    texts = [path for path in visible if suffix_of(path) in _IN_FOLDERS]
    if not texts:
        raise SensetagError(
            f"{folder}: no .txt, .md, .jsonl or .conllu files; name the files themselves"
        )
    if others := [path for path in visible if suffix_of(path) not in _IN_FOLDERS]:
        message = "%s: passed over %d files that are not .txt, .md, .jsonl or .conllu, such as %s"
        _log.warning(message, folder, len(others), others[0].name)
    return texts


def _joined(lines: Iterable[str], place: str) -> str:
    text = io.StringIO(newline="")
    for line in lines:
        if text.tell() + len(line) > LONGEST_DOCUMENT:
            remedy = "add --split paragraph or --split line"
            raise SensetagError(f"{place}: over {LONGEST_DOCUMENT:,} characters; {remedy}")
        text.write(line)
    return text.getvalue()


def _split(lines: Iterable[str], place: str, *, by_line: bool) -> Iterator[Input]:
    def group(pair: tuple[int, str]) -> int:
        return 0 if pair[1].isspace() else pair[0] if by_line else -1

    for filled, pairs in groupby(enumerate(lines, 1), group):
        if filled:
            number, first = next(pairs)
            text = _joined(chain([first], (line for _, line in pairs)), f"{place}, line {number}")
            yield Input(f"{place}:{number}", text.rstrip("\r\n"))


def _json_line(line: str, file: str, number: int) -> Input:
    place = f"{file}, line {number}"
    fields = json_object(line, place)
    fields = {name.strip().lower(): value for name, value in fields.items()} | fields
    if not isinstance(fields.get("text"), str):
        raise SensetagError(f'{place}: no text; give each line a string, as {{"text": "..."}}')
    identifier = fields.get("id")
    return Input(f"{file}:{number}" if identifier is None else identifier, fields["text"])
