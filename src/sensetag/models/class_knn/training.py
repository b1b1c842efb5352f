"""Training `class-knn`: building class maps, and choosing among them on validation instances."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sensetag.classes.maps import class_map
from sensetag.classes.options import ClassOptions
from sensetag.classes.vectors import sense_vectors
from sensetag.corpora.catalogue import EXAMPLES, HELD_OUT_EVERY, read_corpus
from sensetag.corpora.records import Corpus, has_own_labels
from sensetag.errors import SensetagError
from sensetag.features.examples import Examples, read_examples
from sensetag.lexicon.records import POS_NAMES
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.class_knn.committee import VOTERS, Committee
from sensetag.models.class_knn.model import ClassKnn, Trained
from sensetag.models.class_knn.options import KnnOptions, PartOptions
from sensetag.models.class_knn.part import Part

_log = logging.getLogger(__name__)
_VALIDATION = 1000


def train_class_knn(corpora: Sequence[Corpus], wordnet: WordNet, options: KnnOptions) -> ClassKnn:
    """The model for these corpora."""
    if all(corpus.is_table for corpus in corpora) and has_own_labels(corpora, wordnet):
        remedy = "label with WordNet sense keys, or train perceptron or `neural --from small`"
        raise SensetagError(f"{corpora[0].name}: class-knn needs WordNet's classes; {remedy}")
    examples = read_examples(corpora, wordnet)
    tagged = np.concatenate([own.senses for own in examples.values()])
    # WordNet's own counts come from SemCor, so adding the two would count it twice.
    counts = np.maximum(
        wordnet.sense_count, np.bincount(tagged, minlength=len(wordnet.sense_count))
    )
    if options.wordnet_examples and all(corpus.name != EXAMPLES for corpus in corpora):
        background = read_examples([read_corpus(EXAMPLES, wordnet)], wordnet)
        examples = {pos: own.joined(background[pos]) for pos, own in examples.items()}
    return Learner(wordnet, examples, counts.astype(np.int32)).model(options)


class Learner:
    """Builds models on one set of examples, reusing class maps from one to the next."""

    def __init__(
        self, wordnet: WordNet, examples: Mapping[str, Examples], counts: NDArray[np.int32]
    ) -> None:
        self._wordnet, self._examples, self._counts = wordnet, examples, counts
        self.vectors = cache(lambda pos, kind, whole: sense_vectors(self._share(pos, whole), kind))
        self.class_map = cache(self._class_map)

    def _held_out(self, pos: str) -> NDArray[np.bool_]:
        return np.equal((self._examples[pos].documents + 1) % HELD_OUT_EVERY, 0)

    def _share(self, pos: str, whole: bool) -> Examples:
        examples = self._examples[pos]
        return examples if whole else examples.take(np.flatnonzero(~self._held_out(pos)))

    def _class_map(self, pos: str, options: ClassOptions, whole: bool) -> NDArray[np.int32]:
        needed = options.scheme != "lexicographer"
        usage = self.vectors(pos, options.features, whole) if needed else None
        return class_map(self._wordnet, pos, usage, options)

    def _part(self, pos: str, options: PartOptions, *, whole: bool) -> Part:
        usage = np.zeros((0, 0), np.float32)
        if options.similarity == "usage":
            # Rounded as the saved model will be.
            usage = (
                self.vectors(pos, "context", whole).vectors.astype(np.float16).astype(np.float32)
            )
        classes = self.class_map(pos, options.classes[0], whole)
        return Part(self._wordnet, self._share(pos, whole), classes, usage, options)

    def model(self, options: KnnOptions) -> ClassKnn:
        """The model on all the examples. Its options name the class maps that were chosen."""
        trained = {}
        for pos, settings in options.parts.items():
            if not len(self._examples[pos].senses):
                continue
            choices = [replace(settings, classes=(classes,)) for classes in settings.classes]
            rates = np.zeros((len(choices), len(VOTERS) + 1))
            if options.method == "weighted" or len(choices) > 1:
                rates = np.array([self._error_rates(pos, choice, options) for choice in choices])
            best = int(rates[:, -1].argmin())
            part = self._part(pos, choices[best], whole=True)
            trained[pos] = Trained(part, rates[best, :-1])
            sizes = len(part.examples.senses), part.classes.max() + 1
            _log.info("%ss: %d examples in %d classes", POS_NAMES[pos], *sizes)
        chosen = replace(options, parts={pos: own.part.options for pos, own in trained.items()})
        return ClassKnn(self._wordnet, trained, self._counts, chosen)

    def _error_rates(self, pos: str, settings: PartOptions, options: KnnOptions) -> list[float]:
        """Of each voter and then of their simple majority, on documents kept out of training."""
        examples, held_out = self._examples[pos], self._held_out(pos)
        if held_out.all() or not held_out.any():
            return [0.0] * (len(VOTERS) + 1)
        part, simple = self._part(pos, settings, whole=False), replace(options, method="simple")
        drawn = np.random.default_rng(options.seed).permutation(np.flatnonzero(held_out))
        drawn = drawn[:_VALIDATION]
        entries = self._wordnet.sense_entry[examples.senses[drawn]]
        mistakes = []
        for entry in np.unique(entries).tolist():
            committee = Committee(part, entry, simple, np.zeros(len(VOTERS)))
            for example in drawn[entries == entry].tolist():
                query = examples.row(example)
                answers = [*committee.answers(query), int(committee.shares(query).argmax())]
                mistakes.append(committee.mistakes(answers, examples.senses[example]))
        return list(np.mean(mistakes, axis=0))
