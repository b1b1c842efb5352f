"""Adapting a neural model to a user's labels, and saying how well that went."""

import logging
from collections.abc import Sequence
from pathlib import Path

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.evaluation.folds import FOLDS, cross_validate
from sensetag.evaluation.given import predict
from sensetag.evaluation.senseval import with_lemmas
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.probe.training import ProbeLearner, save_probe
from sensetag.scoring.scores import score

_log = logging.getLogger(__name__)


def adapt(
    start: str,
    corpora: Sequence[Corpus],
    validation: Sequence[Corpus],
    folder: Path,
    wordnet: WordNet,
    *,
    overwrite: bool,
) -> None:
    """Train and save. With no `validation`, a lone table is cross-validated."""
    learn = ProbeLearner(start, wordnet)
    corpora = [with_lemmas(corpus, wordnet) for corpus in corpora]
    probe = learn(corpora)
    save_probe(probe, folder, corpora, overwrite=overwrite)
    for corpus in validation:
        _report(corpus, "", predict(probe, corpus, wordnet))
    [table, *others] = corpora
    if not validation and not others and table.is_table and len({t.text for t in table.texts}) > 1:
        _report(table, f" in {FOLDS}-fold cross-validation", cross_validate(learn, table, wordnet))


def _report(corpus: Corpus, how: str, answers: Key) -> None:
    gold = corpus.gold()
    _log.info("%s: %.1f%% right%s", corpus.name, score(gold, answers, gold).recall, how)
