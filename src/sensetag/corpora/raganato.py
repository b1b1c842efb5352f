"""The XML of Raganato, Camacho-Collados and Navigli's (2017) evaluation framework."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sensetag.corpora.keys import read_key
from sensetag.corpora.records import SENSELESS, Hint, Instance, LabelledText
from sensetag.corpora.sources import Source, attribute
from sensetag.errors import SensetagError
from sensetag.lexicon.records import POS_OF_UNIVERSAL_TAG
from sensetag.text.detokenise import TextBuilder

_FUNCTION_WORDS = ("DET", "ADP", "CONJ", "PRON")


def read_raganato(root: Element, place: str, key_file: Source | None) -> Iterator[LabelledText]:
    """The documents of one `.data.xml` file, with the senses in its `.gold.key.txt`."""
    ids = Counter(attribute(token, "id", place) for token in root.iter("instance"))
    for identifier, count in ids.most_common(1):
        if count > 1:
            raise SensetagError(f"{place}: the id {identifier} is repeated; make each id unique")
    key = read_key(key_file, known=ids) if key_file else {}
    if key_file and (missing := [identifier for identifier in ids if identifier not in key]):
        raise SensetagError(f"{key_file.place}: no line for {missing[0]}; add its sense")
    for document in root.iter("text"):
        builder = TextBuilder()
        instances, hints = [], []
        for sentence in document.iter("sentence"):
            for token in sentence:
                span = builder.add(token.text or "")
                if token.tag == "instance":
                    identifier, lemma = token.attrib["id"], attribute(token, "lemma", place)
                    pos, gold = _pos(token, place), key.get(identifier, ())
                    instances.append(Instance((span,), lemma, pos, identifier, gold))
                elif token.get("pos") in _FUNCTION_WORDS:
                    hints.append(Hint(span, SENSELESS))
            builder.end_sentence()
        yield LabelledText(document.get("id", ""), builder.text, tuple(instances), tuple(hints))


def _pos(token: Element, place: str) -> str:
    tag = attribute(token, "pos", place)
    if tag.upper() not in POS_OF_UNIVERSAL_TAG:
        remedy = f"use one of {', '.join(POS_OF_UNIVERSAL_TAG)}"
        raise SensetagError(f"{place}: {token.get('id')} has the part of speech {tag}; {remedy}")
    return POS_OF_UNIVERSAL_TAG[tag.upper()]
