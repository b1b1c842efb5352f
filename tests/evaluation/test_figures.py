"""The known baseline, and floors under the shipped models' published figures."""

import pytest

from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.evaluate import evaluate


def result(wordnet, corpus, model, raw=False):
    return evaluate(read_corpus(corpus, wordnet), [model], wordnet, raw=raw).results[0]


def test_first_sense_gives_the_known_values(data, wordnet):
    known = {"senseval2": 66.8, "senseval3": 66.2, "semeval2007": 55.2, "semeval2013": 63.0}
    known |= {"semeval2015": 67.8, "all": 65.2}
    found = result(wordnet, "ALL", "first-sense").scores
    assert {name: found[name].f1 for name in known} == pytest.approx(known, abs=0.05)


@pytest.mark.parametrize(("model", "given", "found"), [("small", 78.5, 73.3), ("fast", 76.8, 71.6)])
def test_a_model_is_accurate_and_calibrated(data, wordnet, model, given, found):
    assert result(wordnet, "ALL", model).scores["all"].f1 >= given
    raw = result(wordnet, "ALL", model, raw=True)
    assert raw.scores["all"].recall >= found
    assert raw.confidence.error <= 0.05


def test_small_finds_supersenses_in_web_reviews(data, wordnet):
    score = result(wordnet, "streusle", "small", raw=True).scores["all"]
    assert min(score.precision, score.recall) >= 59.5
