"""Class maps: the class of every sense of one part of speech."""

import numpy as np
from numpy.typing import NDArray

from sensetag.classes.clustering import cluster
from sensetag.classes.options import ClassOptions
from sensetag.classes.partitions import partition
from sensetag.classes.vectors import SenseVectors
from sensetag.lexicon.records import PARTS_OF_SPEECH
from sensetag.lexicon.wordnet import WordNet

ClassMap = NDArray[np.int32]
"""A class from 0 for each sense of the wordnet, or `ALONE`."""

ALONE = -1
"""In a class of its own: a sense with no examples to cluster, or of another part of speech."""


def class_map(
    wordnet: WordNet, pos: str, usage: SenseVectors | None, options: ClassOptions
) -> ClassMap:
    """The map for one part of speech, from its senses' vectors on `options.features`."""
    files = wordnet.synset_supersense[wordnet.sense_synset].astype(np.int64)
    senses = np.flatnonzero(wordnet.sense_pos == PARTS_OF_SPEECH.index(pos))
    if usage and options.normalise:
        centred = usage.vectors - usage.vectors.mean(0)
        lengths = np.linalg.norm(centred, axis=1, keepdims=True)
        usage = usage._replace(vectors=centred / np.maximum(lengths, 1e-9))
    if options.scheme == "lexicographer" or not usage:
        labels = files[senses]
    elif options.scheme == "hierarchy":
        labels = partition(wordnet, usage, senses, splits=options.splits, smallest=options.smallest)
    else:
        senses = usage.senses.astype(np.int64)
        labels = cluster(
            usage.vectors,
            files[senses],
            outlier_share=options.outlier_share,
            smallest=options.smallest,
        )
    classes = np.full(len(files), ALONE, np.int32)
    classes[senses] = np.unique(labels, return_inverse=True)[1]
    return classes


def leading_senses(wordnet: WordNet, classes: ClassMap) -> NDArray[np.bool_]:
    """Whether each sense is its word's first in its class, and so can be an answer."""
    pairs = wordnet.sense_entry * (classes.max() + 2) + classes + 1
    leading: NDArray[np.bool_] = classes == ALONE
    leading[np.unique(pairs, return_index=True)[1]] = True
    return leading
