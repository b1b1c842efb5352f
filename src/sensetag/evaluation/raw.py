"""The whole tagger's answers from running text: no targets, lemmas or tags given."""

from collections.abc import Iterator

from sensetag.corpora.keys import Key
from sensetag.corpora.records import NAME, Corpus, LabelledText
from sensetag.progress import progress_bar
from sensetag.tagger import Document, Tagger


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
    """The supersense of each noun and verb mention, outside proper names.

    A mention answers the instance that starts where it does. Any other is a false alarm, since
    the corpus marks every noun and verb.
    """
    answers: Key = {}
    for text, document in _tagged(tagger, corpus):
        instances = {instance.spans[0][0]: instance.id for instance in text.instances}
        in_names = {place for span, kind in text.hints if kind == NAME for place in range(*span)}
        for mention in document.mentions:
            start = mention.spans[0][0]
            if mention.pos in ("n", "v") and start not in in_names:
                answers[instances.get(start, f"{text.id}@{start}")] = (mention.supersense,)
    return answers


def _tagged(tagger: Tagger, corpus: Corpus) -> Iterator[tuple[LabelledText, Document]]:
    documents = tagger.pipe(text.text for text in corpus.texts)
    with progress_bar("tagging", unit="text", total=len(corpus.texts)) as bar:
        for pair in zip(corpus.texts, documents, strict=True):
            yield pair
            bar.update()
