"""The features of Lee and Ng (2002), which Ciaramita et al. (2003) use in section 5.2."""

from collections.abc import Iterator

from sensetag.features.parse import Parse, Place

BIAS = "bias"
TOPIC = "word="

_COLLOCATIONS = [
    *((-1, -1), (1, 1), (-2, -2), (2, 2), (-2, -1), (-1, 1), (1, 2)),
    *((-3, -1), (-2, 1), (-1, 2), (1, 3)),
]
# Stop words are told by their tags, and these three.
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "FW")
_LIGHT_VERBS = ("be", "have", "do")
_NEAR = 4


def features(parse: Parse, place: Place, pos: str, *, reach: int, extended: bool) -> list[str]:
    """A target's features. Surrounding words are those within `reach` words of it.

    `extended` adds ours: the target's own form, its nearest content words, and every dependency.
    """
    around = {
        offset: position
        for offset in (-3, -2, -1, 1, 2, 3)
        if (position := (place.first if offset < 0 else place.last) + offset) in place.sentence
    }
    forms = {offset: parse.words[position].form for offset, position in around.items()}
    tags = {offset: parse.analyses[p].tag for offset, p in (around | {0: place.head}).items()}
    found = [BIAS, *(f"tag{offset:+}={tags.get(offset, '')}" for offset in range(-3, 4))]
    for first, last in _COLLOCATIONS:
        words = (forms.get(offset, "") if offset else "_" for offset in range(first, last + 1))
        found.append(f"words{first:+}{last:+}={' '.join(words)}")
    found += (TOPIC + lemma for lemma in _content(parse, place, reach))
    found += _syntax(parse, place, pos)
    if extended:
        found += _extension(parse, place)
    return list(dict.fromkeys(found))


def _content(parse: Parse, place: Place, reach: int) -> Iterator[str]:
    before = parse.analyses[max(0, place.first - reach) : place.first]
    for lemma, tag, _, _ in (*before, *parse.analyses[place.last + 1 : place.last + 1 + reach]):
        if tag.startswith(_CONTENT_TAGS) and lemma not in _LIGHT_VERBS and lemma.islower():
            yield lemma


def _voice(parse: Parse, position: int) -> str:
    if not parse.analyses[position].tag.startswith("VB"):
        return "none"
    return "passive" if any(True for _ in parse.children(position, "auxpass")) else "active"


def _syntax(parse: Parse, place: Place, pos: str) -> Iterator[str]:
    head = place.head
    if pos == "v":
        left = [child for child in parse.children(head) if child < head][-1:]
        right = [child for child in parse.children(head) if child > head][:1]
        linked = [("left", child) for child in left] + [("right", child) for child in right]
        yield f"voice={_voice(parse, head)}"
    else:
        linked = [("parent", parent)] if (parent := parse.parent(head)) is not None else []
    for name, position in linked:
        yield f"{name}={parse.words[position].form}"
        yield f"{name} tag={parse.analyses[position].tag}"
        if pos == "n":
            yield f"parent voice={_voice(parse, position)}"
            yield f"parent side={'left' if position < head else 'right'}"


def _extension(parse: Parse, place: Place) -> Iterator[str]:
    word, analysis = parse.words[place.head], parse.analyses[place.head]
    yield f"form={word.form}"
    yield f"shape={word.shape.name.lower()}"
    yield f"role={analysis.relation}"
    yield from (f"near={lemma}" for lemma in _content(parse, place, _NEAR))
    if (parent := parse.parent(place.head)) is not None:
        yield f"{analysis.relation} of={parse.analyses[parent].lemma}"
    for child in parse.children(place.head):
        lemma, tag, relation, _ = parse.analyses[child]
        if relation != "punct":
            yield from (f"has={relation}", f"{relation}={lemma}", f"{relation} tag={tag}")
