"""Which class map to build."""

from dataclasses import dataclass

SCHEMES = {"lexicographer": "nv", "hierarchy": "nv", "learned": "nva"}
"""Each scheme, and the parts of speech that the paper applies it to."""


@dataclass(frozen=True, kw_only=True)
class ClassOptions:
    """`features` is `context` or `pos`. `smallest` counts the senses that have examples.

    `normalise` is not in the paper. It centres the vectors and gives them one length; without
    it, frequent senses all lie near the mean and fall into one class.
    """

    scheme: str = "learned"
    features: str = "context"
    normalise: bool = False
    smallest: int = 20
    outlier_share: float = 0.95
    splits: int = 60
