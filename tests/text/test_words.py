from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensetag.text.detokenise import TextBuilder
from sensetag.text.sentences import split_sentences
from sensetag.text.windows import pack_windows
from sensetag.text.words import split_words

PROSE = st.text("ab N't\u2019.-,\n@/:é\u0301🙂1", max_size=200)


def forms(text):
    return [word.form for word in split_words(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can\u2019t", "i can not"),
        ("the dog's well-known", "the dog 's well - known"),
        ("ﬁne cafe\u0301 co\u00adop", "fine cafe coop"),
        ("isnt <i>a.txt</i>", "is not <i> a.txt </i>"),
        ("U.S. 3.5 o'clock", "u.s. 3.5 o'clock"),
        ("see https://example.org/a/b.", "see https://example.org/a/b ."),
    ],
)
def test_words_are_split_and_folded(text, expected):
    assert forms(text) == expected.split()


@given(st.text(max_size=200) | PROSE)
def test_words_never_overlap_and_lose_no_letter(text):
    words = list(split_words(text))
    assert all(one.start < one.end <= other.start for one, other in pairwise(words))
    covered = "".join(text[word.start : word.end] for word in words)
    assert list(filter(str.isalnum, covered)) == list(filter(str.isalnum, text))


def test_sentences_end_at_stops_and_blank_lines_only():
    text = 'A title\n\nDr. Lee said "Stop." She\nstopped.'
    sentences = [text[words[0].start : words[-1].end] for words in split_sentences(text)]
    assert sentences == ["A title", 'Dr. Lee said "Stop."', "She\nstopped."]


@given(PROSE, st.integers(12, 40))
def test_each_word_is_owned_by_one_window_that_fits(text, limit):
    def cut(words):
        return [(0,) * (min(len(word.form), 4) or 1) for word in words]

    windows = list(pack_windows(split_sentences(text), cut, limit))
    assert [w.words[p] for w in windows for p in w.own] == list(split_words(text))
    assert all(sum(map(len, cut(w.words))) <= limit for w in windows)


def test_treebank_tokens_are_joined_as_typed():
    builder = TextBuilder()
    tokens = ["``", "It", "is", "n't", "-LRB-", "a", "guinea_pig", "-RRB-", ".", "''"]
    spans = [builder.add(token) for token in tokens]
    assert builder.text == '"It isn\'t (a guinea pig)."'
    assert builder.text[slice(*spans[6])] == "guinea pig"
