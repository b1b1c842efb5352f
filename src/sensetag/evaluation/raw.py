"""The whole tagger's answers from running text: no targets, lemmas or tags given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sensetag.corpora.keys import Key
from sensetag.corpora.records import NAME, Corpus, LabelledText
from sensetag.corpora.streusle import coarse_label
from sensetag.progress import progress_bar
from sensetag.tagger import Document, Mention, Tagger
from sensetag.text.words import Span


def raw_senses(tagger: Tagger, corpus: Corpus) -> Key:
    """For each instance, the sense of the first mention that overlaps it.

    Sense corpora leave many words unmarked, so other mentions count neither way.
    """
    answers: Key = {}
    for text, document in _tagged(tagger, corpus):
        at = {
            place: mention.sense
            for mention in document.mentions
            for span in mention.spans
            for place in range(*span)
        }
        for instance in text.instances:
            places = (place for span in instance.spans for place in range(*span))
            if sense := next((at[place] for place in places if place in at), None):
                answers[instance.id] = (sense,)
    return answers


def raw_supersenses(tagger: Tagger, corpus: Corpus) -> Key:
    """The supersenses of noun and verb mentions, outside proper names.

    The corpus marks every noun and verb, so a mention that overlaps no instance is a false alarm.
    An expression that WordNet lacks is answered by its head: its last noun or its first verb.
    """
    answers: Key = {}
    for text, document in _tagged(tagger, corpus):
        in_names = _places(span for span, kind in text.hints if kind == NAME)
        at = {place: instance for instance in text.instances for place in _places(instance.spans)}
        inside = defaultdict(list)
        for mention in document.mentions:
            places = _places(mention.spans)
            if mention.pos in ("n", "v") and in_names.isdisjoint(places):
                touched = [at[place] for place in sorted(places) if place in at]
                if touched:
                    inside[touched[-1 if mention.pos == "n" else 0]].append(mention)
                else:
                    answers[f"{text.id}@{min(places)}"] = _label(mention)
        for instance, mentions in inside.items():
            alike = [mention for mention in mentions if mention.pos == instance.pos] or mentions
            answers[instance.id] = _label(alike[-1 if instance.pos == "n" else 0])
    return answers


def _label(mention: Mention) -> tuple[str]:
    return (coarse_label(mention.synset, mention.supersense),)


def _places(spans: Iterable[Span]) -> set[int]:
    return {place for span in spans for place in range(*span)}


def _tagged(tagger: Tagger, corpus: Corpus) -> Iterator[tuple[LabelledText, Document]]:
    documents = tagger.pipe(text.text for text in corpus.texts)
    with progress_bar("tagging", unit="text", total=len(corpus.texts)) as bar:
        for pair in zip(corpus.texts, documents, strict=True):
            yield pair
            bar.update()
