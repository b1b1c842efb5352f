"""The known baseline, and floors under the shipped model's published figures."""

import pytest

from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.evaluate import evaluate


def scores(wordnet, corpus, model, raw=False):
    return evaluate(read_corpus(corpus, wordnet), [model], wordnet, raw=raw).results[0].scores


def test_first_sense_gives_the_known_values(data, wordnet):
    known = {"senseval2": 66.8, "senseval3": 66.2, "semeval2007": 55.2, "semeval2013": 63.0}
    known |= {"semeval2015": 67.8, "all": 65.2}
    found = scores(wordnet, "ALL", "first-sense")
    assert {name: found[name].f1 for name in known} == pytest.approx(known, abs=0.05)


def test_small_is_accurate_with_targets_given_and_from_running_text(data, wordnet):
    assert scores(wordnet, "ALL", "small")["all"].f1 >= 77.4
    assert scores(wordnet, "ALL", "small", raw=True)["all"].recall >= 72


def test_small_finds_supersenses_in_web_reviews(data, wordnet):
    result = scores(wordnet, "streusle", "small", raw=True)["all"]
    assert min(result.precision, result.recall) >= 59.5
