"""STREUSLE's CoNLL-U-Lex files (Schneider et al.), for their noun and verb supersenses."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sensetag.corpora.records import NAME, Hint, Instance, LabelledText
from sensetag.corpora.sources import Source
from sensetag.errors import SensetagError
from sensetag.text.words import Span

_PREFIXES = {"n": "noun", "v": "verb"}
_RENAMED = {"noun.naturalobject": "noun.object", "noun.other": "noun.Tops"}


# The files of WordNet's topmost nouns' hyponyms, where a noun is not named as its file is.
_TOPS = {"psychological_feature": "cognition", "motivation": "motive", "measure": "quantity"}
_TOPS |= {"natural_object": "object", "article": "artifact", "nutrient": "food"}
_NOUN_FILES = """act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state
    substance time""".split()  # noqa: SIM905


def coarse_label(synset: str, supersense: str) -> str:
    """A synset's label in STREUSLE, which files `food` under food where WordNet has `noun.Tops`."""
    head = synset.partition(".")[0]
    file = _TOPS.get(head, head)
    return f"noun.{file}" if supersense == "noun.Tops" and file in _NOUN_FILES else supersense


class _Token(NamedTuple):
    span: Span
    part_of_speech: str
    expression: str
    lemma: str
    supersense: str


def read_streusle(source: Source) -> Iterator[LabelledText]:
    """Each review. An instance's gold label is a supersense; proper names are `NAME` hints."""
    name, text, sentence, joined = "", "", 0, range(0)
    tokens: list[_Token] = []
    for number, line in enumerate(source.text().splitlines(), 1):
        fields = line.split("\t")
        if line.startswith("# newdoc"):
            if tokens:
                yield _document(name, text, tokens)
            name, text, tokens = line.partition("=")[2].strip(), "", []
        elif not line.strip():
            sentence, joined = sentence + 1, range(0)
            if text and not text[-1].isspace():
                text += " "
            if text.rstrip()[-1:] not in ".!?":
                text = text.rstrip() + "\n\n"
        elif not line.startswith("#") and len(fields) != 19:
            message = f"{len(fields)} columns; CoNLL-U-Lex has 19, separated by tabs"
            raise SensetagError(f"{source.place}, line {number}: {message}")
        elif re.fullmatch(r"\d+-\d+", fields[0]):
            # One written word, such as `can't`, whose parts follow on their own lines.
            first, last = map(int, fields[0].split("-"))
            joined = range(first, last + ("SpaceAfter=No" in fields[9]))
        elif fields[0].isdigit():
            group = f"t{fields[0]}" if fields[10] == "_" else "m" + fields[10].partition(":")[0]
            span = (len(text), len(text) + len(fields[1]))
            tokens.append(_Token(span, fields[3], f"s{sentence}.{group}", fields[12], fields[13]))
            closed = "SpaceAfter=No" in fields[9] or int(fields[0]) in joined
            text += fields[1] + ("" if closed else " ")
    if tokens:
        yield _document(name, text, tokens)


def _document(name: str, text: str, tokens: list[_Token]) -> LabelledText:
    instances, hints = [], []
    ordered = sorted(tokens, key=lambda token: token.expression)
    for expression, group in groupby(ordered, key=lambda token: token.expression):
        members = list(group)
        pos, _, label = members[0].supersense.lower().partition(".")
        spans = tuple(token.span for token in members)
        if any(token.part_of_speech == "PROPN" for token in members):
            hints += [Hint(span, NAME) for span in spans]
        elif pos in _PREFIXES:
            supersense = f"{_PREFIXES[pos]}.{label}"
            gold = (_RENAMED.get(supersense, supersense),)
            instances.append(Instance(spans, members[0].lemma, pos, f"{name}.{expression}", gold))
    instances.sort(key=lambda instance: instance.spans)
    return LabelledText(name, text, tuple(instances), tuple(hints))
