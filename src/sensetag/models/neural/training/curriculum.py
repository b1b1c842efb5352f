"""What each epoch reads: the corpora, and a fresh draw of WordNet's own texts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, repeat

import numpy as np
from numpy.typing import NDArray

from sensetag.corpora.records import Corpus, LabelledText
from sensetag.corpora.wordnet_texts import definition_text, read_examples
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.training.batches import Row, Segment, pack_rows, segments
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.particles import with_particles_moved
from sensetag.models.neural.training.passages import Passage, PassageMaker

_FEWEST_TO_THIN = 5000

Document = list[Passage]
Teach = Callable[[list[str]], Iterable[NDArray[np.float16] | None]]
"""Gives each text a context vector for each of its words."""


def plan_steps(
    corpora: Sequence[Corpus],
    wordnet: WordNet,
    maker: PassageMaker,
    options: NeuralOptions,
    teach: Teach = lambda texts: repeat(None, len(texts)),
) -> list[list[list[Row]]]:
    """The windows of every step of every epoch. The same seed gives the same plan."""

    def read(texts: Iterable[LabelledText], defined: Iterable[int] = repeat(-1)) -> list[Document]:
        texts = list(texts)
        rows = zip(texts, defined, teach([text.text for text in texts]), strict=False)
        return [list(maker.passages(t, defines=d, taught=taught)) for t, d, taught in rows]

    random = np.random.default_rng(options.seed)
    documents = [document for corpus in corpora for document in read(_varied(corpus.texts))]
    instances = sum(len(np.unique(p.gold[:, 0])) for document in documents for p in document)
    if not instances:
        names = ", ".join(corpus.name for corpus in corpora)
        raise SensetagError(
            f"{names}: no key is a WordNet 3.0 sense of its lemma; convert the keys"
        )

    example_count = round(instances * options.examples_per_instance)
    texts = read_examples(wordnet, Counter(), random.permutation(wordnet.synset_count).tolist())
    examples = read(islice(_varied(texts), example_count * options.epochs))

    definition_count = round(instances * options.definitions_per_instance)
    sizes = np.diff(wordnet.entry_senses)
    competing = random.permutation(np.flatnonzero(np.repeat(sizes > 1, sizes)))
    chosen = competing[: definition_count * options.epochs]
    definitions = read(
        (definition_text(wordnet, sense) for sense in chosen.tolist()),
        wordnet.sense_synset[chosen].tolist(),
    )

    epochs = []
    for epoch in range(options.epochs):
        cut = [segment for document in documents for segment in segments(document, random)]
        if options.label_density and len(cut) > _FEWEST_TO_THIN:
            cut = [s for s in cut if _density(s, sizes) > options.label_density * random.random()]
        own = _turn(examples, example_count, epoch) + _turn(definitions, definition_count, epoch)
        cut += [segment for document in own for segment in segments(document, random)]
        rows = pack_rows(cut[index] for index in random.permutation(len(cut)))
        epochs.append(in_batches([rows[index] for index in random.permutation(len(rows))], options))
    return epochs


def in_batches(rows: list[Row], options: NeuralOptions) -> list[list[Row]]:
    """Windows grouped into steps."""
    size = options.windows_per_batch
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _varied(texts: Iterable[LabelledText]) -> Iterator[LabelledText]:
    for text in texts:
        yield from (text, *with_particles_moved(text))


def _density(segment: Segment, sizes: NDArray[np.integer]) -> float:
    """Labels a piece, each counted by how far it narrows its word's senses down."""
    total = 0.0
    for passage in segment:
        mentions, counts = np.unique(passage.gold[:, 0], return_counts=True)
        total += float(((1 - counts / sizes[passage.entries[mentions, 0]]) / counts).sum())
    return total / sum(len(passage.pieces) for passage in segment)


def _turn(pool: list[Document], count: int, epoch: int) -> list[Document]:
    count = min(count, len(pool))
    return [pool[(epoch * count + number) % len(pool)] for number in range(count)]
