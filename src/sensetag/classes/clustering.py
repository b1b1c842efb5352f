"""Feature-based classes: k-means+ (Kohomban and Lee 2007, section 2.1)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Labels = NDArray[np.int64]
Points = NDArray[np.float32]

_MOST_ROUNDS = 40
# The paper's constant isolates a few points a round; this holds it to that on any data.
_MOST_OUTLIERS = 10


def cluster(points: Points, seeds: Labels, *, outlier_share: float, smallest: int) -> Labels:
    """Clusters numbered from 0, grown from the clusters `seeds`.

    A point becomes a cluster of its own if its squared distance from its centroid, over its
    cluster's variance, passes `outlier_share` of the largest such ratio after the first round.
    At the end, each cluster with under `smallest` points joins its nearest by single linkage.
    """
    labels = _renumbered(seeds)
    norms = np.einsum("ij,ij->i", points, points)
    limit = None
    centroids = _centroids(points, labels)
    for _ in range(_MOST_ROUNDS):
        before = labels
        nearness = 2 * points @ centroids.T - np.einsum("ij,ij->i", centroids, centroids)
        labels = _renumbered(nearness.argmax(1))
        centroids = _centroids(points, labels)
        own = centroids[labels]
        distances = np.maximum(norms + np.einsum("ij,ij->i", own, own - 2 * points), 0)
        variances = np.bincount(labels, distances) / np.bincount(labels)
        ratios = distances / np.maximum(variances[labels], 1e-3)
        limit = outlier_share * ratios.max() if limit is None else limit
        farthest = np.argsort(-ratios, kind="stable")[:_MOST_OUTLIERS]
        outliers = farthest[ratios[farthest] > limit]
        if len(outliers):
            labels[outliers] = len(centroids) + np.arange(len(outliers))
            labels = _renumbered(labels)
            centroids = _centroids(points, labels)
        elif np.array_equal(labels, before):
            break
    return _merged(points, norms, labels, smallest)


def _renumbered(labels: Labels) -> Labels:
    return np.unique(labels, return_inverse=True)[1]


def _centroids(points: Points, labels: Labels) -> Points:
    shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
    return np.asarray(csr_array((shares, (labels, np.arange(len(labels))))) @ points)


def _merged(points: Points, norms: Points, labels: Labels, smallest: int) -> Labels:
    while (sizes := np.bincount(labels)).min() < smallest and len(sizes) > 1:
        inside = labels == sizes.argmin()
        distances = (norms[inside, None] - 2 * points[inside] @ points.T).min(0) + norms
        distances[inside] = np.inf
        labels = _renumbered(np.where(inside, labels[distances.argmin()], labels))
    return labels
