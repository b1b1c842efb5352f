"""World knowledge (section 3): each label's classes, and WordNet's texts as their examples."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sensetag.classes.maps import ALONE, class_map
from sensetag.classes.options import ClassOptions
from sensetag.classes.vectors import sense_vectors
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.records import Corpus
from sensetag.corpora.wordnet_texts import definition_text
from sensetag.features.examples import read_examples
from sensetag.lexicon.hierarchy import Hierarchy
from sensetag.lexicon.wordnet import WordNet

Classes = Callable[[str], tuple[str, ...]]
"""A label's classes, narrowest first. `P` and `U` have none."""


def classes_of(kind: str, wordnet: WordNet) -> Classes:
    """`supersenses` come from the key itself, so they serve any WordNet version."""
    hierarchy = Hierarchy(wordnet)
    learned = _learned(wordnet) if kind == "learned" else None

    @cache
    def classes(label: str) -> tuple[str, ...]:
        fields = label.partition("%")[2].split(":")
        if kind == "none" or len(fields) != 5 or not fields[1].isdigit():
            return ()
        supersense = tuple(wordnet.supersenses[int(fields[1]) :][:1])
        sense = None if kind == "supersenses" else wordnet.sense_index(label)
        if learned is not None:
            known = sense is not None and learned[sense] != ALONE
            return (f"learned class {learned[sense]}",) if known else ()
        if sense is None:
            return supersense
        synset = int(wordnet.sense_synset[sense])
        return (*(names(node) for node in (synset, *hierarchy.ancestors(synset))), *supersense)

    names = cache(lambda synset: wordnet.synset(synset).name)
    return classes


@cache
def _learned(wordnet: WordNet) -> NDArray[np.int32]:
    examples = read_examples([read_corpus("semcor", wordnet)], wordnet)
    maps = []
    for pos, kind in (("n", "context"), ("v", "pos"), ("a", "context")):
        options = ClassOptions(features=kind, normalise=True)
        maps.append(class_map(wordnet, pos, sense_vectors(examples[pos], kind), options))
    return np.asarray(np.max(maps, axis=0))


def nearby_definitions(labels: Iterable[str], wordnet: WordNet) -> Corpus:
    """The definitions of the labels' synsets, and of those directly above and below them."""
    senses = (wordnet.sense_index(label) for label in labels)
    synsets = {int(wordnet.sense_synset[sense]) for sense in senses if sense is not None}
    synsets |= {near for own in synsets for near in wordnet.related(own, "hypernym", "hyponym")}
    firsts = np.unique(wordnet.sense_synset, return_index=True)[1]
    texts = tuple(definition_text(wordnet, int(firsts[synset])) for synset in sorted(synsets))
    return Corpus("wordnet-definitions", texts, wordnet.digest)


class Background:
    """Examples labelled only by their classes, for one part of speech."""

    def __init__(self, labels: Sequence[str], classes: Classes) -> None:
        self._count = len(labels)
        under = defaultdict(list)
        for example, label in enumerate(labels):
            for name in classes(label):
                under[name].append(example)
        self._under = {name: np.array(examples) for name, examples in under.items()}

    def choose(
        self, classes: Sequence[Sequence[str]], limit: int | None, random: np.random.Generator
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The examples that tell a word's labels apart, and the labels that each is evidence for.

        Those are the labels with which it shares the narrowest class. Narrow ones are kept first.
        """
        sizes = np.full((len(classes), self._count), self._count + 1, np.int32)
        for row, own in zip(sizes, classes, strict=True):
            groups = [self._under[name] for name in own if name in self._under]
            for group in sorted(groups, key=len, reverse=True):
                row[group] = len(group)
        narrowest = sizes.min(0)
        useful = np.flatnonzero(narrowest < sizes.max(0))
        if limit is not None and len(useful) > limit:
            useful = useful[np.argpartition(narrowest[useful] + random.random(len(useful)), limit)]
            useful = useful[:limit]
        return useful, np.equal(sizes[:, useful], narrowest[useful]).T
