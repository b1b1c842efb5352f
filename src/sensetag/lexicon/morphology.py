"""WordNet's morphology, `morphy(7)`: exception lists, then rules of detachment."""

import re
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
}

_RESPELT = {
    pos: [(re.compile(pattern), base) for pattern, base in rules]
    for pos, rules in {
        "n": [(r"oes$", "o"), (r"zzes$", "z")],
        "v": [(r"([^aeiou])\1(?:ed|ing)$", r"\1"), (r"ied$", "y"), (r"ck(?:ed|ing)$", "c")],
        "a": [(r"([^aeiou])\1(?:er|est)$", r"\1"), (r"i(?:er|est)$", "y")],
    }.items()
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
            for ending, replacement in _ENDINGS.get(pos, ())
            if form.endswith(ending) and not form.endswith("ss")
        ]
    return [base for base in dict.fromkeys(bases) if base != form and len(base) > 1]


def respelt_base_forms(form: str, pos: str) -> list[str]:
    """Bases whose spelling the ending changed. WordNet lists these, but only for its own words."""
    bases = []
    for pattern, base in _RESPELT.get(pos, ()):
        if (changed := pattern.sub(base, form)) != form:
            bases.append(changed)
    return bases
