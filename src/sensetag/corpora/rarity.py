"""Telling common senses from rare ones."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from sensetag.corpora.records import Corpus
from sensetag.lexicon.wordnet import WordNet

FIRST, NON_FIRST, UNSEEN = "first senses", "non-first senses", "unseen senses"


def by_rarity(gold: Mapping[str, Collection[str]], wordnet: WordNet) -> dict[str, list[str]]:
    """The ids in each group that has any. A sense is unseen if WordNet counts no use of it."""
    groups: dict[str, list[str]] = {FIRST: [], NON_FIRST: [], UNSEEN: []}
    for identifier, keys in gold.items():
        indices = (wordnet.sense_index(key) for key in keys)
        if senses := [wordnet.sense(index) for index in indices if index is not None]:
            groups[FIRST if any(s.number == 1 for s in senses) else NON_FIRST].append(identifier)
            if not any(sense.count for sense in senses):
                groups[UNSEEN].append(identifier)
    return {name: ids for name, ids in groups.items() if ids}


def rare_only(corpus: Corpus, wordnet: WordNet) -> Corpus:
    """The corpus with only those instances whose sense is not WordNet's first."""
    rare = set(by_rarity(corpus.gold(), wordnet).get(NON_FIRST, ()))
    texts = (
        replace(text, instances=tuple(one for one in text.instances if one.id in rare))
        for text in corpus.texts
    )
    return replace(corpus, texts=tuple(text for text in texts if text.instances))
