"""The one exception that sensetag raises for faults a user can mend."""

from importlib.util import find_spec


class SensetagError(Exception):
    """Bad input or a missing resource. The message is one line: place, cause and remedy."""


def require_extra(extra: str, *modules: str) -> None:
    """Before importing modules of an optional extra: if one is missing, name its command."""
    for module in modules:
        if not find_spec(module):
            raise SensetagError(f"{module} is not installed; run: pip install 'sensetag[{extra}]'")
