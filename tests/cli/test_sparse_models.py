import csv

import pytest

pytestmark = pytest.mark.usefixtures("parser")
TEXT = "A crane lifted the steel beams."


@pytest.mark.parametrize(
    ("learner", "reason"),
    [(["perceptron"], "words"), (["class-knn", "--paper"], "[crane%1:")],
)
def test_a_trained_model_tags_and_explains(run, cranes, learner, reason):
    run("train", *learner, cranes, "-o", "mine")
    [row] = [line for line in run("tag", "-m", "mine", "-t", TEXT).splitlines() if "crane%" in line]
    explanation = run("explain", "-m", "mine", "-t", TEXT, "--word", "crane")
    assert f"chose {row.split()[3]}" in explanation
    assert reason in explanation


def test_only_sparse_models_explain(run):
    assert "no features to show" in run("explain", "-m", "small", "-t", TEXT, fails=True)


def test_classes_are_shown_and_exported(run, cranes, tmp_path):
    shown = run("classes", cranes, "--smallest", "1", "-o", "map.csv")
    assert all(part in shown for part in ("2 classes", "sense loss: 0.0%", "crane/4"))
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text().splitlines()))
    assert sorted((row["class"], row["examples"]) for row in rows) == [("0", "2"), ("1", "2")]
