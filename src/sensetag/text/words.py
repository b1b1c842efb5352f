"""Splitting text into words that remember where they came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from sensetag.lexicon.spelling import fold

Span = tuple[int, int]


class Shape(IntEnum):
    """What folding hides from an uncased encoder."""

    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3
    NUMBER = 4
    MARK = 5
    HYPHEN = 6
    ADDRESS = 7


class Word(NamedTuple):
    """A word or mark: its place in the original text, its folded form and its shape."""

    start: int
    end: int
    form: str
    shape: Shape


# Accents and invisible characters belong to the word that they stand in.
_INNER = "\u0300-\u036f\u00ad\u200c\u200d\u2060\ufeff"
_LINE_END = r"[^\S\r\n]*+(?:\r\n?+|\n)[^\S\r\n]*+"
_LETTER = rf"(?:[^\W_\u02bc]|\u00ad{_LINE_END}(?=\w)|[{_INNER}])"
_APOSTROPHE = "['\u2018\u2019\u02bc\u00b4`]"
_NOT = rf"n{_APOSTROPHE}t(?!{_LETTER})"
_CLITIC = rf"{_APOSTROPHE}(?:s|d|m|re|ve|ll)(?!{_LETTER})"
_DOMAIN = r"(?:[a-z0-9-]{1,63}\.){1,6}(?-i:com|org|net|edu|gov|io|co\.uk)\b"
_AUXILIARY = "(?:do|does|did|is|are|was|were|has|have|had|could|would|should)"
# Markup tags and entities, file names and paths, and identifiers.
_CODE = r"""
      </?[a-z]{1,10}[1-6]?/?> | &(?:[a-z]{2,6}|\#\d{1,5});
    | (?:[\w-]{1,40}+/){0,8}+[\w-]{1,40}+\.(?-i:txt|md|csv|json|xml|html|pdf|png|jpg|py|js|exe)\b
    | [a-z]\w{0,40}+(?=\(\)) | [a-z]{1,40}+(?:_[a-z\d]{1,40}+)++
"""
_WORD = re.compile(
    rf"""
      {_AUXILIARY}(?=nt\b) | (?P<not>(?<=[a-z])nt\b)
    | (?P<plain>[a-z]++(?=[ ,]))
    | (?P<address>
        (?:(?:https?|ftp|file)://|www\.|{_DOMAIN}/)[^\s<>"\u201d]*[\w/]
      | [\w.+-]{{1,64}}@[\w-]++(?:\.[\w-]++)++
      | {_DOMAIN}
      | (?<!\w)@\w++
      | {_CODE} )
    | (?:[a-z]\.){{2,}}+
    | \d++(?:[.,:]\d++)++
    | (?P<negated>[^\W_]{_LETTER}{{1,8}}?)(?={_NOT})
    | {_NOT}
    | (?<=[\w.{_INNER}]){_CLITIC}
    | [^\W_\u02bc]{_LETTER}*+(?:(?!{_CLITIC}){_APOSTROPHE}{_LETTER}++)*+
    | (?P<hyphen>(?<=[\w.{_INNER}])[-\u2010\u2011](?=\w|{_LINE_END}\w))
    | \.{{3,}}+ | -{{2,}}+ | `` | ''
    | [^\s\u200b\ufe0f{_INNER}]
    """,
    re.VERBOSE | re.IGNORECASE,
)

_LONGEST = 200
_FULL_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "''": '"'}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


def split_words(text: str) -> Iterator[Word]:
    """The words and marks of `text`. Clitics and the parts of hyphenated words stand alone."""
    for match in _WORD.finditer(text):
        form, shape = _describe(match[0][:_LONGEST], match.lastgroup)
        yield Word(match.start(), match.end(), form, shape)


@lru_cache(maxsize=1 << 16)
def _describe(written: str, kind: str | None) -> tuple[str, Shape]:
    form = "".join(fold(written).split())
    if kind == "address":
        return form, Shape.ADDRESS
    if kind == "hyphen":
        return form, Shape.HYPHEN
    if kind == "not":
        form = "not"
    if form.startswith("--"):
        form = "-"
    form = (_BEFORE_NOT if kind == "negated" else _FULL_FORMS).get(form, form)
    if written.islower():
        return form, Shape.LOWER
    if written[0].isupper() and not any(map(str.isupper, written[1:])):
        return form, Shape.TITLE
    if written.isupper():
        return form, Shape.UPPER
    if written[0].isdigit():
        return form, Shape.NUMBER
    return form, Shape.MIXED if written[0].isalpha() else Shape.MARK


def words_in(words: Sequence[Word], spans: Iterable[Span]) -> list[int]:
    """The positions of the words that overlap `spans`, hyphens left out."""
    return [
        position
        for start, end in spans
        for position in range(
            bisect_right(words, start, key=attrgetter("end")),
            bisect_left(words, end, key=attrgetter("start")),
        )
        if words[position].shape is not Shape.HYPHEN
    ]
