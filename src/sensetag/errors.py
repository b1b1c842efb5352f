"""The one exception that sensetag raises for faults a user can mend."""


class SensetagError(Exception):
    """Bad input or a missing resource. The message is one line: place, cause and remedy."""
