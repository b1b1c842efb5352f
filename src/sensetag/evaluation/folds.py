"""Cross-validation, for labels that have no test file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus, has_own_labels
from sensetag.errors import SensetagError
from sensetag.evaluation.given import predict
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.folders import model_folder, read_manifest
from sensetag.models.interface import Model
from sensetag.models.probe.training import ProbeLearner

FOLDS = 5
SPARSE = ("perceptron", "naive-bayes", "class-knn")

Learner = Callable[[Sequence[Corpus]], Model]


def _kind(name: str, wordnet: WordNet) -> tuple[str, tuple[str, ...]]:
    """The kind of a model or the name of a learner, and the corpora that it has learned."""
    if name == "first-sense" or (name in SPARSE and not Path(name).is_dir()):
        return name, ()
    folder = model_folder("small" if name == "fast" else name.removesuffix(":fast"))
    manifest = read_manifest(folder, wordnet)
    return manifest.kind, manifest.trained_on


def needs_folds(name: str, corpus: Corpus, wordnet: WordNet) -> bool:
    """Whether a plain score would mislead: the model learned this table, or lacks its labels."""
    kind, trained_on = _kind(name, wordnet)
    if kind in SPARSE and not trained_on:
        return name == kind
    if kind not in ("probe", *SPARSE) and corpus.is_table and has_own_labels([corpus], wordnet):
        return True
    held_out = corpus.name.endswith(":held-out")
    return corpus.is_table and corpus.digest in trained_on and not held_out


def learner_like(name: str, wordnet: WordNet) -> Learner:
    """The sparse learner with this name or of this folder's kind; for a neural model, adapting."""
    kind = _kind(name, wordnet)[0]
    if kind not in SPARSE:
        return ProbeLearner(name, wordnet)
    from sensetag.features.parser import require_parser

    require_parser()
    from sensetag.models.class_knn.options import BEST
    from sensetag.models.class_knn.training import train_class_knn
    from sensetag.models.perceptron.training import train_linear

    if kind == "class-knn":
        return partial(train_class_knn, wordnet=wordnet, options=BEST)
    return partial(train_linear, wordnet=wordnet, learner=kind, paper=False)


def cross_validate(learn: Learner, corpus: Corpus, wordnet: WordNet, folds: int = FOLDS) -> Key:
    """Each instance's answer, from a model trained without its text."""
    # The same text can stand in several rows, and must not be on both sides.
    distinct = sorted({text.text for text in corpus.texts})
    if len(distinct) < 2:
        raise SensetagError(f"{corpus.name}: one text cannot be cross-validated; label more")
    order = np.random.default_rng(0).permutation(len(distinct)) % folds
    fold_of = dict(zip(distinct, order.tolist(), strict=True))
    answers: Key = {}
    for fold in sorted(set(fold_of.values())):
        training, test = (
            replace(
                corpus, texts=tuple(t for t in corpus.texts if (fold_of[t.text] == fold) == side)
            )
            for side in (False, True)
        )
        answers |= predict(learn([training]), test, wordnet)
    return answers
