"""A model's answers with the targets, their lemmas and parts of speech given."""

import logging
from collections.abc import Iterable

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.evaluation.senseval import in_corpus_keys, with_lemmas
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.interface import Model, Question, Ranking
from sensetag.progress import progress_bar

_log = logging.getLogger(__name__)


def predict(model: Model, corpus: Corpus, wordnet: WordNet) -> Key:
    """The model's best sense for each instance, as the corpus's own key would spell it."""
    corpus = with_lemmas(corpus, wordnet)
    answers = best_answers(corpus, model.rank(Question(t.text, t.instances) for t in corpus.texts))
    return answers if model.has_own_labels else in_corpus_keys(answers, corpus, wordnet)


def best_answers(corpus: Corpus, ranked: Iterable[list[Ranking]]) -> Key:
    """The top of each instance's ranking. Instances with an empty one are reported."""
    answers: Key = {}
    unanswered = []
    total = sum(len(text.instances) for text in corpus.texts)
    with progress_bar("predicting", unit="instance", total=total) as bar:
        for text, rankings in zip(corpus.texts, ranked, strict=True):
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
