"""A model's answers with the targets, their lemmas and parts of speech given."""

import logging

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.models.interface import Model, Question
from sensetag.progress import progress_bar

_log = logging.getLogger(__name__)


def predict(model: Model, corpus: Corpus) -> Key:
    """The best sense of each instance. Those that the model cannot answer are reported."""
    answers: Key = {}
    unanswered = []
    questions = (Question(text.text, text.instances) for text in corpus.texts)
    total = sum(len(text.instances) for text in corpus.texts)
    with progress_bar("predicting", unit="instance", total=total) as bar:
        for text, rankings in zip(corpus.texts, model.rank(questions), strict=True):
            for instance, ranking in zip(text.instances, rankings, strict=True):
                if ranking:
                    answers[instance.id] = (ranking[0][0],)
                else:
                    unanswered.append(instance)
            bar.update(len(rankings))
    if unanswered:
        first = f"{unanswered[0].lemma!r} at {unanswered[0].id}"
        _log.warning(
            "%s: no senses for %d instances, first %s", corpus.name, len(unanswered), first
        )
    return answers
