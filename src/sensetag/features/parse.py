"""A parsed text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sensetag.corpora.records import Target
from sensetag.text.words import Word, words_in


class Analysis(NamedTuple):
    """The parser's view of one word. `head` is an offset from it, and 0 for a sentence's root."""

    lemma: str
    tag: str
    relation: str
    head: int


class Place(NamedTuple):
    """A target in a parse: its first and last words, its head word, and its sentence."""

    first: int
    last: int
    head: int
    sentence: range


class Parse:
    """A text's words and their analyses, numbered through the text."""

    def __init__(self, sentences: Sequence[Sequence[Word]], analyses: Sequence[Analysis]) -> None:
        self.words = [word for sentence in sentences for word in sentence]
        self.analyses = analyses
        self.sentence_of: list[range] = []
        for sentence in sentences:
            start = len(self.sentence_of)
            self.sentence_of += [range(start, start + len(sentence))] * len(sentence)

    def place(self, target: Target) -> Place | None:
        """Where a target is. A separated verb is placed at the verb."""
        covered = words_in(self.words, target.spans[:1])
        if not covered:
            return None
        outer = (p for p in reversed(covered) if self.parent(p) not in covered)
        return Place(
            covered[0], covered[-1], next(outer, covered[-1]), self.sentence_of[covered[0]]
        )

    def parent(self, position: int) -> int | None:
        """The word that this one depends on."""
        offset = self.analyses[position].head
        return position + offset if offset else None

    def children(self, position: int, *relations: str) -> Iterator[int]:
        """The words that depend on this one, from left to right; if given, by these relations."""
        for child in self._children.get(position, ()):
            if not relations or self.analyses[child].relation in relations:
                yield child

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children = defaultdict(list)
        for position, analysis in enumerate(self.analyses):
            if analysis.head:
                children[position + analysis.head].append(position)
        return children
