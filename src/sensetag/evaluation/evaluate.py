"""Scoring models on a corpus."""

import logging
from collections.abc import Sequence
from pathlib import Path

from sensetag.corpora.keys import Key
from sensetag.corpora.rarity import by_rarity
from sensetag.corpora.records import Corpus
from sensetag.corpora.streusle import coarse_label
from sensetag.errors import SensetagError
from sensetag.evaluation.folds import FOLDS, cross_validate, learner_like, needs_folds
from sensetag.evaluation.given import predict
from sensetag.evaluation.raw import noun_and_verb_mentions, overlapping_mentions
from sensetag.evaluation.senseval import in_corpus_keys
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.loading import load_model
from sensetag.scoring.report import Report, System, report
from sensetag.tagger import load

_log = logging.getLogger(__name__)


def evaluate(
    corpus: Corpus,
    models: Sequence[str],
    wordnet: WordNet,
    *,
    raw: bool,
    sense_map: Path | None = None,
    dictionary: Path | None = None,
    folds: int | None = None,
) -> Report:
    """Each model's scores with the targets given, or with `raw`, from running text.

    With `folds`, or where a plain score would mislead, a model's learner is cross-validated.
    """
    gold = corpus.gold()
    if not gold:
        remedy = "add a `sense` column to a table, or put NAME.gold.key.txt beside NAME.data.xml"
        raise SensetagError(f"{corpus.name}: no gold key; {remedy}")
    coarse = all(labels[0] in wordnet.supersenses for labels in gold.values())
    task = f"corpus:{corpus.name}@{corpus.digest}|targets:{'found' if raw else 'given'}"
    systems = []
    for name in models:
        confidences = None
        if folds or (not dictionary and needs_folds(name, corpus, wordnet)):
            if raw or dictionary:
                raise SensetagError(f"{name}: must be cross-validated here; give the targets")
            count = folds or FOLDS
            _log.info("%s: cross-validating in %d folds of %s", name, count, corpus.name)
            fingerprint = f"{count}-folds"
            answers = cross_validate(learner_like(name, wordnet), corpus, wordnet, count)
        elif raw:
            tagger = load(name, dictionary=dictionary)
            found = (noun_and_verb_mentions if coarse else overlapping_mentions)(tagger, corpus)
            fingerprint, answers = tagger.fingerprint, {i: (m.sense,) for i, m in found.items()}
            answers = in_corpus_keys(answers, corpus, wordnet)
            # A confidence is for a sense, and says too little of its supersense.
            confidences = None if coarse else {i: m.confidence for i, m in found.items()}
        else:
            model = load_model(name, wordnet, dictionary=dictionary)
            fingerprint, answers = model.fingerprint, predict(model, corpus, wordnet)
        answers = _as_supersenses(answers, wordnet) if coarse else answers
        systems.append(System(name, f"model:{name}@{fingerprint}|{task}", answers, confidences))
    return report(gold, systems, sense_map, None if corpus.old_keys else by_rarity(gold, wordnet))


def _as_supersenses(answers: Key, wordnet: WordNet) -> Key:
    def label(answer: str) -> str:
        if (index := wordnet.sense_index(answer)) is None:
            return answer
        synset = wordnet.sense(index).synset
        return coarse_label(synset.name, synset.supersense)

    return {identifier: tuple(map(label, own)) for identifier, own in answers.items()}
