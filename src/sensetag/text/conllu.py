"""CoNLL-U files as running text, with the user's own lines kept."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sensetag.errors import SensetagError
from sensetag.text.words import Span

_COLUMNS = 10
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_NAMED = re.compile(r"#\s*(newdoc|sent_id)\b(?:[^=]*=(.*))?")


class Line(NamedTuple):
    """A line without its end. A word's line has the word's place in the text."""

    content: str
    span: Span | None = None


class Treebank(NamedTuple):
    """One document. Its `id` is the file's own, or else the number of its first line."""

    id: str | int
    text: str
    lines: list[Line]


def read_conllu(lines: Iterable[str], place: str, *, by_sentence: bool) -> Iterator[Treebank]:
    """The documents that `# newdoc` marks, or each sentence."""
    builder = _Builder(1)
    for sentence in _sentences(lines):
        names = {m[1]: (m[2] or "").strip() for _, line in sentence if (m := _NAMED.match(line))}
        if by_sentence or "newdoc" in names:
            yield from builder.finished()
            builder = _Builder(names.get("sent_id" if by_sentence else "newdoc") or sentence[0][0])
        builder.add(sentence, place)
    yield from builder.finished()


def _sentences(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    sentence: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            sentence.append((number, line.strip("\r\n ")))
        elif sentence and not sentence[-1][1].startswith("#"):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


class _Builder:
    def __init__(self, name: str | int) -> None:
        self._name = name
        self._parts: list[str] = []
        self._lines: list[Line] = []
        self._length = 0

    def finished(self) -> Iterator[Treebank]:
        if self._lines:
            yield Treebank(self._name, "".join(self._parts).rstrip(), self._lines)

    def add(self, sentence: list[tuple[int, str]], place: str) -> None:
        # The words of one written token, such as `ca` and `n't`, have no space between them.
        joined, form, previous = range(0), "", 0
        for number, line in sentence:
            if line.startswith("#"):
                self._lines.append(Line(line))
                continue
            fields = line.rstrip("\t").split("\t")
            if len(fields) != _COLUMNS or not (match := _ID.fullmatch(fields[0])):
                remedy = f"write {_COLUMNS} columns with tabs between, the word's number first"
                raise SensetagError(f"{place}, line {number}: not CoNLL-U; {remedy}")
            first, closed, span = int(match[1]), "SpaceAfter=No" in fields[9], None
            if match[2] == "-":
                joined = range(first, int(match[3]) + closed)
            elif not match[2]:
                if first <= previous:
                    remedy = "put a blank line between sentences"
                    raise SensetagError(f"{place}, line {number}: numbers go back; {remedy}")
                form, previous = fields[1], first
                span = (self._length, self._length + len(form))
                self._write(form if closed or first in joined else f"{form} ")
            self._lines.append(Line("\t".join(fields), span))
        self._lines.append(Line(""))
        if self._parts and form not in (".", "!", "?"):
            self._write("\n\n")
        elif self._parts and not self._parts[-1].endswith(" "):
            self._write(" ")

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
