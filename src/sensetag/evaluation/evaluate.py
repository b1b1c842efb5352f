"""Scoring models on a corpus."""

from collections.abc import Sequence
from pathlib import Path

from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.corpora.streusle import coarse_label
from sensetag.errors import SensetagError
from sensetag.evaluation.given import predict
from sensetag.evaluation.raw import raw_senses, raw_supersenses
from sensetag.evaluation.senseval import in_corpus_keys
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.loading import load_model
from sensetag.scoring.report import Report, System, report
from sensetag.tagger import load


def evaluate(
    corpus: Corpus,
    models: Sequence[str],
    wordnet: WordNet,
    *,
    raw: bool,
    sense_map: Path | None = None,
) -> Report:
    """Each model's scores with the targets given, or with `raw`, from running text."""
    gold = corpus.gold()
    if not gold:
        remedy = "put NAME.gold.key.txt beside NAME.data.xml, or use `predict` and `score`"
        raise SensetagError(f"{corpus.name}: no gold key; {remedy}")
    coarse = all(labels[0] in wordnet.supersenses for labels in gold.values())
    task = f"corpus:{corpus.name}@{corpus.digest}|targets:{'found' if raw else 'given'}"
    systems = []
    for name in models:
        if raw:
            tagger = load(name)
            fingerprint = tagger.fingerprint
            answers = (raw_supersenses if coarse else raw_senses)(tagger, corpus)
            answers = in_corpus_keys(answers, corpus, wordnet)
        else:
            model = load_model(name, wordnet)
            fingerprint, answers = model.fingerprint, predict(model, corpus, wordnet)
            answers = _as_supersenses(answers, wordnet) if coarse else answers
        systems.append(System(name, f"model:{name}@{fingerprint}|{task}", answers))
    return report(gold, systems, sense_map)


def _as_supersenses(answers: Key, wordnet: WordNet) -> Key:
    synsets = {
        identifier: wordnet.sense(index).synset
        for identifier, [key] in answers.items()
        if (index := wordnet.sense_index(key)) is not None
    }
    return {i: (coarse_label(synset.name, synset.supersense),) for i, synset in synsets.items()}
