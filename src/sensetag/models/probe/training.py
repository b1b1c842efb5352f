"""Fitting each word's classifier: softmax regression, starting from the frozen model's opinion."""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sensetag.corpora.records import Corpus, has_own_labels
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.compounds import compound_lemma, judge
from sensetag.models.folders import MANIFEST, saving_model
from sensetag.models.interface import Question
from sensetag.models.loading import load_model
from sensetag.models.neural.model import NeuralModel
from sensetag.models.probe.model import (
    WEIGHTS_FILE,
    WORDS_FILE,
    Probe,
    Word,
    lemma_of,
    prior_scores,
)
from sensetag.models.probe.uses import Use, UseReader
from sensetag.progress import progress_bar

_RIDGE = 0.05
_STEPS = 150
# A part of speech is one of a word's own if this share of its uses seem to have it.
_LEAST_SHARE = 0.1

_Labelled = tuple[Use, tuple[str, ...]]


class _RememberingReader(UseReader):
    """Reads each text once, however many folds ask for it."""

    def __init__(self, model: NeuralModel, wordnet: WordNet) -> None:
        super().__init__(model, wordnet)
        self._known: dict[Question, list[Use | None]] = {}

    def read(self, questions: Iterable[Question]) -> Iterator[list[Use | None]]:
        asked = [Question(text, tuple(targets)) for text, targets in questions]
        new = [question for question in asked if question not in self._known]
        with progress_bar("reading", unit="text", total=len(new)) as bar:
            for question, uses in zip(new, super().read(new), strict=True):
                self._known[question] = uses
                bar.update()
        return map(self._known.__getitem__, asked)


class ProbeLearner:
    """Adapts the neural model `start` to corpora."""

    def __init__(self, start: str | Path, wordnet: WordNet) -> None:
        model = None if start in ("base", "fast") else load_model(start, wordnet)
        model = model.reader.model if isinstance(model, Probe) else model
        if not isinstance(model, NeuralModel) or model.fingerprint != model.manifest.fingerprint:
            raise SensetagError(
                f"{start}: cannot be adapted; give small or a neural model's folder"
            )
        self._reader, self._wordnet = _RememberingReader(model, wordnet), wordnet

    def __call__(self, corpora: Sequence[Corpus]) -> Probe:
        """The adapted model."""
        texts = [text for corpus in corpora for text in corpus.texts]
        read = self._reader.read(Question(text.text, text.instances) for text in texts)
        examples = [
            (use, instance.gold)
            for text, uses in zip(texts, read, strict=True)
            for instance, use in zip(text.instances, uses, strict=True)
            if use and instance.gold and instance.lemma
        ]
        if not examples:
            remedy = "give a table with a `sense` column, or put the gold key beside it"
            raise SensetagError(f"{corpora[0].name}: no senses to learn; {remedy}")
        own_labels = has_own_labels(corpora, self._wordnet)
        compounds = None
        if any(_names_a_compound(use, gold) for use, gold in examples):
            own_labels, compounds = True, judge((use.compounds, gold) for use, gold in examples)
        groups = defaultdict(list)
        for use, gold in examples:
            groups[lemma_of(use, compounds), use.target.pos].append((use, gold))
        words, blocks, first = [], [], 0
        for (lemma, pos), group in groups.items():
            labels = {label for _, gold in group for label in gold}
            if not own_labels:
                labels |= {key for key, _ in group[0][0].rankings.get(lemma, ())}
            seen = Counter(use.likeliest_pos for use, _ in group)
            parts = [part for part, count in seen.items() if count >= _LEAST_SHARE * len(group)]
            words.append(Word(lemma, pos, sorted(labels), first, parts))
            blocks.append(_fit(group, words[-1]))
            first += len(labels)
        weights = np.concatenate(blocks)
        return Probe(self._reader, words, weights, compounds, has_own_labels=own_labels)


def _names_a_compound(use: Use, gold: tuple[str, ...]) -> bool:
    return any(compound_lemma(label) in use.compounds for label in gold)


def _fit(examples: list[_Labelled], word: Word) -> NDArray[np.float32]:
    """The weights, (labels, features), by Nesterov's method."""
    features = np.array([use.features for use, _ in examples])
    priors = np.array([prior_scores(use, word.lemma, word.labels) for use, _ in examples])
    right = np.array([[label in gold for label in word.labels] for _, gold in examples])
    wanted = right / right.sum(1, keepdims=True)
    # Steps are scaled by the inverse of a bound on the curvature (Böhning 1992).
    left, values, basis = np.linalg.svd(features, full_matrices=False)
    inputs, rates = left * values, 1 / (values[:, None] ** 2 / 2 + _RIDGE)
    weights = ahead = np.zeros((len(values), len(word.labels)))
    for step in range(_STEPS if len(word.labels) > 1 else 0):
        scores = inputs @ ahead + priors
        odds = np.exp(scores - scores.max(1, keepdims=True))
        slope = inputs.T @ (odds / odds.sum(1, keepdims=True) - wanted) + _RIDGE * ahead
        weights, before = ahead - rates * slope, weights
        ahead = weights + step / (step + 3) * (weights - before)
    return np.asarray(weights.T @ basis, np.float32)


def save_probe(probe: Probe, folder: Path, corpora: Sequence[Corpus], *, overwrite: bool) -> None:
    """Write the model folder. It holds the frozen model too, so no upgrade can change it."""
    start = probe.reader.model.manifest
    with saving_model(
        folder,
        kind="probe",
        wordnet=probe.reader.wordnet,
        corpora=corpora,
        options=start.options,
        overwrite=overwrite,
    ) as draft:
        for name in json.loads((start.folder / MANIFEST).read_bytes())["files"]:
            shutil.copyfile(start.folder / Path(name).name, draft / Path(name).name)
        saved = {"words": probe.words, "compounds": probe.compounds}
        (draft / WORDS_FILE).write_text(json.dumps(saved | {"own_labels": probe.has_own_labels}))
        np.save(draft / WEIGHTS_FILE, probe.weights.astype(np.float16))
