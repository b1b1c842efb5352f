"""Labelled corpora as tables of Kohomban and Lee's features, one for each part of speech."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensetag.corpora.records import Corpus, Instance
from sensetag.errors import SensetagError
from sensetag.features.kohomban_lee import KINDS, features
from sensetag.features.parse import Parse, Place
from sensetag.features.parser import parse_corpus
from sensetag.features.table import FeatureTable
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.wordnet import WordNet

_log = logging.getLogger(__name__)


class Placed(NamedTuple):
    """An instance in its parsed text. Texts are numbered through all the corpora."""

    document: int
    parse: Parse
    place: Place
    instance: Instance


def placed_instances(corpora: Sequence[Corpus]) -> Iterator[Placed]:
    """Every instance that has a gold sense and stands on a word; the rest are reported."""
    first = 0
    for corpus in corpora:
        if not corpus.gold():
            raise SensetagError(f"{corpus.name}: no senses to learn; put its gold key beside it")
        parses = parse_corpus([text.text for text in corpus.texts])
        left_out = 0
        for number, (text, parse) in enumerate(zip(corpus.texts, parses, strict=True), first):
            for instance in text.instances:
                if instance.gold and (place := parse.place(instance)):
                    yield Placed(number, parse, place, instance)
                else:
                    left_out += 1
        if left_out:
            _log.warning("%s: left out %d instances with no sense or word", corpus.name, left_out)
        first += len(corpus.texts)


@dataclass(frozen=True)
class Examples:
    """The examples of one part of speech: each one's sense, document and features."""

    senses: NDArray[np.int32]
    documents: NDArray[np.int32]
    tables: dict[str, FeatureTable]

    def take(self, rows: NDArray[np.int64]) -> "Examples":
        """These examples, in this order."""
        tables = {kind: table.take(rows) for kind, table in self.tables.items()}
        return Examples(self.senses[rows], self.documents[rows], tables)

    def row(self, example: int) -> dict[str, NDArray[np.int32]]:
        """One example's features of each kind, as columns."""
        return {kind: table.row(example) for kind, table in self.tables.items()}

    def joined(self, more: "Examples") -> "Examples":
        """These examples and then `more`, whose documents are numbered on from ours."""
        documents = more.documents + self.documents.max(initial=-1) + 1
        return Examples(
            np.concatenate([self.senses, more.senses]),
            np.concatenate([self.documents, documents]),
            {kind: table.joined(more.tables[kind]) for kind, table in self.tables.items()},
        )


def read_examples(corpora: Sequence[Corpus], wordnet: WordNet) -> dict[str, Examples]:
    """The examples of each part of speech. Of several gold senses, the first known is taken."""
    found: dict[str, list[tuple[int, int, dict[str, list[str]]]]] = {p: [] for p in PARTS_OF_SPEECH}
    numbers = cache(wordnet.sense_index)
    unknown = 0
    for document, parse, place, instance in placed_instances(corpora):
        sense = next((s for s in map(numbers, instance.gold) if s is not None), None)
        if sense is None:
            unknown += 1
        else:
            pos = PARTS_OF_SPEECH[wordnet.sense_pos[sense]]
            found[pos].append((sense, document, features(parse, place)))
    if not any(found.values()):
        names = ", ".join(corpus.name for corpus in corpora)
        raise SensetagError(f"{names}: no key is a sense of {wordnet.name}; convert the keys")
    if unknown:
        _log.warning("left out %d instances whose key is not in %s", unknown, wordnet.name)
    return {
        pos: Examples(
            np.array([row[0] for row in rows], np.int32),
            np.array([row[1] for row in rows], np.int32),
            {kind: FeatureTable.of(row[2][kind] for row in rows) for kind in KINDS},
        )
        for pos, rows in found.items()
    }
