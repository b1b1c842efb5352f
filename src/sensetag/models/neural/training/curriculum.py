"""What each epoch reads: the corpora, and a fresh draw of WordNet's own texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from sensetag.corpora.records import Corpus, LabelledText
from sensetag.corpora.wordnet_texts import definition_text, read_examples
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.training.batches import Row, pack_rows, segments
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.particles import with_particles_moved
from sensetag.models.neural.training.passages import Passage, PassageMaker

Document = list[Passage]


def plan_steps(
    corpora: Sequence[Corpus], wordnet: WordNet, maker: PassageMaker, options: NeuralOptions
) -> list[list[list[Row]]]:
    """The windows of every step of every epoch. The same seed gives the same plan."""
    random = np.random.default_rng(options.seed)
    documents = list(_documents((text for corpus in corpora for text in corpus.texts), maker))
    instances = sum(len(passage.gold) for document in documents for passage in document)
    if not instances:
        names = ", ".join(corpus.name for corpus in corpora)
        raise SensetagError(
            f"{names}: no key is a WordNet 3.0 sense of its lemma; convert the keys"
        )

    example_count = round(instances * options.examples_per_instance)
    texts = read_examples(wordnet, Counter(), random.permutation(wordnet.synset_count).tolist())
    examples = list(islice(_documents(texts, maker), example_count * options.epochs))

    definition_count = round(instances * options.definitions_per_instance)
    sizes = np.diff(wordnet.entry_senses)
    competing = random.permutation(np.flatnonzero(np.repeat(sizes > 1, sizes)))
    definitions = [
        list(maker.passages(definition_text(wordnet, s), defines=int(wordnet.sense_synset[s])))
        for s in competing[: definition_count * options.epochs].tolist()
    ]

    epochs = []
    for epoch in range(options.epochs):
        read = documents + _turn(examples, example_count, epoch)
        read += _turn(definitions, definition_count, epoch)
        cut = [segment for document in read for segment in segments(document, random)]
        rows = pack_rows(cut[index] for index in random.permutation(len(cut)))
        epochs.append(in_batches([rows[index] for index in random.permutation(len(rows))], options))
    return epochs


def in_batches(rows: list[Row], options: NeuralOptions) -> list[list[Row]]:
    """Windows grouped into steps."""
    size = options.windows_per_batch
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _documents(texts: Iterable[LabelledText], maker: PassageMaker) -> Iterator[Document]:
    for text in texts:
        for variant in (text, *with_particles_moved(text)):
            yield list(maker.passages(variant))


def _turn(pool: list[Document], count: int, epoch: int) -> list[Document]:
    count = min(count, len(pool))
    return [pool[(epoch * count + number) % len(pool)] for number in range(count)]
