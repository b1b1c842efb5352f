"""The one normalisation of text, shared by the lexicon, training and tagging."""

import re
import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})
_UNSEEN = ("Mn", "Cf", "Cs")
_PARTS = re.compile(r"[^\W_]+|[^\s_-]")


def fold(text: str) -> str:
    """Lower case, without accents, ligatures, invisible characters or typographic marks."""
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    visible = "".join(part for part in parts if unicodedata.category(part) not in _UNSEEN)
    return visible.casefold().translate(_LIGATURES)


def spelling(text: str) -> str:
    """The form under which a word or phrase is looked up.

    Spaces, hyphens and underscores are alike, and other marks stand apart, so that the spelling
    of a phrase is its words' spellings joined by spaces however it was tokenised.
    """
    return " ".join(_PARTS.findall(fold(text)))
