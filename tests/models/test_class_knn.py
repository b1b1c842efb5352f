import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.records import Target
from sensetag.evaluation.given import predict
from sensetag.features.table import FeatureTable
from sensetag.models.class_knn.memory import Classifier, Memory
from sensetag.models.class_knn.options import BEST, paper_options
from sensetag.models.class_knn.training import train_class_knn
from sensetag.models.class_knn.voting import majority, tally, weighted_majority, winner
from sensetag.models.interface import Question
from sensetag.models.loading import load_model

DECAY = {"majority": "Z", "inverse-distance": "ID", "inverse-linear": "IL"}


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(
    ("k", "weighting"),
    [(1, "majority"), (3, "majority"), (5, "inverse-distance"), (7, "inverse-linear")],
)
def test_answers_are_timbls(need, tmp_path, binary, k, weighting):
    need(shutil.which("timbl"), "needs TiMBL: apt install timbl")
    random = np.random.default_rng(k)
    labels = random.integers(4, size=1200)
    if binary:
        values = (random.random((1200, 16)) < random.random((4, 16))[labels] * 0.6).astype(int)
    else:
        values = (labels[:, None] + random.integers([3, 5, 6, 8, 9], size=(1200, 5))) % 9
    # No duplicates, since TiMBL keeps only the first one's weight.
    distinct = np.unique(np.column_stack([labels, values]), axis=0)
    is_test = random.random(len(distinct)) < 0.3
    training, test = distinct[~is_test], distinct[is_test]
    weights = random.choice([0.13, 0.31, 0.7, 1.9], len(training))

    def features(row):
        return [f"{slot}={value}" for slot, value in enumerate(row[1:]) if value or not binary]

    def line(row):
        return " ".join(f"v{value}" for value in row[1:]) + f" {row[0]}"

    table = FeatureTable.of(map(features, training))
    slots = None if binary else np.array([int(name.partition("=")[0]) for name in table.names])
    memory = Memory(table, training[:, 0], np.zeros(len(training), np.int32), slots)
    # The word has three of the four classes.
    classes, own = np.array([0, 1, 3]), training[:, 0] != 2
    classifier = Classifier(memory, classes, weights[own])

    pairs = zip(training[own], weights[own], strict=True)
    (tmp_path / "train").write_text("".join(f"{line(row)} {weight}\n" for row, weight in pairs))
    (tmp_path / "test").write_text("".join(f"{line(row)}\n" for row in test))
    command = f"timbl -f train -t test -o out -s1 -k{k} -d{DECAY[weighting]}"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    theirs = [int(row.split()[-1]) for row in (tmp_path / "out").read_text().splitlines()]

    compared = 0
    for row, expected in zip(test, theirs, strict=True):
        near = classifier.neighbours(table.columns(features(row)), k + 1)
        second, best = np.sort(tally(near, k, weighting))[-2:]
        if best - second > 1e-6 * best:
            assert classes[winner(near, k, weighting, memory.sizes[classes])] == expected
            compared += 1
    assert compared > 0.6 * len(test)


def test_a_tie_goes_to_the_first_sense_and_weights_can_overturn_a_majority():
    assert majority([0, 1, 1, 0], [1] * 4, 3).argmax() == 0
    assert majority([0, 1, 1, None], [1] * 4, 3).argmax() == 1
    weights = weighted_majority(np.array([3.0, 3, 3, 1]), 0.5)
    assert weights == [0.25, 0.25, 0.25, 1]
    assert majority([0, 1, 1, 2], weights, 3).argmax() == 2


@pytest.mark.usefixtures("parser")
@pytest.mark.parametrize(
    "options", [BEST, paper_options("lexicographer"), paper_options("hierarchy", method="simple")]
)
def test_a_saved_model_answers_as_the_trained_one(cranes, miniature, tmp_path, options):
    corpus = read_corpus(str(cranes), miniature)
    model = train_class_knn([corpus], miniature, options)
    model.save(tmp_path / "model", miniature, [corpus])
    questions = [Question(text.text, text.instances) for text in corpus.texts]
    loaded = load_model(tmp_path / "model", miniature)
    assert list(loaded.rank(questions)) == list(model.rank(questions))
    if options.method == "simple":
        assert predict(loaded, corpus, miniature) == corpus.gold()


@pytest.mark.usefixtures("parser")
@pytest.mark.parametrize(
    "options",
    [paper_options("lexicographer", method="simple"), replace(BEST, wordnet_examples=False)],
)
def test_a_word_learns_from_other_words_or_else_takes_its_first_sense(cranes, wordnet, options):
    corpus = read_corpus(str(cranes), wordnet)
    model = train_class_knn([corpus], wordnet, options)
    text = "The drone waded through the marsh. A drone lifted the steel beams. Ideas waded."
    targets = [Target(((start, start + 5),), "drone", "n") for start in (4, 37)]
    [rankings] = model.rank([Question(text, [*targets, Target(((67, 72),), "idea", "n")])])
    animal, artifact = (
        [sum(chance for key, chance in ranking if file in key) for ranking in rankings]
        for file in (":05:", ":06:")
    )
    assert animal[0] > animal[1]
    assert artifact[0] < artifact[1]
    assert rankings[2][0][0] == "idea%1:09:00::"
