"""Packing sentences into windows that an encoder can read at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sensetag.text.words import Word

# The share of a window that overlaps each neighbour when one sentence needs several.
_MARGIN = 1 / 6

Pieces = tuple[int, ...]


class Window(NamedTuple):
    """Whole sentences, or a stretch of one. Words outside `own` are there as context only."""

    words: list[Word]
    pieces: list[Pieces]
    sentence_ends: list[int]
    own: range

    @property
    def end(self) -> int:
        """Where its own words end in the text."""
        return self.words[self.own.stop - 1].end


def pack_windows(
    sentences: Iterable[list[Word]], cut: Callable[[list[Word]], list[Pieces]], limit: int
) -> Iterator[Window]:
    """Windows of at most `limit` pieces. Every word is in the `own` range of exactly one."""
    words: list[Word] = []
    pieces: list[Pieces] = []
    ends: list[int] = []
    used = 0
    for sentence in sentences:
        own = cut(sentence)
        total = sum(map(len, own))
        if words and used + total > limit:
            yield Window(words, pieces, ends, range(len(words)))
            words, pieces, ends, used = [], [], [], 0
        if total > limit:
            yield from _overlapping(sentence, own, limit)
        else:
            words += sentence
            pieces += own
            ends.append(len(words))
            used += total
    if words:
        yield Window(words, pieces, ends, range(len(words)))


def _overlapping(words: list[Word], pieces: list[Pieces], limit: int) -> Iterator[Window]:
    sizes = list(map(len, pieces))

    def reach(position: int, step: int, room: int) -> int:
        while 0 <= position < len(sizes) and sizes[position] <= room:
            room -= sizes[position]
            position += step
        return position

    margin = int(limit * _MARGIN)
    start = 0
    while start < len(words):
        first = reach(start - 1, -1, margin) + 1
        last = reach(first, 1, limit)
        end = last if last == len(words) else reach(last - 1, -1, margin) + 1
        own = range(start - first, end - first)
        yield Window(words[first:last], pieces[first:last], [last - first], own)
        start = end
