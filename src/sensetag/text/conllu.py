"""CoNLL-U files as running text, with the user's own lines kept."""

import re
from collections.abc import Callable, Iterable, Iterator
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


def read_conllu(
    lines: Iterable[str],
    place: str,
    fault: Callable[[SensetagError], object],
    *,
    by_sentence: bool = False,
) -> Iterator[Treebank]:
    """The documents that `# newdoc` marks, or each sentence.

    A bad sentence goes to `fault`, and is kept with no words. If it is the first, reading stops.
    """
    builder = _Builder(1)
    for count, sentence in enumerate(_sentences(lines)):
        names = {m[1]: (m[2] or "").strip() for _, line in sentence if (m := _NAMED.match(line))}
        if by_sentence or "newdoc" in names:
            yield from builder.finished()
            builder = _Builder(names.get("sent_id" if by_sentence else "newdoc") or sentence[0][0])
        problem = _problem(sentence)
        if problem:
            fault(SensetagError(f"{place}, {problem}"))
            if not count:
                return
        builder.add([line for _, line in sentence], is_sound=not problem)
    yield from builder.finished()


def _problem(sentence: list[tuple[int, str]]) -> str | None:
    previous = 0
    for number, line in (pair for pair in sentence if not pair[1].startswith("#")):
        fields = line.split("\t")
        if len(fields) != _COLUMNS or not _ID.fullmatch(fields[0]):
            remedy = f"write {_COLUMNS} columns with tabs between, the word's number first"
            return f"line {number}: not CoNLL-U; {remedy}"
        if fields[0].isdigit():
            if int(fields[0]) <= previous:
                return f"line {number}: the numbers go back; put a blank line between sentences"
            previous = int(fields[0])
    return None


def _sentences(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    sentence: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            sentence.append((number, line.strip()))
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

    def add(self, sentence: list[str], *, is_sound: bool) -> None:
        # The words of one written token, such as `ca` and `n't`, have no space between them.
        joined, form = range(0), ""
        for line in sentence:
            fields, span = line.split("\t"), None
            if is_sound and (match := _ID.fullmatch(fields[0])):
                first, closed = int(match[1]), "SpaceAfter=No" in fields[9]
                if match[2] == "-":
                    joined = range(first, int(match[3]) + closed)
                elif not match[2]:
                    form = fields[1]
                    span = (self._length, self._length + len(form))
                    self._write(form if closed or first in joined else f"{form} ")
            self._lines.append(Line(line, span))
        self._lines.append(Line(""))
        if self._parts and form not in (".", "!", "?"):
            self._write("\n\n")
        elif self._parts and not self._parts[-1].endswith(" "):
            self._write(" ")

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
