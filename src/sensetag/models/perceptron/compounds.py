"""Finding compounds such as `easy chair` in the text, which are separate words (section 6.1)."""

from collections.abc import Container

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.compounds import word_of
from sensetag.models.sparse import Asked
from sensetag.text.words import Shape, words_in

_LONGEST = 5


def compounds_at(asked: Asked, wordnet: WordNet, labelled: Container[str]) -> list[str]:
    """The compounds round a target, longest first, that are in WordNet or in `labelled`."""
    parse, place, target = asked
    nearby = range(place.first - _LONGEST, place.last + _LONGEST)
    usable = [p for p in nearby if p in place.sentence and parse.words[p].shape is not Shape.HYPHEN]
    runs = [
        usable[start:end]
        for start in range(len(usable))
        for end in range(start + 2, min(start + _LONGEST, len(usable)) + 1)
        if usable[start] <= place.first and place.last <= usable[end - 1]
        if all(parse.words[p].shape is not Shape.MARK for p in (usable[start], usable[end - 1]))
    ]
    # Senseval marks a phrasal verb's particles in the text; unmarked, it is the plain verb.
    if len(target.spans) > 1 or target.pos == "v":
        runs = [sorted(words_in(parse.words, target.spans))] if len(target.spans) > 1 else []
    found = []
    for run in sorted(runs, key=len, reverse=True):
        written = [parse.words[p].form for p in run]
        inflected = [place.head if target.pos == "v" else p for p in (run[-1], run[0])]
        spellings = [written] + [
            [
                parse.analyses[p].lemma if p == base else form
                for p, form in zip(run, written, strict=True)
            ]
            for base in inflected
        ]
        for lemma in dict.fromkeys(map("_".join, spellings)):
            if lemma in labelled or wordnet.entry(lemma, target.pos) is not None:
                found.append(lemma)
    return found


def lemma_of(asked: Asked, wordnet: WordNet, verdicts: dict[str, bool] | None) -> str:
    """As `word_of`, for a new target. With no `verdicts`, its own lemma is the whole word."""
    if not verdicts:
        return asked.target.lemma
    return word_of(asked.target.lemma, compounds_at(asked, wordnet, verdicts), verdicts)
