import numpy as np
import pytest
from scipy import stats

from sensetag.scoring.scores import score
from sensetag.scoring.significance import mcnemar


def test_several_answers_share_the_credit_and_a_gap_costs_recall_only():
    gold = {"1": ["a", "b"], "2": ["c"], "3": ["d"], "4": ["e"]}
    result = score(gold, {"1": ["b"], "2": ["c", "x"], "3": ["x"]}, gold)
    assert (result.precision, result.recall) == (50, 37.5)
    assert result.f1 == pytest.approx(2 * 50 * 37.5 / 87.5)


def test_a_false_alarm_costs_precision_only():
    result = score({"1": ["a"]}, {"1": ["a"], "extra": ["a"]}, ["1", "extra"])
    assert (result.precision, result.recall) == (50, 100)


def test_the_interval_matches_scipys_bootstrap():
    right = np.arange(1000) < 700
    gold = {str(n): ["a"] for n in range(1000)}
    answers = {str(n): ["a" if ok else "b"] for n, ok in enumerate(right)}
    theirs = stats.bootstrap([100.0 * right], np.mean, method="percentile", random_state=0)
    assert score(gold, answers, gold).interval == pytest.approx(theirs.confidence_interval, abs=0.3)


@pytest.mark.parametrize(("wins", "losses"), [(10, 2), (3, 3), (0, 7), (900, 1000)])
def test_mcnemar_matches_scipys_exact_test(wins, losses):
    gold = {str(n): ["a"] for n in range(wins + losses + 5)}
    first = {str(n): ["a"] for n in range(wins)}
    second = {str(n): ["a"] for n in range(wins, wins + losses)}
    test = mcnemar(gold, first, second)
    assert (test.only_first, test.only_second) == (wins, losses)
    assert test.p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)
