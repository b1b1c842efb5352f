import json

import pytest

GOLD = "cranes.gold.key.txt"


def test_predict_then_score_agrees_with_evaluate(run, cranes):
    run("predict", cranes, "-o", "small.key")
    run("predict", cranes, "--model", "first-sense", "-o", "first.key")
    scored = json.loads(run("score", GOLD, "small.key", "first.key", "--json"))
    direct = json.loads(run("evaluate", cranes, "-m", "small", "-m", "first-sense", "--json"))
    for ours, theirs in zip(scored["results"], direct["results"], strict=True):
        assert ours["scores"] == {group: theirs["scores"][group] for group in ("all", "nouns")}
        assert theirs["scores"]["non-first senses"]["instances"] == 4
    assert scored["comparisons"][0]["mcnemar"] == direct["comparisons"][0]["mcnemar"]
    assert "model:small@" in direct["results"][0]["signature"]


def test_the_report_has_parts_of_speech_a_signature_and_the_test(run, cranes):
    report = run("evaluate", cranes, "--raw", "-m", "small", "-m", "first-sense")
    assert all(part in report for part in ("nouns", "targets:found", "McNemar p ="))


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("d000.s000.t000 a\n\nd000.s000.t000 b\n", "line 3: d000.s000.t000 is repeated"),
        ("\n", "no answers"),
        ("d9 a\n", "line 1: unknown instance d9"),
        ("d000.s000.t000\n", "line 1: no sense"),
    ],
)
def test_a_faulty_key_file_is_refused(run, cranes, tmp_path, answers, message):
    (tmp_path / "answers.key").write_text(answers)
    assert message in run("score", GOLD, "answers.key", fails=True)


def test_predict_never_overwrites_the_gold_key(run, cranes):
    assert "also an input" in run("predict", cranes, "-o", GOLD, fails=True)
