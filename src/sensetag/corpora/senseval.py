"""The lexical-sample and all-words files of Senseval-2 and -3, as they were distributed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from html.entities import html5
from xml.etree.ElementTree import Element

from sensetag.corpora.keys import read_key
from sensetag.corpora.records import Instance, LabelledText
from sensetag.corpora.sources import Source, attribute
from sensetag.errors import SensetagError
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.text.detokenise import TextBuilder
from sensetag.text.words import Span

_CHARACTERS = html5 | {"bquo;": '"', "equo;": '"', "rehy;": "-"}
# The British National Corpus's markup, which the test file has in square brackets.
_MARKUP = re.compile(r"\[/?[a-z]+\d?(?: [a-z]+=[^\]]*)?\]")
_TREEBANK_TRACE = re.compile(r"0|\*.*")


def without_entities(xml: str) -> str:
    """A lexical sample's text with the entities of its missing DTD spelt as numbers."""
    return re.sub(
        r"&([A-Za-z]\w*;)",
        lambda name: "".join(f"&#{ord(c)};" for c in _CHARACTERS.get(name[1], " ")),
        xml,
    )


def read_lexical_sample(root: Element, source: Source) -> Iterator[LabelledText]:
    """One text for each instance. Its id is `item instance`, as in a key file."""
    for lexelt in root.iter("lexelt"):
        item = attribute(lexelt, "item", source.place)
        lemma, _, pos = item.replace("-", ".").rpartition(".")
        if not lemma or pos.lower() not in tuple(PARTS_OF_SPEECH):
            remedy = "end it with .n, .v, .a or .r"
            raise SensetagError(f"{source.line_of(item)}: {item} has no part of speech; {remedy}")
        lemma = item[: len(lemma)]
        for instance in lexelt.iter("instance"):
            name = attribute(instance, "id", source.place)
            context = instance.find("context")
            text, spans = ("", []) if context is None else _context(context)
            if not spans:
                remedy = "put <head> round its target word"
                raise SensetagError(f"{source.line_of(name)}: {name} has no head; {remedy}")
            gold = tuple(attribute(a, "senseid", source.place) for a in instance.iter("answer"))
            # Senseval-2's keys name the item as its ids do: `colorless` for `colourless.a`.
            word = item if name.startswith(f"{item}.") else name.rpartition(".")[0] or lemma
            target = Instance(tuple(spans), lemma, pos.lower(), f"{word} {name}", gold)
            yield LabelledText(name, text, (target,))


def _context(context: Element) -> tuple[str, list[Span]]:
    """The text, and the spans of its first head and then of any satellites."""
    text = _MARKUP.sub(" ", context.text or "")
    heads: list[Span] = []
    satellites: list[Span] = []
    for element in context:
        written = "".join(element.itertext()).strip()
        text += " " if text[-1:].isalnum() else ""
        if written:
            (heads if element.tag == "head" else satellites).append(
                (len(text), len(text + written))
            )
        after = _MARKUP.sub(" ", element.tail or "")
        text += written + (" " if after[:1].isalnum() else "") + after
    return text, heads and heads[:1] + satellites


def read_all_words(root: Element, source: Source) -> Iterator[LabelledText]:
    """The documents. The files give no lemmas or parts of speech, so those are left empty."""
    for document in root.iter("text"):
        builder = TextBuilder()
        _add_tokens(builder, document.text)
        places, heads = {}, []
        for element in document:
            span = builder.add(element.text or "")
            if element.tag == "head":
                heads.append((element, span))
            else:
                places[element.get("id")] = span
            _add_tokens(builder, element.tail)
        name, instances = attribute(document, "id", source.place), []
        for head, span in heads:
            spans = (span, *(places[s] for s in head.get("sats", "").split() if s in places))
            identifier = f"{name} {attribute(head, 'id', source.place)}"
            instances.append(Instance(spans, "", "", identifier, ()))
        yield LabelledText(name, builder.text, tuple(instances))


def _add_tokens(builder: TextBuilder, tokens: str | None) -> None:
    for token in (tokens or "").split():
        if not _TREEBANK_TRACE.fullmatch(token):
            builder.add(token)


def with_key(
    texts: list[LabelledText], key_file: Source | None, skipped: Counter[str]
) -> list[LabelledText]:
    """Texts without answers of their own, given those in the key file."""
    instances = [instance for text in texts for instance in text.instances]
    if key_file is None or any(instance.gold for instance in instances):
        return texts
    key = read_key(key_file, known={instance.id for instance in instances})
    if len(key) < len(instances):
        skipped["head with no line in the key"] += len(instances) - len(key)
    return [
        replace(
            text, instances=tuple(replace(i, gold=key[i.id]) for i in text.instances if i.id in key)
        )
        for text in texts
    ]
