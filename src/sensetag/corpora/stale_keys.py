"""Recovering sense keys that a corpus spells as an earlier WordNet did."""

import re

from sensetag.lexicon.records import POS_OF_KEY_DIGIT
from sensetag.lexicon.wordnet import WordNet

_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")


def current_key(key: str, wordnet: WordNet, *, number: str = "") -> str | None:
    """The key itself if it exists, or else the one sense that it can mean.

    That is the sense with this `number`, the only satellite of the same head word, or the
    entry's only sense if it is in the same lexicographer file.
    """
    key = _POSITION_MARKER.sub("", key.lower())
    lemma, _, code = key.rpartition("%")
    entry = wordnet.entry(lemma, POS_OF_KEY_DIGIT.get(code[:1], ""))
    keys = [] if entry is None else [wordnet.key(sense) for sense in wordnet.sense_range(entry)]
    if key in keys:
        return key
    if code.count(":") != 4:
        return None
    _, file, _, head, _ = code.split(":")
    for meant in (
        [own for place, own in enumerate(keys, 1) if str(place) == number],
        [own for own in keys if own.endswith(code[1:]) and head],
        [own for own in keys if own.split(":")[-2] == head and head],
        [own for own in keys if own.split(":")[-4] == file and len(keys) == 1],
    ):
        if len(meant) == 1:
            return meant[0]
    return None
