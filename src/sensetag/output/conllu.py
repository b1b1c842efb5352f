"""Tagged text as CoNLL-U, with the senses in the MISC column."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from sensetag.lexicon.records import POS_OF_UNIVERSAL_TAG
from sensetag.output.columns import printable
from sensetag.output.tagged import Tagged
from sensetag.results import Mention
from sensetag.text.conllu import Line
from sensetag.text.sentences import split_sentences

_UPOS = {pos: tag for tag, pos in POS_OF_UNIVERSAL_TAG.items()}
_OURS = ("Sense", "Synset", "Supersense", "SenseConf", "SenseAlt", "SenseOf")
_ESCAPES = str.maketrans({"|": "\\p", "\\": "\\\\", " ": "\\s"})


def conllu(document: Tagged) -> Iterator[str]:
    """The user's own lines if there are any, or else a line for each of our words.

    A mention's first word gets `Sense`, and each other gets `SenseOf`, the first word's number.
    """
    mentions = iter(document.mentions)
    coming = next(mentions, None)
    open_mentions: list[tuple[Mention, str]] = []
    for content, span in document.lines or _own_lines(document):
        if span is None:
            open_mentions = open_mentions if content else []
            yield content + "\n"
            continue
        fields, starting = content.split("\t"), []
        while coming and coming.spans[0][0] < span[1]:
            starting.append(coming)
            coming = next(mentions, None)
        open_mentions = [own for own in open_mentions if own[0].spans[-1][1] > span[0]]
        notes = [n for n in fields[9].split("|") if n != "_" and n.partition("=")[0] not in _OURS]
        if starting:
            # A user's token can hold several, as `half-eaten` does; the last is its head.
            mention = starting[-1]
            notes += _notes(mention)
            open_mentions.append((mention, fields[0]))
            if not document.lines:
                fields[2:4] = printable(mention.lemma), _UPOS.get(mention.pos, "X")
        else:
            notes += [
                f"SenseOf={head}"
                for mention, head in open_mentions
                if any(start < span[1] and span[0] < end for start, end in mention.spans)
            ]
        yield "\t".join([*fields[:9], "|".join(notes) or "_"]) + "\n"


def _notes(mention: Mention) -> Iterable[str]:
    others = ",".join(one.sense for one in mention.alternatives)
    values = (
        mention.sense,
        mention.synset,
        mention.supersense,
        f"{mention.confidence:.3f}",
        others,
    )
    pairs = zip(_OURS, values, strict=False)
    return (f"{name}={printable(value).translate(_ESCAPES)}" for name, value in pairs if value)


def _own_lines(document: Tagged) -> Iterator[Line]:
    text, name = document.text, printable(str("text" if document.id is None else document.id))
    for number, words in enumerate(split_sentences(text), 1):
        if number == 1:
            yield Line(f"# newdoc id = {name}")
        forms = ["".join(text[word.start : word.end].split()) for word in words]
        closed = [one.end == other.start for one, other in pairwise(words)] + [False]
        spaced = (form + " " * (not join) for form, join in zip(forms, closed, strict=True))
        yield Line(f"# sent_id = {'_'.join(name.split())}-{number}")
        yield Line(f"# text = {''.join(spaced).rstrip()}")
        for place, word in enumerate(words):
            misc = "SpaceAfter=No" if closed[place] else "_"
            columns = [str(place + 1), forms[place], *"_______", misc]
            yield Line("\t".join(columns), (word.start, word.end))
        yield Line("")
