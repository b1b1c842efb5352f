"""The settings of `class-knn`. The paper gives none of the numbers, so all are ours."""

from dataclasses import dataclass, replace
from typing import Any

from sensetag.classes.options import SCHEMES, ClassOptions


@dataclass(frozen=True, kw_only=True)
class PartOptions:
    """The classifiers for one part of speech. Of several `classes`, validation picks one."""

    classes: tuple[ClassOptions, ...]
    similarity: str = "jiang-conrath"  # or "usage" or "equal"
    similarity_cap: float = 1.0
    # For voting:
    window: int = 2
    k: int = 1
    weighting: str = "majority"  # or "inverse-distance" or "inverse-linear"
    # For densities: how many of a sense's own examples its class is worth, and the weights of
    # the prior, local context, parts of speech and relations.
    class_strength: float = 15.0
    mixture: tuple[float, ...] = (0.85, 0.9, 0.9, 1.3)


@dataclass(frozen=True, kw_only=True)
class KnnOptions:
    """A part of speech that is not in `parts` takes the first sense."""

    parts: dict[str, PartOptions]
    method: str  # "simple" or "weighted" voting, or "density"
    beta: float = 0.8
    wordnet_examples: bool = False
    seed: int = 0

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "KnnOptions":
        """The options that a manifest records."""
        parts = {
            pos: PartOptions(
                **part | {"classes": tuple(ClassOptions(**c) for c in part["classes"])}
            )
            for pos, part in saved["parts"].items()
        }
        return replace(cls(**saved), parts=parts)


def paper_options(
    scheme: str = "learned",
    features: tuple[str, ...] = ("context", "pos"),
    method: str = "weighted",
) -> KnnOptions:
    """The paper's best system, or another row of its tables."""
    classes = tuple(ClassOptions(scheme=scheme, features=kind) for kind in features)
    parts = {pos: PartOptions(classes=classes) for pos in SCHEMES[scheme]}
    if "a" in parts:
        parts["a"] = PartOptions(classes=classes, similarity="usage", similarity_cap=100)
    return KnnOptions(parts=parts, method=method)


_FILES = (ClassOptions(scheme="lexicographer"),)
_MODIFIERS = PartOptions(
    classes=_FILES, similarity="equal", class_strength=3, mixture=(0.85, 0.3, 0.55, 1.5)
)
BEST = KnnOptions(
    parts={
        "n": PartOptions(classes=_FILES),
        "v": PartOptions(classes=_FILES, mixture=(0.9, 0.7, 2.0, 1.9)),
        "a": _MODIFIERS,
        "r": _MODIFIERS,
    },
    method="density",
    wordnet_examples=True,
)
