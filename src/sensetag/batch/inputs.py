"""The documents in users' files, folders and standard input."""

import io
import json
import logging
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sensetag.errors import SensetagError
from sensetag.files import decode, read_text

STANDARD_INPUT = Path("-")

_log = logging.getLogger(__name__)
_JSON_LINES = (".jsonl", ".ndjson")
_IN_FOLDERS = ("", ".txt", ".text", ".md", *_JSON_LINES)


class Input(NamedTuple):
    """A document to tag, and the user's id for it or else its place."""

    id: object
    text: str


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
    texts = [path for path in visible if _suffix(path) in _IN_FOLDERS]
    if not texts:
        raise SensetagError(f"{folder}: no .txt, .md or .jsonl files; name the files themselves")
    if others := [path for path in visible if _suffix(path) not in _IN_FOLDERS]:
        message = "%s: passed over %d files that are not .txt, .md or .jsonl, such as %s"
        _log.warning(message, folder, len(others), others[0].name)
    return texts


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_inputs(files: Sequence[Path], *, kind: str | None = None) -> Iterator[Input]:
    """Each file's documents. Unless `kind` is `text` or `jsonl`, a file's name decides."""
    for path in files:
        piped = path == STANDARD_INPUT
        place = "standard input" if piped else str(path)
        text = decode(sys.stdin.buffer.read(), place) if piped else read_text(path)
        if kind == "jsonl" or (kind is None and _suffix(path) in _JSON_LINES):
            yield from _json_lines(text, place)
        else:
            yield Input(None if piped else place, text)


def _json_lines(content: str, file: str) -> Iterator[Input]:
    for number, line in enumerate(io.StringIO(content, newline=None), 1):
        if not line.strip():
            continue
        place = f"{file}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too deep or too long a number")
            remedy = 'write one object a line, as {"text": "..."}'
            raise SensetagError(f"{place}: malformed JSON ({cause}); {remedy}") from error
        fields = record if isinstance(record, dict) else {}
        fields = {name.strip().lower(): value for name, value in fields.items()} | fields
        if not isinstance(fields.get("text"), str):
            raise SensetagError(f'{place}: no text; give each line a string, as {{"text": "..."}}')
        identifier = fields.get("id")
        yield Input(f"{file}:{number}" if identifier is None else identifier, fields["text"])
