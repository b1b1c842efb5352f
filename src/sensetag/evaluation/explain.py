"""Why a sparse model chose each sense."""

from collections.abc import Iterator

from sensetag.corpora.records import Target
from sensetag.errors import SensetagError
from sensetag.features.parser import parse_texts, require_parser
from sensetag.lexicon.spelling import spelling
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.interface import Ranking, Reason
from sensetag.models.loading import load_model
from sensetag.results import Mention
from sensetag.tagger import load


def explain(
    name: str, text: str, wordnet: WordNet, *, word: str | None = None
) -> Iterator[tuple[Mention, Ranking, list[Reason]]]:
    """Each mention that has a choice of senses, or each of `word`, with its ranking and reasons."""
    model = load_model(name, wordnet)
    require_parser()
    from sensetag.models.sparse import Asked, SparseModel

    if not isinstance(model, SparseModel):
        remedy = "give a class-knn, perceptron or naive-bayes folder"
        raise SensetagError(f"{name}: has no features to show; {remedy}")
    mentions = list(load()(text).mentions)
    if word:
        mentions = [m for m in mentions if spelling(word) in map(spelling, (m.text, m.lemma))]
        if not mentions:
            raise SensetagError(f"{word!r}: not a content word of the text; check --word")
    [parse] = parse_texts([text])
    for mention in mentions:
        target = Target(mention.spans, mention.lemma, mention.pos)
        if place := parse.place(target):
            asked = Asked(parse, place, target)
            [ranking] = model.rank_parsed([asked])
            if word or len(ranking) > 1:
                yield mention, ranking, list(model.reasons(asked))
