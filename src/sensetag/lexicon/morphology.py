"""WordNet's morphology, `morphy(7)`: exception lists, then rules of detachment."""

from collections.abc import Mapping

_ENDINGS = {
    "n": [
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("ies", "y"),
        ("ves", "f"),
    ],
    "v": [
        ("s", ""),
        ("ies", "y"),
        ("es", ""),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}

# Inflections that WordNet's lists leave out.
_MORE_EXCEPTIONS = {
    ("' s", "v"): ["be", "have"],
    ("' d", "v"): ["have"],
}


def base_forms(form: str, pos: str, exceptions: Mapping[str, list[str]]) -> list[str]:
    """Every spelling that `form` could be an inflection of, itself left out."""
    bases = exceptions.get(form) or _MORE_EXCEPTIONS.get((form, pos))
    if bases is None:
        bases = [
            form[: -len(ending)] + replacement
            for ending, replacement in _ENDINGS[pos]
            if form.endswith(ending) and not form.endswith("ss")
        ]
    return [base for base in dict.fromkeys(bases) if base != form and len(base) > 1]
