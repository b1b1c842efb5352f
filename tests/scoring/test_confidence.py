import pytest
from sklearn.metrics import f1_score

from sensetag.corpora.rarity import by_rarity
from sensetag.scoring.confidence import judge_confidence
from sensetag.scoring.scores import macro_f1

GOLD = dict(zip("123456", "aaabbc", strict=True))
ANSWERS = dict(zip("123456", "aabbda", strict=True))


def test_macro_f1_agrees_with_scikit_learn():
    expected = f1_score([*GOLD.values()], [*ANSWERS.values()], labels=[*"abc"], average="macro")
    assert macro_f1(GOLD, ANSWERS) == pytest.approx(100 * expected)


def test_the_calibration_error_weighs_each_bin_by_its_size():
    said = dict(zip("123456", [0.95, 1.0, 0.9, 0.25, 0.25, 0.25], strict=True))
    found = judge_confidence(GOLD, ANSWERS, said)
    assert found.error == pytest.approx((0.85 + 0.25) / 6)
    assert found.thresholds[10] == pytest.approx((0.5, 50, 200 / 3))


def test_instances_are_grouped_by_how_rare_their_sense_is(wordnet):
    gold = {"1": ["bank%1:17:01::"], "2": ["bank%1:14:00::"], "3": ["bank%1:04:00::"], "4": ["own"]}
    assert list(by_rarity(gold, wordnet).values()) == [["1"], ["2", "3"], ["3"]]
