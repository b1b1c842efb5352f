"""SemCor 3.0, in the XML that NLTK distributes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from xml.etree.ElementTree import Element

from sensetag.corpora.records import NAME, SENSELESS, Hint, Instance, LabelledText
from sensetag.corpora.stale_keys import current_key
from sensetag.lexicon.records import POS_OF_KEY_DIGIT
from sensetag.lexicon.wordnet import WordNet
from sensetag.text.candidates import PARTICLES
from sensetag.text.detokenise import TextBuilder

_POS_OF_TAG = {"NN": "n", "NNS": "n", "JJ": "a", "RB": "r"}


def read_semcor(root: Element, wordnet: WordNet, skipped: Counter[str]) -> Iterator[LabelledText]:
    """The documents of one file. Tags with no sense in `wordnet` are counted in `skipped`."""
    for context in root.iter("context"):
        yield _document(context, wordnet, skipped)


def _document(context: Element, wordnet: WordNet, skipped: Counter[str]) -> LabelledText:
    name = context.get("filename", "text")
    builder = TextBuilder()
    instances: list[Instance] = []
    hints = []
    for sentence_number, sentence in enumerate(context.iter("s"), 1):
        found: dict[int, Instance] = {}
        for position, token in enumerate(sentence):
            span = builder.add(token.text or "")
            distance = token.get("dc", "")
            if re.fullmatch(r"-\d+", distance) and (head := position + int(distance)) in found:
                found[head] = replace(found[head], spans=(*found[head].spans, span))
            elif "lexsn" in token.attrib and "pn" not in token.attrib:
                if gold := _keys(token, wordnet):
                    lemma, _, code = gold[0].rpartition("%")
                    identifier = f"{name}.s{sentence_number}.t{position}"
                    pos = POS_OF_KEY_DIGIT[code[0]]
                    found[position] = Instance((span,), lemma, pos, identifier, gold)
                else:
                    skipped["no such sense in WordNet"] += 1
            elif kind := _hint(token):
                hints.append(Hint(span, kind))
        instances += found.values()
        builder.end_sentence()
    return LabelledText(name, builder.text, tuple(instances), tuple(hints))


def _keys(token: Element, wordnet: WordNet) -> tuple[str, ...]:
    lemma = token.get("lemma", "").lower().replace("n't", "not")
    pairs = zip_longest(
        *(token.get(name, "").split(";") for name in ("lexsn", "wnsn")), fillvalue=""
    )
    keys = (current_key(f"{lemma}%{code}", wordnet, number=number) for code, number in pairs)
    return tuple(dict.fromkeys(key for key in keys if key))


def _hint(token: Element) -> str | None:
    written, tag = token.text or "", token.get("pos", "")
    if "pn" in token.attrib:
        # A lone surname is seldom the famous bearer whom WordNet lists.
        return SENSELESS if token.get("pn") == "person" and "_" not in written else NAME
    if written.lower() in PARTICLES and tag in ("RP", "RB"):
        # SemCor marks few separated verbs, so this may be the end of one.
        return None
    if token.get("cmd") == "ignore" or token.get("ot") == "notag":
        return SENSELESS
    return _POS_OF_TAG.get(tag) if token.get("cmd") == "tag" else None
