"""A class map for people: its measures, sample members, and a table."""

import csv
from collections.abc import Iterator
from typing import TextIO

import numpy as np

from sensetag.classes.maps import ALONE, ClassMap
from sensetag.classes.measures import information_gain, sense_loss
from sensetag.features.examples import Examples
from sensetag.lexicon.wordnet import WordNet


def summary(wordnet: WordNet, examples: Examples, classes: ClassMap, samples: int) -> Iterator[str]:
    """Lines with the measures on `examples`, then each class with its commonest senses."""
    loss = sense_loss(wordnet, classes, examples.senses[:, None].tolist())
    yield f"{classes.max() + 1} classes, {len(examples.senses)} examples\n"
    yield f"sense loss: {loss:.1%}\n"
    for kind in ("context", "pos"):
        gain = information_gain(examples, classes, kind)
        yield f"information gain, {kind}: {gain.bits:.3f} bits (gain ratio {gain.ratio:.3f})\n"
    yield "\nclass  senses  examples  commonest senses\n"
    counts = np.bincount(examples.senses, minlength=len(classes))
    for label in range(classes.max() + 1):
        members = np.flatnonzero(classes == label)
        commonest = members[np.argsort(-counts[members], kind="stable")[:samples]].tolist()
        names = ", ".join(
            f"{sense.lemma}/{sense.number}" for sense in map(wordnet.sense, commonest)
        )
        yield f"{label:5}  {len(members):6}  {counts[members].sum():8}  {names}\n"


def write_table(
    wordnet: WordNet, examples: Examples, classes: ClassMap, stream: TextIO, delimiter: str
) -> None:
    """A row for each sense that is in a class."""
    counts = np.bincount(examples.senses, minlength=len(classes))
    table = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    table.writerow(["sense", "synset", "supersense", "class", "examples"])
    for index in np.flatnonzero(classes != ALONE).tolist():
        sense = wordnet.sense(index)
        synset = sense.synset
        table.writerow([sense.key, synset.name, synset.supersense, classes[index], counts[index]])
