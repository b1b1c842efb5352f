"""The three kinds of feature in Kohomban and Lee (2007), section 4.2.

The grammatical relations are those listed in their 2005 paper, read from spaCy's dependencies.
"""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from sensetag.features.parse import Parse, Place
from sensetag.text.words import Shape

WIDEST = 3
KINDS = ("context", "pos", "relations")

_SUBJECTS = ("nsubj", "csubj")
# A passive's subject is what its verb acts on.
_OBJECTS = ("dobj", "nsubjpass", "dative", "attr", "oprd", "acomp")
_PREPOSITIONS = ("prep", "agent")


def features(parse: Parse, place: Place) -> dict[str, list[str]]:
    """A target's features of each kind. Those of a window are `offset=value`, one an offset."""
    window = list(_window(parse, place))
    return {
        "context": [f"{o}={'' if p is None else parse.words[p].form}" for o, p in window],
        "pos": [f"{o}={'' if p is None else parse.analyses[p].tag}" for o, p in window],
        "relations": sorted(set(_relations(parse, place))),
    }


def _window(parse: Parse, place: Place) -> Iterator[tuple[int, int | None]]:
    """The nearest words on each side, without punctuation and within the sentence."""
    before = range(place.first - 1, place.sentence.start - 1, -1)
    for side, positions in ((-1, before), (1, range(place.last + 1, place.sentence.stop))):
        words = (p for p in positions if parse.words[p].shape not in (Shape.MARK, Shape.HYPHEN))
        for distance, position in enumerate(islice(chain(words, repeat(None)), WIDEST), 1):
            yield side * distance, position


def _relations(parse: Parse, place: Place) -> Iterator[str]:
    def lemma(position: int) -> str:
        return parse.analyses[position].lemma

    relation = parse.analyses[place.head].relation
    if (parent := parse.parent(place.head)) is not None:
        if relation in _SUBJECTS:
            yield f"subject of={lemma(parent)}"
        elif relation in _OBJECTS:
            yield f"object of={lemma(parent)}"
        elif relation in ("amod", "advmod", "compound", "poss"):
            yield f"modifies={lemma(parent)}"
        elif relation == "xcomp":
            yield f"infinitive after={lemma(parent)}"
        elif relation in ("pobj", "pcomp") and (linked := parse.parent(parent)) is not None:
            yield f"after={lemma(parent)}"
            yield f"after={lemma(linked)} {lemma(parent)}"
    for child in parse.children(place.head):
        relation = parse.analyses[child].relation
        if place.first <= child <= place.last:
            continue
        if relation in _SUBJECTS:
            yield f"subject={lemma(child)}"
        elif relation in _OBJECTS:
            yield f"object={lemma(child)}"
        elif relation in ("amod", "advmod", "compound", "poss", "prt"):
            yield f"modifier={lemma(child)}"
        elif relation == "xcomp":
            yield f"infinitive={lemma(child)}"
        elif relation in _PREPOSITIONS:
            yield f"before={lemma(child)}"
            for linked in parse.children(child, "pobj", "pcomp"):
                yield f"before={lemma(child)} {lemma(linked)}"
