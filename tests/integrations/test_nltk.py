import inspect

import nltk.wsd
import pytest

from sensetag.integrations.nltk import lesk

WORDS = "She paid the cheque into the bank .".split()  # noqa: SIM905


def test_it_takes_nltks_arguments():
    theirs = list(inspect.signature(nltk.wsd.lesk).parameters)
    assert list(inspect.signature(lesk).parameters)[: len(theirs)] == theirs


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((WORDS, "bank"), "depository_financial_institution.n.01"),
        ((WORDS, "pay", "v"), "pay.v.01"),
        (("We fished from the muddy bank of the river.", "bank", "n"), "bank.n.01"),
        ((["boats", "on", "the", "river"], "bank", "n"), "bank.n.01"),
        (("These apples are tart and sour.", "tart", "a"), "lemony.s.01"),
    ],
)
def test_it_returns_nltks_synset(nltk_wordnet, arguments, name):
    assert lesk(*arguments) == nltk_wordnet.synset(name)


def test_it_keeps_to_the_synsets_given(nltk_wordnet):
    given = [nltk_wordnet.synset(name) for name in ("dog.n.01", "credit_union.n.01")]
    assert lesk(WORDS, "bank", synsets=given) == given[1]
    assert lesk(WORDS, "bank", "v").pos() == "v"
    assert lesk(WORDS, "the") is lesk(WORDS, "bank", "r") is None
