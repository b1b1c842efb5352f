"""Tag English text with WordNet senses."""

from importlib import import_module
from typing import TYPE_CHECKING

from sensetag.errors import SensetagError

if TYPE_CHECKING:
    from sensetag.results import Document, Mention
    from sensetag.tagger import Tagger, load

__all__ = ["Document", "Mention", "SensetagError", "Tagger", "load"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    # Imported on first use: the build hook and `--help` run without ONNX Runtime.
    if name in __all__:
        return getattr(import_module("sensetag.tagger"), name)
    raise AttributeError(f"module 'sensetag' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
