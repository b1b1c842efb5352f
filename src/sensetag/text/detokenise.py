"""Turning a tokenised corpus back into running text."""

import re

from sensetag.text.words import Span

_SYMBOLS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}]+|''?|n't|'(?:s|d|m|re|ve|ll)", re.IGNORECASE)
_NO_SPACE_AFTER = frozenset(["(", "[", "{", "$", "``", "`"])
_QUOTES = {"``": '"', "''": '"', "`": "'"}


class TextBuilder:
    """Joins Treebank-style tokens as a writer would have typed them."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._separator = ""
        self._in_quotes = False

    def add(self, token: str) -> Span:
        """Append a token, or several joined by spaces or underscores, and return its span."""
        spans = [self._add(part) for part in token.replace("_", " ").split()]
        return (spans[0][0], spans[-1][1]) if spans else (self._length, self._length)

    def _add(self, token: str) -> Span:
        token = _SYMBOLS.get(token.upper(), token)
        if token == '"':
            token = "''" if self._in_quotes else "``"
        if token in ("``", "''"):
            self._in_quotes = token == "``"
        if self._separator == " " and _NO_SPACE_BEFORE.fullmatch(token):
            self._separator = ""
        written = _QUOTES.get(token, token)
        start = self._length + len(self._separator)
        self._parts += [self._separator, written]
        self._length = start + len(written)
        self._separator = "" if token in _NO_SPACE_AFTER else " "
        return start, self._length

    def end_sentence(self) -> None:
        """Mark a sentence's end. One with no final mark, such as a heading, gets a blank line."""
        if self._parts and self._parts[-1][-1] not in ".!?\"';:)":
            self._separator = "\n\n"

    @property
    def text(self) -> str:
        """The text so far."""
        return "".join(self._parts)
