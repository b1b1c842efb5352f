"""Cross-validation, for labels that have no test file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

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


def needs_folds(name: str, corpus: Corpus, wordnet: WordNet) -> bool:
    """Whether a plain score would mislead: the model learned this table, or lacks its labels."""
    if name in SPARSE or name in ("first-sense", "fast", "base") or name.endswith(":fast"):
        return name in SPARSE
    manifest = read_manifest(model_folder(name), wordnet)
    if manifest.kind == "neural" and has_own_labels([corpus], wordnet):
        return corpus.is_table
    held_out = corpus.name.endswith(":held-out")
    return corpus.is_table and corpus.digest in manifest.trained_on and not held_out


def learner_like(name: str, wordnet: WordNet) -> Learner:
    """The sparse learner with this name or of this folder's kind; for a neural model, adapting."""
    if name not in ("first-sense", "fast", *SPARSE):
        kind = read_manifest(model_folder(name), wordnet).kind
        name = kind if kind in SPARSE else name
    if name not in SPARSE:
        return ProbeLearner(name, wordnet)
    from sensetag.features.parser import require_parser

    require_parser()
    from sensetag.models.class_knn.options import BEST
    from sensetag.models.class_knn.training import train_class_knn
    from sensetag.models.perceptron.training import train_linear

    if name == "class-knn":
        return partial(train_class_knn, wordnet=wordnet, options=BEST)
    return partial(train_linear, wordnet=wordnet, learner=name, paper=False)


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
