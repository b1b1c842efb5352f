"""Information content, and Jiang and Conrath's (1997) similarity."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sensetag.lexicon.hierarchy import Hierarchy
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.wordnet import WordNet


def concept_counts(wordnet: WordNet, pos: str) -> tuple[NDArray[np.float64], float]:
    """Each synset's tag count plus one, added once to it and to each ancestor; and their total.

    Ted Pedersen's `ic-semcor-add1.dat` has the same noun counts, except that it counts an
    ancestor once for each path to it.
    """
    own = np.bincount(wordnet.sense_synset, wordnet.sense_count) + 1
    synsets = np.unique(wordnet.sense_synset[wordnet.sense_pos == PARTS_OF_SPEECH.index(pos)])
    hierarchy = Hierarchy(wordnet)
    paths = [(synset, *hierarchy.ancestors(synset)) for synset in synsets.tolist()]
    shares = np.repeat(own[synsets], [len(path) for path in paths])
    counts = np.bincount([node for path in paths for node in path], shares, wordnet.synset_count)
    return counts.astype(np.float64), float(own[synsets].sum())


class JiangConrath:
    """The similarity of any noun or verb synset to each of a fixed list.

    1 / (IC(a) + IC(b) - 2 IC(their most informative common ancestor))
    """

    def __init__(self, wordnet: WordNet, content: NDArray[np.float64], synsets: Sequence[int]):
        self._hierarchy = Hierarchy(wordnet)
        self._content = content
        self._own = content[list(synsets)]
        below = defaultdict(list)
        for position, synset in enumerate(synsets):
            for node in (synset, *self._hierarchy.ancestors(synset)):
                below[node].append(position)
        self._below = {node: np.array(positions) for node, positions in below.items()}

    def to(self, synset: int, *, cap: float) -> NDArray[np.float64]:
        """The similarities to `synset`. Its own would be infinite, so none exceeds `cap`."""
        shared = np.zeros(len(self._own))
        path = (synset, *self._hierarchy.ancestors(synset))
        for node in sorted(path, key=self._content.item):
            if node in self._below:
                shared[self._below[node]] = self._content[node]
        distances: NDArray[np.float64] = self._own + self._content[synset] - 2 * shared
        return 1 / np.maximum(distances, 1 / cap)


@cache
def information_content(wordnet: WordNet) -> NDArray[np.float64]:
    """Minus the log probability of each noun and verb synset; zero for the others."""
    content = np.zeros(wordnet.synset_count)
    for pos in "nv":
        counts, total = concept_counts(wordnet, pos)
        content[counts > 0] = np.log(total / counts[counts > 0])
    return content
