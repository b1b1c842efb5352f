"""A drop-in for `nltk.wsd.lesk`. It needs NLTK, with its `wordnet` data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, cast

import numpy as np

from sensetag.errors import SensetagError, require_extra
from sensetag.lexicon.spelling import spelling
from sensetag.lexicon.wordnet import WordNet, default_wordnet
from sensetag.models.loading import load_model
from sensetag.models.neural.model import NeuralModel
from sensetag.text.detokenise import TextBuilder
from sensetag.text.words import Span, split_words, words_in


@cache
def _model() -> NeuralModel:
    return cast(NeuralModel, load_model("small", default_wordnet()))


def lesk(
    context_sentence: Iterable[str],
    ambiguous_word: str,
    pos: str | None = None,
    synsets: Iterable[Any] | None = None,
    lang: str = "eng",
) -> Any:
    """The NLTK `Synset` of `ambiguous_word` where it first stands in the context, or `None`.

    The arguments are NLTK's. The context may also be a string, and `pos="a"` includes satellites.
    """
    require_extra("nltk", "nltk")
    from nltk.corpus import wordnet as nltk_wordnet

    if lang != "eng":
        raise SensetagError(f"lang is {lang!r}; sensetag reads English only")
    choices = list(nltk_wordnet.synsets(ambiguous_word) if synsets is None else synsets)
    if pos:
        choices = [s for s in choices if str(s.pos()) == pos or (pos, s.pos()) == ("a", "s")]
    if len(choices) < 2:
        return next(iter(choices), None)
    model, wordnet = _model(), default_wordnet()
    numbers = [_synset_number(synset, wordnet) for synset in choices]
    text, span = _placed(context_sentence, ambiguous_word, wordnet)
    chances: defaultdict[int, float] = defaultdict(float)
    for found in model.readings(text, span, any_word=True):
        for sense, chance in found.senses:
            chances[int(wordnet.sense_synset[sense])] += found.chance * chance
    if all(number in chances for number in numbers):
        return choices[int(np.argmax([chances[number] for number in numbers]))]
    # Synsets that are not the word's own are scored against its context directly.
    window = next(w for w in model.encoder.vocabulary.windows(text) if w.end > span[0])
    context = model.encoder.encode(window).contexts[words_in(window.words, [span])].mean(0)
    return choices[int(np.argmax(model.chooser.table.dense(np.array(numbers)) @ context))]


def _synset_number(synset: Any, wordnet: WordNet) -> int:
    lemma, pos, number = synset.name().rsplit(".", 2)
    entry = wordnet.entry(lemma, pos.replace("s", "a"))
    senses = () if entry is None else wordnet.sense_range(entry)
    for own in (wordnet.sense(sense).synset for sense in senses):
        if own.name == synset.name() or int(own.offset[:-2]) == synset.offset():
            return own.index
    raise SensetagError(f"{lemma}.{pos}.{number}: not in WordNet 3.0; use NLTK's `wordnet` data")


def _placed(context: Iterable[str], word: str, wordnet: WordNet) -> tuple[str, Span]:
    """The running text and the word's place. A word that is not there is put in front."""
    builder = TextBuilder()
    for token in [context] if isinstance(context, str) else context:
        builder.add(token)
    text, wanted = builder.text, spelling(word).split()
    words = [own for own in split_words(text) if spelling(own.form)]
    forms = [spelling(own.form) for own in words]

    def matches(first: int, inflected: bool) -> bool:
        run: Sequence[str] = forms[first : first + len(wanted)]
        return len(run) == len(wanted) > 0 and all(
            form == part or (inflected and any(part in wordnet.base_forms(form, p) for p in "nva"))
            for form, part in zip(run, wanted, strict=True)
        )

    for inflected in (False, True):
        for first in range(len(words)):
            if matches(first, inflected):
                return text, (words[first].start, words[first + len(wanted) - 1].end)
    written = word.replace("_", " ").strip() or "it"
    return f"{written}: {text}", (0, len(written))
