"""Grouping words into sentences."""

import re
from collections.abc import Iterator

from sensetag.text.words import Shape, Word, split_words

_STOPS = frozenset([".", "!", "?", "..."])
_CLOSERS = frozenset("\"')]}")
_ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof rev st mt ft gen col capt lt sgt sen rep gov jr sr vs fig vol approx
    inc corp co ltd jan feb aug sept oct nov dec""".split()  # noqa: SIM905
)
# Text with no stops must not be held whole.
_LONGEST = 5000
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")


def split_sentences(text: str) -> Iterator[list[Word]]:
    """The sentences of `text`. A blank line ends one; a single line end is only a space."""
    sentence: list[Word] = []
    stopped, end = False, 0
    for word in split_words(text):
        gap = word.start - end
        if sentence and (
            (stopped and gap and word.form not in (",", ";", ":"))
            or len(sentence) == _LONGEST
            or (gap > 1 and _BLANK_LINE.search(text, end, word.start))
        ):
            yield sentence
            sentence, stopped = [], False
        if word.form in _STOPS:
            stopped = not (word.form == "." and sentence and _is_abbreviation(sentence[-1]))
        elif word.form not in _CLOSERS:
            stopped = False
        sentence.append(word)
        end = word.end
    if sentence:
        yield sentence


def _is_abbreviation(word: Word) -> bool:
    return word.form in _ABBREVIATIONS or (len(word.form) == 1 and word.shape is Shape.TITLE)
