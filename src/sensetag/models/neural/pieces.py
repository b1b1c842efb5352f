"""The encoder's vocabulary: words cut into word pieces."""

from functools import lru_cache

from tokenizers import Tokenizer

WINDOW = 128
"""Pieces that the encoder reads at once, its two marker pieces included."""

_MOST_PIECES = 8
_LONGEST_WORD = 100


class Vocabulary:
    """Cuts each word on its own, so that a word's pieces can be cached."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.opener, self.closer = tokenizer.encode("").ids
        self._unknown = tokenizer.token_to_id("[UNK]") or 0
        self.pieces = lru_cache(maxsize=1 << 16)(self._pieces)

    def _pieces(self, form: str) -> tuple[int, ...]:
        ids = self.tokenizer.encode(form[:_LONGEST_WORD], add_special_tokens=False).ids
        return tuple(ids[:_MOST_PIECES]) or (self._unknown,)

    def size(self, form: str) -> int:
        """How many pieces a word takes."""
        return len(self.pieces(form))
