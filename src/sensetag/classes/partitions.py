"""Classes cut from the WordNet hierarchy (Kohomban and Lee 2007, section 2.2)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sensetag.classes.vectors import SenseVectors
from sensetag.lexicon.hierarchy import Hierarchy
from sensetag.lexicon.wordnet import WordNet


def partition(
    wordnet: WordNet, usage: SenseVectors, senses: NDArray[np.int64], *, splits: int, smallest: int
) -> NDArray[np.int64]:
    """For each of `senses`, the node at the top of its part of its lexicographer file's tree.

    Each split detaches the subtree that most lowers the total variance. Afterwards, a part with
    under `smallest` senses of `usage` goes back to where it was detached.
    """
    hierarchy = Hierarchy(wordnet)
    paths = [_path(hierarchy, wordnet, synset) for synset in wordnet.sense_synset[senses].tolist()]
    used = [paths[position] for position in np.searchsorted(senses, usage.senses).tolist()]
    nodes, rows = np.unique([node for path in used for node in path], return_inverse=True)
    points = np.repeat(np.arange(len(used)), [len(path) for path in used])
    under = csr_array((np.ones(len(rows), np.float32), (rows, points))).tocsc()

    tops = np.array([path[-1] for path in used])

    def best_split(top: int) -> tuple[float, int]:
        members = np.flatnonzero(tops == top)
        part = under[:, members].tocsr()
        sizes = np.diff(part.indptr)
        proper = np.flatnonzero((sizes > 0) & (sizes < len(members)))
        if not len(proper):
            return 0.0, top
        vectors = usage.vectors[members]
        sums = part[proper] @ (vectors - vectors.mean(0))
        inside = sizes[proper]
        gains = (
            np.einsum("ij,ij->i", sums, sums) * len(members) / (inside * (len(members) - inside))
        )
        return float(gains.max()), int(nodes[proper[gains.argmax()]])

    best = {top: best_split(top) for top in np.unique(tops).tolist()}
    cuts = []
    for _ in range(splits):
        top = max(best, key=best.__getitem__)
        gain, node = best[top]
        if gain <= 0:
            break
        tops[[p for p in np.flatnonzero(tops == top).tolist() if node in used[p]]] = node
        best |= {top: best_split(top), node: best_split(node)}
        cuts.append(node)

    kept = set(cuts)
    while small := [node for node in kept if np.count_nonzero(tops == node) < smallest]:
        node = min(small, key=lambda cut: (np.count_nonzero(tops == cut), cut))
        kept.remove(node)
        tops[tops == node] = _top(used[int(np.argmax(tops == node))], kept)
    return np.array([_top(path, kept) for path in paths])


def _top(path: list[int], cuts: set[int]) -> int:
    return next((node for node in path if node in cuts), path[-1])


def _path(hierarchy: Hierarchy, wordnet: WordNet, synset: int) -> list[int]:
    """Up by first hypernyms within one file, to a root numbered after the synsets."""
    files = wordnet.synset_supersense
    path = [synset]
    while above := [
        parent
        for parent in hierarchy.parents(path[-1])
        if files[parent] == files[synset] and parent not in path
    ]:
        path.append(above[0])
    return [*path, wordnet.synset_count + int(files[synset])]
