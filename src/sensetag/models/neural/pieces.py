"""An encoder's vocabulary: words cut into word pieces."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tokenizers import Tokenizer

from sensetag.text.sentences import split_sentences
from sensetag.text.windows import Pieces, Window, pack_windows
from sensetag.text.words import Shape, Word

WINDOW = 128
"""Pieces that the encoder reads at once, its two marker pieces included."""

_MOST_PIECES = 8
_LONGEST_WORD = 100
_LONGEST_ACRONYM = 4


class Vocabulary:
    """Cuts each word on its own, so that a word's pieces can be cached."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.opener, self.closer = tokenizer.encode("").ids
        self._unknown = tokenizer.token_to_id("[UNK]") or 0
        self._pieces = lru_cache(maxsize=1 << 16)(self._cut_one)
        self._is_cased = self._pieces("A") != self._pieces("a")

    def _cut_one(self, form: str) -> Pieces:
        ids = self.tokenizer.encode(form[:_LONGEST_WORD], add_special_tokens=False).ids
        return tuple(ids[:_MOST_PIECES]) or (self._unknown,)

    def cut(self, words: Sequence[Word]) -> list[Pieces]:
        """The pieces of each word of a sentence."""
        forms = _respelt(words) if self._is_cased else [word.form for word in words]
        return list(map(self._pieces, forms))

    def windows(self, text: str) -> Iterator[Window]:
        """The windows that `text` is read in."""
        return pack_windows(split_sentences(text), self.cut, WINDOW - 2)


def _respelt(words: Sequence[Word]) -> Iterator[str]:
    """Folded words with their capitals and spaces back, for an encoder that was trained on them."""
    for before, (start, _, form, shape) in zip([None, *words], words, strict=False):
        joined = before and before.end == start and not (before.form[-1:] + form[:1]).isalpha()
        if shape is Shape.TITLE:
            form = form.capitalize()
        elif shape is Shape.UPPER and len(form) <= _LONGEST_ACRONYM:
            form = form.upper()
        yield form if joined else f" {form}"
