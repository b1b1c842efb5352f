"""Running text to time things on."""

from sensetag.corpora.catalogue import read_corpus
from sensetag.lexicon.wordnet import default_wordnet

SENTENCE = "She paid the cheque into the bank before the office closed for the day."


def count_words(texts):
    return sum(len(text.split()) for text in texts)


def documents(corpus):
    """A corpus's documents, in an order that mixes its genres."""
    texts = [text.text for text in read_corpus(corpus, default_wordnet()).texts]
    return [text for start in range(7) for text in texts[start::7]]


def first_words(texts, words):
    """As many of `texts` as it takes to reach this many words, the last one cut short."""
    kept = []
    for text in texts:
        if words <= 0:
            break
        size = len(text.split())
        kept.append(text if size <= words else text[: len(text) * words // size])
        words -= size
    return kept
