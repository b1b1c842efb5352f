"""The Princeton Gloss Corpus: WordNet's definitions, with their own words tagged."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sensetag.corpora.records import Instance, LabelledText
from sensetag.corpora.stale_keys import current_key
from sensetag.lexicon.records import POS_OF_KEY_DIGIT
from sensetag.lexicon.wordnet import WordNet
from sensetag.text.detokenise import TextBuilder
from sensetag.text.words import Span


def read_gloss_corpus(
    root: Element, wordnet: WordNet, skipped: Counter[str]
) -> Iterator[LabelledText]:
    """One text for each definition that has a tag."""
    for definition in root.iter("def"):
        builder = TextBuilder()
        spans: defaultdict[str, list[Span]] = defaultdict(list)
        keys: defaultdict[str, list[str]] = defaultdict(list)
        tokens = [token for token in definition.iter() if token.tag in ("wf", "cf")]
        if tokens and tokens[-1].text == ";":
            tokens.pop()
        for position, token in enumerate(tokens):
            span = builder.add("".join(token.itertext()))
            # The words of a multiword entry share a `coll` letter.
            for group in token.get("coll", str(position)).split(","):
                spans[group].append(span)
            for tag in token.iter("id"):
                if key := current_key(tag.get("sk", ""), wordnet):
                    keys[tag.get("coll", str(position))].append(key)
                elif not tag.get("sk", "").startswith("purposefully_ignored"):
                    skipped["no such sense in WordNet"] += 1
        name = definition.get("id", "")
        instances = []
        for group, gold in keys.items():
            lemma, _, code = gold[0].rpartition("%")
            if spans[group]:
                pos, where = POS_OF_KEY_DIGIT[code[0]], _joined(spans[group])
                instances.append(Instance(where, lemma, pos, f"{name}.{group}", tuple(gold)))
        if instances:
            yield LabelledText(name, builder.text, tuple(instances))


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    joined = spans[:1]
    for start, end in spans[1:]:
        if start - joined[-1][1] <= 1:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return tuple(joined)
