"""From corpora to one problem for each word, and from those to a model."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from sensetag.corpora.catalogue import EXAMPLES, read_corpus
from sensetag.corpora.records import Corpus, has_own_labels
from sensetag.errors import SensetagError
from sensetag.features.examples import placed_instances
from sensetag.features.lee_ng import BIAS
from sensetag.features.table import FeatureTable
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.compounds import compound_lemma, judge, word_of
from sensetag.models.perceptron.compounds import compounds_at
from sensetag.models.perceptron.knowledge import Background, classes_of, nearby_definitions
from sensetag.models.perceptron.learners import fit, naive_bayes
from sensetag.models.perceptron.model import (
    LinearModel,
    Word,
    feature_values,
    features_of,
    word_name,
)
from sensetag.models.perceptron.options import PerceptronOptions, chosen_options
from sensetag.models.perceptron.problem import Components, Problem, components
from sensetag.models.sparse import Asked
from sensetag.progress import progress_bar

_FEWEST_BACKGROUND, _MOST_BACKGROUND = 30, 3000


class Labelled(NamedTuple):
    """A target in its parse, and its right labels."""

    asked: Asked
    gold: tuple[str, ...]


class Posed(NamedTuple):
    """A word's problem. `features` are the table's columns that it uses; `examples` its own."""

    name: str
    components: Components
    problem: Problem
    features: NDArray[np.int32]
    examples: list[int]


def labelled(corpora: Sequence[Corpus]) -> list[Labelled]:
    """The corpora's instances, parsed."""
    for corpus in corpora:
        if not all(instance.lemma for instance in corpus.instances()):
            raise SensetagError(f"{corpus.name}: gives no lemmas; train on its Raganato version")
    return [
        Labelled(Asked(parse, place, instance), instance.gold)
        for _, parse, place, instance in placed_instances(corpora)
    ]


@cache
def _wordnet_examples(wordnet: WordNet) -> list[Labelled]:
    return labelled([read_corpus(EXAMPLES, wordnet)])


class Task:
    """Training examples grouped by word, with their features and the background's."""

    def __init__(
        self,
        examples: Sequence[Labelled],
        wordnet: WordNet,
        options: PerceptronOptions,
        *,
        own_labels: bool,
    ) -> None:
        self._examples, self._wordnet, self._options = examples, wordnet, options
        self.compounds: dict[str, bool] | None = None
        lemmas = [example.asked.target.lemma for example in examples]
        if own_labels:
            tagged = {c for example in examples for c in map(compound_lemma, example.gold) if c}
            # Labels that are not sense keys say nothing of compounds.
            keyed = any("%" in label for example in examples for label in example.gold)
            found = [compounds_at(e.asked, wordnet, tagged) if keyed else [] for e in examples]
            self.compounds = judge(zip(found, (example.gold for example in examples), strict=True))
            pairs = zip(examples, found, strict=True)
            lemmas = [word_of(e.asked.target.lemma, own, self.compounds) for e, own in pairs]
        self._groups = defaultdict(list)
        for number, (lemma, example) in enumerate(zip(lemmas, examples, strict=True)):
            self._groups[lemma.lower(), example.asked.target.pos].append(number)

        parts = {pos for _, pos in self._groups}
        sources = {}
        if "examples" in options.background:
            sources["examples"] = _wordnet_examples(wordnet)
        if "definitions" in options.background:
            labels = {label for example in examples for label in example.gold}
            if (definitions := nearby_definitions(labels, wordnet)).texts:
                sources["definitions"] = labelled([definitions])
        extra = [(s, e) for s, own in sources.items() for e in own if e.asked.target.pos in parts]
        everything = (*examples, *(example for _, example in extra))
        self.table = FeatureTable.of(features_of(example.asked, options) for example in everything)
        self._extra: dict[str, list[tuple[int, str, str]]] = {pos: [] for pos in parts}
        for row, (source, example) in enumerate(extra, len(examples)):
            self._extra[example.asked.target.pos].append((row, example.gold[0], source))

    def problems(self, options: PerceptronOptions | None = None) -> Iterator[Posed]:
        """Each word's problem. `options` may differ from the task's in all but its features."""
        options = options or self._options
        values = feature_values(self.table.names, options)
        classes = classes_of(options.classes, self._wordnet)
        extra = {
            pos: [(row, key) for row, key, source in own if source in options.background]
            for pos, own in self._extra.items()
        }
        pools = {pos: Background([key for _, key in own], classes) for pos, own in extra.items()}
        pool_rows = {pos: np.array([row for row, _ in own], np.int64) for pos, own in extra.items()}
        random = np.random.default_rng(options.seed)
        for (lemma, pos), members in self._groups.items():
            counts = self._label_counts(lemma, pos, members)
            labels = list(counts)
            if len(labels) == 1 and self.compounds is None:
                continue
            own_classes = [classes(label) for label in labels]
            limit = None
            if options.background_ratio is not None:
                wanted = options.background_ratio * len(members)
                limit = int(np.clip(wanted, _FEWEST_BACKGROUND, _MOST_BACKGROUND))
            chosen, evidence = pools[pos].choose(own_classes, limit, random)
            gold = [[label in self._examples[m].gold for label in labels] for m in members]
            rows = self.table.matrix[np.concatenate([pool_rows[pos][chosen], members])]
            used, columns = np.unique(rows.indices, return_inverse=True)
            parts = (values[rows.indices], columns.astype(np.int32), rows.indptr.astype(np.int32))
            named = components(labels, own_classes, options.class_weight)
            offsets = options.frequency_weight * np.log(np.array(list(counts.values())) + 0.5)
            problem = Problem(
                rows=csr_array(parts, shape=(rows.shape[0], len(used))),
                gold=np.vstack([evidence, gold]),
                background=len(chosen),
                membership=named.membership,
                offsets=offsets.astype(np.float32),
            )
            yield Posed(word_name(lemma, pos), named, problem, used, members)

    def _label_counts(self, lemma: str, pos: str, members: list[int]) -> dict[str, int]:
        """A word's labels, likeliest first. With WordNet's senses, unseen ones are there too."""
        counts = Counter(label for member in members for label in self._examples[member].gold)
        entry = self._wordnet.entry(lemma, pos) if self.compounds is None else None
        senses = () if entry is None else map(self._wordnet.sense, self._wordnet.sense_range(entry))
        listed = {sense.key: max(sense.count, counts[sense.key]) for sense in senses}
        return listed | {label: n for label, n in counts.most_common() if label not in listed}

    def model(self, options: PerceptronOptions | None = None) -> LinearModel:
        """Train every word's classifier."""
        options = options or self._options
        words, blocks, first = {}, [], 0
        [bias] = self.table.columns([BIAS])
        with progress_bar("training", unit="word") as bar:
            for name, named, problem, used, _ in self.problems(options):
                if options.learner == "naive-bayes":
                    weights = naive_bayes(
                        problem, int(np.searchsorted(used, bias)), options.smoothing
                    )
                else:
                    weights = fit(problem, options)
                block = csr_array(np.where(abs(weights.T) < options.least_weight, 0, weights.T))
                shape = (block.shape[0], len(self.table.names))
                blocks.append(
                    csr_array((block.data, used[block.indices], block.indptr), shape=shape)
                )
                words[name] = Word(
                    named.names, named.membership.tolist(), problem.offsets.tolist(), first
                )
                first += len(named.names)
                bar.update()
        if not blocks:
            raise SensetagError("no word in the training data has two senses; give more data")
        stacked = csr_array(vstack(blocks, format="csr"))
        kept, columns = np.unique(stacked.indices, return_inverse=True)
        parts = (stacked.data, columns.astype(np.int32), stacked.indptr)
        names = [self.table.names[column] for column in kept.tolist()]
        compact = csr_array(parts, shape=(first, len(kept)))
        return LinearModel(self._wordnet, words, names, compact, self.compounds, options)


def train_linear(
    corpora: Sequence[Corpus], wordnet: WordNet, learner: str, *, paper: bool, **changes: Any
) -> LinearModel:
    """The paper's `learner` or our best for this kind of corpus, with any options changed."""
    examples, own_labels = labelled(corpora), has_own_labels(corpora, wordnet)
    options = chosen_options(learner, paper=paper, lexical_sample=own_labels)
    return Task(examples, wordnet, replace(options, **changes), own_labels=own_labels).model()
