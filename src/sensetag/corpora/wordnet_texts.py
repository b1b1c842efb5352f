"""A wordnet's own examples and definitions, as labelled texts."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sensetag.corpora.records import Instance, LabelledText
from sensetag.lexicon.wordnet import WordNet
from sensetag.text.candidates import CandidateFinder, spans_of
from sensetag.text.words import split_words


def read_examples(
    wordnet: WordNet, skipped: Counter[str], synsets: Iterable[int] | None = None
) -> Iterator[LabelledText]:
    """Each example, with the longest of its synset's lemmas that it holds as the one instance."""
    finder = CandidateFinder(wordnet)
    for index in range(wordnet.synset_count) if synsets is None else synsets:
        synset = wordnet.synset(index)
        if not synset.examples:
            continue
        senses = {wordnet.entry(s.lemma, synset.pos): s for s in wordnet.members(synset)}
        for number, example in enumerate(synset.examples, 1):
            words = list(split_words(example))
            found = [candidate for candidate in finder.find(words) if candidate.entry in senses]
            if not found:
                skipped["example without any of its lemmas"] += 1
                continue
            best = max(found, key=lambda c: (len(c.words), not c.separated))
            sense, name = senses[best.entry], f"{synset.offset}.{number}"
            instance = Instance(spans_of(best, words), sense.lemma, synset.pos, name, (sense.key,))
            yield LabelledText(name, example, (instance,))


def definition_text(wordnet: WordNet, sense_index: int) -> LabelledText:
    """`lemma: definition`, with the lemma as the one instance."""
    sense = wordnet.sense(sense_index)
    written, definition, _ = wordnet.gloss(sense_index)
    instance = Instance(
        ((0, len(written)),), sense.lemma, sense.synset.pos, sense.key, (sense.key,)
    )
    return LabelledText(sense.key, f"{written}: {definition}", (instance,))
