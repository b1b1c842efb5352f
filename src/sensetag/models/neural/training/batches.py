"""Packing passages into full windows, and windows into the arrays of one step."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensetag.models.neural.pieces import WINDOW, Vocabulary
from sensetag.models.neural.ragged import Indices
from sensetag.models.neural.training.passages import Passage
from sensetag.text.words import Shape

Segment = Sequence[Passage]
"""Consecutive sentences, which see each other and nothing else in their window."""
Row = list[Segment]

# Users send single sentences as well as pages, and type in capitals or without them.
_ALONE = 0.3
_RECASED = {Shape.LOWER: 0.05, Shape.TITLE: 0.04, Shape.UPPER: 0.04}


class Batch(NamedTuple):
    """The passages' arrays joined, with words and mentions numbered through the batch."""

    tokens: Indices  # (id, shape, position, segment, word or -1) by window by place
    entries: Indices
    members: Indices
    gold: Indices
    options: Indices
    definitions: Indices  # synset, word
    taught: NDArray[np.float16]


def segments(document: Sequence[Passage], random: np.random.Generator | None) -> Iterator[Segment]:
    """A document cut as the tagger would, or if `random` is given, in varying places."""
    start = 0
    while start < len(document):
        limit = WINDOW
        if random and random.random() < _ALONE:
            limit = int(random.integers(WINDOW // 2))
        end = start + 1
        while end < len(document) and _size(document[start : end + 1]) <= limit:
            end += 1
        yield document[start:end]
        start = end


def _size(segment: Segment) -> int:
    return 2 + sum(len(passage.pieces) for passage in segment)


def pack_rows(items: Iterable[Segment]) -> list[Row]:
    """Best-fit packing, longest first. Segments with no mention are left out."""
    rows: list[Row] = []
    with_room: list[list[Row]] = [[] for _ in range(WINDOW + 1)]
    labelled = (item for item in items if any(len(passage.entries) for passage in item))
    for segment in sorted(labelled, key=_size, reverse=True):
        size = _size(segment)
        room = next((room for room in range(size, WINDOW) if with_room[room]), WINDOW)
        if room == WINDOW:
            rows.append([])
        row = rows[-1] if room == WINDOW else with_room[room].pop()
        row.append(segment)
        with_room[room - size].append(row)
    return rows


def collate(rows: list[Row], vocabulary: Vocabulary, random: np.random.Generator | None) -> Batch:
    """One step's arrays. With `random`, some segments are recased."""
    tokens = np.zeros((5, len(rows), WINDOW), np.int64)
    tokens[1], tokens[3:] = Shape.MARK, -1
    entries, members, gold, options = [], [], [], []
    definitions: list[tuple[int, int]] = []
    words = mentions = 0
    for number, row in enumerate(rows):
        ids, shapes, positions, owners, word_numbers = tokens[:, number]
        place = 0
        for owner, segment in enumerate(row):
            whole = slice(place, place + _size(segment))
            ids[whole.start], ids[whole.stop - 1] = vocabulary.opener, vocabulary.closer
            positions[whole], owners[whole] = np.arange(whole.stop - place), owner
            place += 1
            for passage in segment:
                here = slice(place, place + len(passage.pieces))
                ids[here], word_numbers[here], shapes[here] = np.add(
                    passage.pieces, [0, words, 0]
                ).T
                entries.append(passage.entries[:, 0])
                members.append(passage.members + np.array([mentions, words]))
                gold.append(passage.gold + np.array([mentions, 0]))
                shifted = passage.options + np.array([words, mentions, 0, 0])
                shifted[passage.options[:, 1] < 0, 1] = -1
                options.append(shifted)
                end = words + int(passage.pieces[-1, 1]) + 1
                if passage.defines >= 0:
                    definitions += [(passage.defines, word) for word in range(words, end)]
                place, words, mentions = here.stop, end, mentions + len(passage.entries)
            if random:
                _recase(shapes[whole], random)
            place = whole.stop
    taught = [p.taught for row in rows for segment in row for p in segment if p.taught is not None]
    return Batch(
        taught=np.concatenate(taught) if taught else np.empty(0, np.float16),
        tokens=tokens,
        entries=np.concatenate(entries, dtype=np.int64),
        members=np.concatenate(members, dtype=np.int64),
        gold=np.concatenate(gold, dtype=np.int64),
        options=np.concatenate(options, dtype=np.int64),
        definitions=np.array(definitions, np.int64).reshape(-1, 2),
    )


def _recase(shapes: Indices, random: np.random.Generator) -> None:
    draw = random.random()
    for shape, share in _RECASED.items():
        if draw < share:
            shapes[shapes <= (Shape.LOWER if shape is Shape.TITLE else Shape.MIXED)] = shape
            return
        draw -= share
