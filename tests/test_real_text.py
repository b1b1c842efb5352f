import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sensetag.text.words import split_words

PLAIN = [
    "The office staff didn't find the \"final\" figures in the caf\u00e9's file.",
    "It's a well-known fact that fluffy geese fly off, isn't it?\n\nShe turned the offer down.",
]
TYPOGRAPHY = {
    "curly quotes": lambda text: (
        text.replace("'", "\u2019").replace(' "', " \u201c").replace('"', "\u201d")
    ),
    "ligatures": lambda text: text.replace("fi", "\ufb01").replace("fl", "\ufb02"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "soft hyphens": lambda text: text.replace("ur", "u\u00adr").replace("ffy", "f\u00ad\nfy"),
    "non-breaking spaces": lambda text: text.replace("e ", "e\u00a0"),
    "non-breaking hyphens": lambda text: text.replace("-", "\u2011"),
    "hard wraps": lambda text: text.replace("t ", "t\n").replace("-", "-\n"),
    "windows line ends": lambda text: text.replace("\r", "").replace("\n", "\r\n"),
}


def lemmas(tagger, text):
    return {mention.text: f"{mention.lemma}.{mention.pos}" for mention in tagger(text).mentions}


@settings(max_examples=60)
@given(st.sampled_from(PLAIN), st.lists(st.sampled_from(sorted(TYPOGRAPHY)), unique=True))
def test_typography_changes_nothing(tagger, plain, changes):
    text = plain
    for change in changes:
        text = TYPOGRAPHY[change](text)
    found, expected = ([(m.sense, m.confidence) for m in tagger(t).mentions] for t in (text, plain))
    assert found == expected


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["\U0001f642", "\U0001f469\u200d\U0001f52c", "\u2764\ufe0f", " "])))
def test_spans_slice_the_text_after_emoji(tagger, emoji):
    text = "".join(emoji) + " The vet examined a dog" + "".join(emoji)
    assert text[slice(*tagger(text).mentions[-1].spans[0])] == "dog"


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The soup was piping hot and far too salty.", "salty", "salty.a"),
        ("The knives were blunt.", "knives", "knife.n"),
        ("She found her keys.", "found", "find.v"),
        ("Mice had gnawed the wires.", "Mice", "mouse.n"),
        ("He will come if he can.", "will", None),
        ("She left the house to him in her will.", "will", "will.n"),
        ("Dr Fox examined the child.", "Fox", None),
        ("The firm laid two hundred workers off.", "laid off", "lay_off.v"),
        ("He put it on the shelf.", "put", "put.v"),
        ("She knocked the vase off the table.", "knocked", "knock.v"),
        ("We ate ice cream.", "ice cream", "ice_cream.n"),
        ("The govern-\nment resigned.", "govern-\nment", "government.n"),
        ("PRICES FELL SHARPLY IN THE SPRING", "FELL", "fall.v"),
        ("Prices rose in the US last year.", "US", "us.n"),
        ("He lectured on AIDS.", "AIDS", "aids.n"),
        ("They never told US about it.", "US", None),
        ("She was lookin' at the sky.", "lookin", "look.v"),
        ("i didnt see it", "nt", "not.r"),
        ("Open src/main/table.py now.", "table", None),
        ("Call read_table to load it.", "table", None),
        ("Write to fox@example.org today.", "fox", None),
    ],
)
def test_each_kind_of_word_gets_its_lemma_or_no_mention(tagger, text, word, expected):
    assert lemmas(tagger, text).get(word) == expected


@pytest.mark.parametrize("piece", ["a", "a-", "a.", "\u0301", "a'", "@", " ", "1,"])
def test_a_word_of_200000_characters_leaves_its_neighbours_alone(piece):
    words = list(split_words(f"dogs {piece * (200_000 // len(piece))} cats"))
    assert (words[0].form, words[-1].form) == ("dogs", "cats")
    assert max(len(word.form) for word in words) <= 200
