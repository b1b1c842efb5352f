"""Parts of speech as dictionaries and corpora write them."""

import re

from sensetag.lexicon.records import OTHER, POS_NAMES

_NAMES = {
    "n": "n nn nns noun nouns",
    "v": "v vb verb verbs vt vi vtr vintr",
    "a": "a s j jj adj adjective adjectives",
    "r": "r rb adv adverb adverbs",
}
_CLASS_OF = {name: pos for pos, names in _NAMES.items() for name in names.split()}
_LIKE_NOUNS = frozenset(["propn", "name", "abbreviation", "abbr", "acronym", "number", "numeral"])
_NOT_MAIN_VERBS = frozenset(["modal", "auxiliary", "aux"])


def word_class(written: str) -> tuple[str, str]:
    """How words of this part of speech inflect, as one of `WORD_CLASSES`, and what to call it.

    `Noun`, `n.` and `countable noun` are all `n`; one that WordNet lacks keeps its own name.
    """
    words = re.findall(r"[^\W\d_]+", written.casefold())
    name = " ".join(words) or written
    if _NOT_MAIN_VERBS.isdisjoint(words):
        for word in sorted(words, key=lambda word: word not in POS_NAMES.values()):
            if word in _CLASS_OF:
                return _CLASS_OF[word], _CLASS_OF[word]
    return OTHER if _LIKE_NOUNS.isdisjoint(words) else "n", name
