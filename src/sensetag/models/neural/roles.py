"""What a word can be in raw text: nothing, or one place in a candidate mention.

The encoder gives each word a logit for every role. A word's options are "no mention" and each
candidate that covers it; a candidate's logit adds how well its senses fit the context:

    option(word, candidate) = role logit + FIT_WEIGHT * log sum exp(context . sense)
"""

from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from sensetag.lexicon.lexicon import Lexicon
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.models.neural.ragged import Indices
from sensetag.text.candidates import Candidate

FIT_WEIGHT = 0.5

_PLACES = ("alone", "first", "middle", "last", "before gap", "after gap")
ROLES = list(product(_PLACES, PARTS_OF_SPEECH, ("plain", "inflected"), ("common", "name")))
NO_MENTION = len(ROLES)
_PER_PLACE = len(ROLES) // len(_PLACES)


class Members(NamedTuple):
    """Every word of every candidate: the candidate's number, the word's, and one of `ROLES`."""

    owners: Indices
    words: Indices
    roles: Indices
    sizes: Indices


def members_of(candidates: Sequence[Candidate], lexicon: Lexicon) -> Members:
    """The candidates laid end to end. Parts of speech that WordNet lacks take a noun's roles."""
    covered, entries, inflected, separated = zip(*candidates, strict=True)
    sizes = np.fromiter(map(len, covered), np.int64, len(covered))
    owners = np.arange(len(covered)).repeat(sizes)
    numbers = np.array(entries)
    kinds = 4 * (lexicon.entry_pos[numbers] % len(PARTS_OF_SPEECH)) + 2 * np.array(inflected)
    roles = (kinds + lexicon.entry_is_name[numbers])[owners]
    starts = sizes.cumsum() - sizes
    for number in np.flatnonzero(sizes > 1).tolist():
        size = len(covered[number])
        places = [4, *[5] * (size - 1)] if separated[number] else [1, *[2] * (size - 2), 3]
        roles[starts[number] : starts[number] + size] += np.array(places) * _PER_PLACE
    return Members(owners, np.fromiter(chain.from_iterable(covered), np.int64), roles, sizes)
