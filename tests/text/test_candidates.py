import pytest

from sensetag.text.candidates import CandidateFinder, spans_of
from sensetag.text.words import split_words


def proposals(wordnet, text):
    words = list(split_words(text))
    return {
        (wordnet.lemma(c.entry), *(text[start:end] for start, end in spans_of(c, words)))
        for c in CandidateFinder(wordnet).find(words)
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two attorneys general", ("attorney_general", "attorneys general")),
        ("she gave the old coat away", ("give_away", "gave", "away")),
        ("he made up his mind", ("make_up_one's_mind", "made up his mind")),
        ("they co-operated", ("cooperate", "co-operated")),
        ("some ice-creams", ("ice_cream", "ice-creams")),
    ],
)
def test_entries_are_proposed_however_they_are_written(wordnet, text, expected):
    assert expected in proposals(wordnet, text)


def test_of_two_spellings_with_the_same_senses_only_the_usual_one_is_proposed(wordnet):
    assert {lemma for lemma, _ in proposals(wordnet, "installed")} == {"install"}


def test_a_separated_verb_does_not_cross_a_comma(wordnet):
    assert ("give_away", "gave", "away") not in proposals(wordnet, "she gave, far away")
