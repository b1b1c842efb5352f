import json


def f1(output):
    return json.loads(output)["results"][0]["scores"]["all"]["f1"]


def test_small_is_adapted_to_a_table_and_then_tags_with_its_labels(run, labels):
    run("train", "neural", labels, "--from", "small", "-o", "mine")
    text = "The prisoner left his cell. Muscle cells divide slowly."
    mentions = json.loads(run("tag", "-m", "mine", "-t", text, "--format", "jsonl"))["mentions"]
    assert [(m["text"], m["sense"]) for m in mentions] == [("cell", "prison"), ("cells", "biology")]
    assert run("predict", labels, "-m", "mine").splitlines()[-1] == "row16 biology"
    assert "model:mine@5-folds" in run("evaluate", labels, "-m", "mine")


def test_a_table_with_labels_of_its_own_is_cross_validated(run, labels):
    assert f1(run("evaluate", labels, "--json")) > 90


def test_cross_validation_does_not_reward_memory(run, tmp_path):
    rows = [f"room {n} is a cell,cell,label{n}\n" for n in range(10)]
    (tmp_path / "a.csv").write_text("text,target,sense\n" + "".join(rows * 2))
    assert f1(run("evaluate", "a.csv", "--folds", "3", "--json")) == 0


def test_adapting_to_wordnet_senses_keeps_the_rest_of_the_tagger(run, tmp_path):
    rows = [f"{start} crane,crane,crane%1:17:00::\n" for start in ("a tall", "the old", "one")]
    (tmp_path / "a.csv").write_text("text,target,sense\n" + "".join(rows))
    run("train", "neural", "a.csv", "--from", "small", "-o", "mine")
    output = run("tag", "-m", "mine", "-t", "A big crane. She paid the cheque into the bank.")
    assert "crane%1:17:00::" in output
    assert "bank%1:14:00::" in output


def test_the_sparse_learners_take_a_table(run, labels, parser):
    run("train", "perceptron", labels, "-o", "mine")
    assert run("predict", labels, "-m", "mine").splitlines()[0] == "row1 prison"
    assert f1(run("evaluate", labels, "-m", "naive-bayes", "--json")) > 60
    assert "WordNet's classes" in run("train", "class-knn", labels, "-o", "other", fails=True)
