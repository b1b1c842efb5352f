"""What Senseval's own files need around a model: lemmas before it, and old keys after."""

import logging
from dataclasses import replace

from sensetag.corpora.keys import Key
from sensetag.corpora.old_keys import OldKeys
from sensetag.corpora.records import Corpus, Instance
from sensetag.lexicon.wordnet import WordNet
from sensetag.results import Document
from sensetag.tagger import load
from sensetag.text.candidates import CandidateFinder

_log = logging.getLogger(__name__)


def with_lemmas(corpus: Corpus, wordnet: WordNet) -> Corpus:
    """The corpus with any missing lemmas and parts of speech found from its text by `small`."""
    if all(instance.lemma for instance in corpus.instances()):
        return corpus
    finder = CandidateFinder(wordnet)

    def completed(instance: Instance, document: Document) -> Instance:
        start, end = instance.spans[0]
        written = " ".join(document.text[slice(*span)] for span in sorted(instance.spans))
        entries = finder.lookup(written) or finder.lookup(document.text[start:end])
        possible = [(wordnet.lemma(entry), wordnet.pos(entry)) for entry in entries]
        found = [
            (mention.lemma, mention.pos)
            for mention in document.mentions
            if any(first < end and start < last for first, last in mention.spans)
        ]
        agreed = [own for own in found if own in possible]
        same_pos = [own for own in possible if own[1] in {pos for _, pos in found}]
        lemma, pos = next(iter(agreed + same_pos + possible + found), (written, "n"))
        return replace(instance, lemma=lemma, pos=pos)

    documents = load().pipe(text.text for text in corpus.texts)
    texts = (
        replace(text, instances=tuple(completed(i, document) for i in text.instances))
        for text, document in zip(corpus.texts, documents, strict=True)
    )
    return replace(corpus, texts=tuple(texts))


def in_corpus_keys(answers: Key, corpus: Corpus, wordnet: WordNet) -> Key:
    """The answers in the WordNet version of the corpus's own key."""
    if corpus.old_keys is None:
        return answers
    keys = OldKeys(corpus.old_keys, wordnet)
    translated = {identifier: tuple(map(keys.old, own)) for identifier, own in answers.items()}
    if keys.unmapped:
        message = "%s: %d answers have no WordNet %s key and are left as they are, first %s"
        _log.warning(message, corpus.name, len(keys.unmapped), corpus.old_keys, keys.unmapped[0])
    return translated
