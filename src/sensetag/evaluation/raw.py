"""The whole tagger's answers from running text: no targets, lemmas or tags given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sensetag.corpora.records import NAME, Corpus, LabelledText
from sensetag.progress import progress_bar
from sensetag.results import Document, Mention
from sensetag.tagger import Tagger
from sensetag.text.words import Span


def overlapping_mentions(tagger: Tagger, corpus: Corpus) -> dict[str, Mention]:
    """For each instance, the first mention that overlaps it.

    Sense corpora leave many words unmarked, so other mentions count neither way.
    """
    answers = {}
    for text, document in _tagged(tagger, corpus):
        at = {
            place: mention
            for mention in document.mentions
            for span in mention.spans
            for place in range(*span)
        }
        for instance in text.instances:
            places = (place for span in instance.spans for place in range(*span))
            if found := next((at[place] for place in places if place in at), None):
                answers[instance.id] = found
    return answers


def noun_and_verb_mentions(tagger: Tagger, corpus: Corpus) -> dict[str, Mention]:
    """The noun and verb mentions outside proper names, by the instance that each answers.

    The corpus marks every noun and verb, so a mention that overlaps no instance is a false alarm.
    An expression that WordNet lacks is answered by its head: its last noun or its first verb.
    """
    answers = {}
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
                    answers[f"{text.id}@{min(places)}"] = mention
        for instance, mentions in inside.items():
            alike = [mention for mention in mentions if mention.pos == instance.pos] or mentions
            answers[instance.id] = alike[-1 if instance.pos == "n" else 0]
    return answers


def _places(spans: Iterable[Span]) -> set[int]:
    return {place for span in spans for place in range(*span)}


def _tagged(tagger: Tagger, corpus: Corpus) -> Iterator[tuple[LabelledText, Document]]:
    documents = tagger.pipe(text.text for text in corpus.texts)
    with progress_bar("tagging", unit="text", total=len(corpus.texts)) as bar:
        for pair in zip(corpus.texts, documents, strict=True):
            yield pair
            bar.update()
