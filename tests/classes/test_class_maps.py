import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, mutual_info_score

from sensetag.classes.clustering import cluster
from sensetag.classes.maps import ALONE, class_map
from sensetag.classes.measures import information_gain, sense_loss
from sensetag.classes.options import ClassOptions
from sensetag.classes.vectors import SenseVectors, sense_vectors
from sensetag.features.examples import Examples
from sensetag.features.table import FeatureTable


def examples(count=300):
    random = np.random.default_rng(0)
    senses = random.integers(5, size=count).astype(np.int32)
    values = (senses[:, None] + random.integers(3, size=(count, 6))) % 5
    table = FeatureTable.of([f"{slot}={v}" for slot, v in enumerate(row)] for row in values)
    return Examples(senses, np.zeros(count, np.int32), {"context": table}), values


def blobs(*sizes):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(0).normal(size=(len(truth), 2))
    return (noise + np.array([[0, 0], [30, 0], [0, 20]])[truth]).astype(np.float32), truth


def test_vectors_keep_the_distances_between_mean_instances_in_fewer_dimensions():
    own, _ = examples()
    dense, vectors = own.tables["context"].matrix.toarray(), sense_vectors(own, "context").vectors
    means = np.array([dense[own.senses == sense].mean(0) for sense in range(5)])
    singular = np.linalg.svd(dense, compute_uv=False)
    assert vectors.shape[1] == np.count_nonzero(singular >= 0.01 * singular[0]) < dense.shape[1]
    assert vectors @ vectors.T == pytest.approx(means @ means.T, abs=1e-4)


def test_outliers_grow_a_new_cluster_which_is_merged_back_if_small():
    points, truth = blobs(60, 60, 6)
    seeds = (truth == 1).astype(np.int64)
    assert adjusted_rand_score(cluster(points, seeds, outlier_share=0.95, smallest=5), truth) == 1
    assert adjusted_rand_score(cluster(points, seeds, outlier_share=0.95, smallest=7), seeds) == 1


@pytest.mark.parametrize(("smallest", "apart"), [(2, True), (3, False)])
def test_a_partition_cuts_off_the_subtree_that_differs(wordnet, smallest, apart):
    names = ["dog", "wolf", "horse", "sparrow", "goose", "robin"]
    senses = np.array([wordnet.sense_range(wordnet.entry(name, "n"))[0] for name in names])
    order = np.argsort(senses[:5])
    usage = SenseVectors(senses[order], np.array([[0], [0], [0], [9], [9]], np.float32)[order])
    options = ClassOptions(scheme="hierarchy", splits=1, smallest=smallest + (not apart))
    dog, wolf, horse, sparrow, goose, robin = class_map(wordnet, "n", usage, options)[senses]
    assert dog == wolf == horse
    assert sparrow == goose == robin
    assert (dog != goose) == apart


def test_a_sense_is_lost_when_an_earlier_one_shares_its_class(wordnet):
    classes = class_map(wordnet, "n", None, ClassOptions(scheme="lexicographer"))
    slope, firm, ridge = (wordnet.sense_index(f"bank%1:{c}::") for c in ("17:01", "14:00", "17:00"))
    instances = [[slope], [firm], [ridge], [ridge, slope]]
    assert sense_loss(wordnet, classes, instances) == 0.25
    classes[ridge] = ALONE
    assert sense_loss(wordnet, classes, instances) == 0


def test_information_gain_is_scikit_learns_mutual_information():
    (own, values), classes = examples(), np.array([0, 0, 1, 2, 2], np.int32)
    theirs = np.mean([mutual_info_score(classes[own.senses], column) for column in values.T])
    assert information_gain(own, classes, "context").bits == pytest.approx(theirs / np.log(2))
