"""Packing sentences into windows that an encoder can read at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sensetag.text.words import Word

# The share of a window that overlaps each neighbour when one sentence needs several.
_MARGIN = 1 / 6


class Window(NamedTuple):
    """Whole sentences, or a stretch of one. Words outside `own` are there as context only."""

    sentences: list[list[Word]]
    own: range

    @property
    def words(self) -> list[Word]:
        """All its words, in order."""
        return [word for sentence in self.sentences for word in sentence]

    @property
    def end(self) -> int:
        """Where its own words end in the text."""
        return self.words[self.own.stop - 1].end


def pack_windows(
    sentences: Iterable[list[Word]], size: Callable[[str], int], limit: int
) -> Iterator[Window]:
    """Windows in which the `size` of the words' forms sums to at most `limit`.

    Every word is in the `own` range of exactly one.
    """
    packed: list[list[Word]] = []
    used = 0
    for sentence in sentences:
        sizes = [size(word.form) for word in sentence]
        total = sum(sizes)
        if packed and used + total > limit:
            yield Window(packed, range(sum(map(len, packed))))
            packed, used = [], 0
        if total > limit:
            yield from _overlapping(sentence, sizes, limit)
        else:
            packed.append(sentence)
            used += total
    if packed:
        yield Window(packed, range(sum(map(len, packed))))


def _overlapping(words: list[Word], sizes: list[int], limit: int) -> Iterator[Window]:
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
        yield Window([words[first:last]], range(start - first, end - first))
        start = end
