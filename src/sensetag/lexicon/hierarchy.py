"""The is-a hierarchy."""

from functools import cache

from sensetag.lexicon.wordnet import WordNet


class Hierarchy:
    """Parents and ancestors. A satellite adjective's parent is its head."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.parents = cache(self._parents)

    def _parents(self, synset: int) -> list[int]:
        """The synsets directly above this one."""
        if self._wordnet.synset(synset).name.split(".")[-2] == "s":
            return self._wordnet.related(synset, "similar_to")
        return self._wordnet.related(synset, "hypernym", "instance_hypernym")

    def ancestors(self, synset: int) -> tuple[int, ...]:
        """Every synset above this one, nearest first. WordNet 3.0's verbs have a cycle."""
        found = [synset]
        for member in found:
            found += [parent for parent in self.parents(member) if parent not in found]
        return tuple(found[1:])
