"""What a word can be in raw text: nothing, or one place in a candidate mention.

The encoder gives each word a logit for every role. A word's options are "no mention" and each
candidate that covers it; a candidate's logit adds how well its senses fit the context:

    option(word, candidate) = role logit + FIT_WEIGHT * log sum exp(context . sense)
"""

from itertools import product

from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.wordnet import WordNet
from sensetag.text.candidates import Candidate

FIT_WEIGHT = 0.5

_PLACES = ("alone", "first", "middle", "last", "before gap", "after gap")
ROLES = list(product(_PLACES, PARTS_OF_SPEECH, ("plain", "inflected"), ("common", "name")))
NO_MENTION = len(ROLES)
_PER_PLACE = len(ROLES) // len(_PLACES)


def roles_of(candidate: Candidate, wordnet: WordNet) -> list[int]:
    """The index in `ROLES` for each of a candidate's words."""
    entry, size = candidate.entry, len(candidate.words)
    kind = 4 * wordnet.entry_pos.item(entry) + 2 * candidate.inflected
    kind += wordnet.entry_is_name.item(entry)
    if size == 1:
        return [kind]
    places = [4, *[5] * (size - 1)] if candidate.separated else [1, *[2] * (size - 2), 3]
    return [place * _PER_PLACE + kind for place in places]
