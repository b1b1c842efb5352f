"""What every writer of tagged text reads."""

from collections.abc import Iterable
from typing import NamedTuple

from sensetag.results import Mention
from sensetag.text.conllu import Line


class Tagged(NamedTuple):
    """One document, whose `mentions` can be read once. A writer never holds them all.

    An `id` of `None` stands for the only text there is. `lines` are those of a CoNLL-U input.
    """

    id: object
    text: str
    mentions: Iterable[Mention]
    lines: list[Line] | None = None
