import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sensetag

TEXTS = [
    "She paid the cheque into the bank.",
    "",
    "We moored the boat by the grassy bank of the river. " * 30,
    "The referee called the match off.",
    "?!",
]


def senses(tagger, text):
    return {mention.text: mention.sense for mention in tagger(text).mentions}


def test_content_words_get_every_field(tagger):
    paid, cheque, bank = tagger(TEXTS[0]).mentions
    assert (paid.lemma, paid.pos, cheque.spans) == ("pay", "v", ((13, 19),))
    assert (bank.sense, bank.offset, bank.supersense) == (
        "bank%1:14:00::",
        "08420278-n",
        "noun.group",
    )
    assert bank.synset == "depository_financial_institution.n.01"
    assert 0 < bank.confidence <= 1


def test_context_decides_the_sense_and_the_lemma(tagger):
    assert senses(tagger, TEXTS[2][:52])["bank"].startswith("bank%1:17")
    assert senses(tagger, "I saw her yesterday.")["saw"].startswith("see%2")
    assert senses(tagger, "He cut the plank with a saw.")["saw"].startswith("saw%1")


def test_a_separated_verb_is_one_mention_with_two_spans(tagger):
    [mention] = [m for m in tagger(TEXTS[3]).mentions if m.pos == "v"]
    assert (mention.lemma, mention.spans) == ("call_off", ((12, 18), (29, 32)))


def test_function_words_auxiliaries_and_unknown_names_get_no_sense(tagger):
    assert list(senses(tagger, "Mr Baker has been sleeping in a tent.")) == ["sleeping", "tent"]


def test_a_text_gets_the_same_result_alone_in_a_batch_and_in_threads(tagger):
    alone = [tagger(text) for text in TEXTS]
    assert list(tagger.pipe(TEXTS * 3)) == alone * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tagger, TEXTS * 3)) == alone * 3


def test_pipe_is_lazy(tagger):
    documents = tagger.pipe(f"{number} dogs" for number in count())
    assert [document.text for document in islice(documents, 2)] == ["0 dogs", "1 dogs"]


def test_an_endless_sentence_is_tagged_to_its_end(tagger):
    mentions = tagger("she fed the guinea pigs and " * 200).mentions
    assert [m.lemma for m in mentions] == ["feed", "guinea_pig"] * 200


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["hot dog", "took", "off", " ", "-", "\n"]) | st.text(max_size=5)))
def test_spans_slice_the_text_and_never_overlap(tagger, parts):
    text = " ".join(parts)
    mentions = tagger(text).mentions
    places = [place for m in mentions for span in m.spans for place in range(*span)]
    assert len(places) == len(set(places))
    assert all(" ".join(text[start:end] for start, end in m.spans) == m.text for m in mentions)


def test_rank_gives_the_longer_entry_and_the_words_own_senses(tagger):
    text = "The children fed their guinea pigs."
    ranked = tagger.rank(text, (30, 34))
    assert ranked[0].sense == tagger(text).mentions[-1].sense
    assert {mention.lemma for mention in ranked} >= {"guinea_pig", "pig"}
    confidences = [mention.confidence for mention in ranked]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) == pytest.approx(1, abs=1e-4)
    assert {mention.lemma for mention in tagger.rank(text, (23, 34))} == {"guinea_pig"}


@pytest.mark.parametrize("span", [(0, 3), (3, 4), (14, 16), (22, 23), (0, 23), (23, 23)])
def test_rank_of_a_span_with_no_senses_is_empty(tagger, span):
    assert tagger.rank("The dog hides in a box.", span) == []


@pytest.mark.parametrize("span", [(-1, 2), (2, 99), (3, 1)])
def test_a_span_outside_the_text_is_refused(tagger, span):
    with pytest.raises(sensetag.SensetagError, match="not inside the text"):
        tagger.rank("A dog.", span)


def test_first_sense_tags_the_mentions_that_small_finds():
    baseline = sensetag.load("first-sense")
    assert senses(baseline, TEXTS[0])["bank"] == "bank%1:17:01::"
    assert baseline.rank(TEXTS[0], (29, 33))[0].sense == "bank%1:17:01::"


def test_tagging_imports_no_training_library():
    script = "import sys, sensetag; sensetag.load()('A dog.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "spacy", "transformers", "nltk", "onnx", "scipy"} & set(modules)


def test_top_gives_runners_up_and_min_confidence_drops_doubtful_mentions(tagger):
    plain, wide = (tagger(TEXTS[2][:52], top=top).mentions for top in (1, 3))
    assert [m.sense for m in wide] == [m.sense for m in plain]
    confidences = [one.confidence for one in (wide[-2], *wide[-2].alternatives)]
    assert len(confidences) == 3
    assert sorted(confidences, reverse=True) == confidences
    assert sum(confidences) <= 1
    least = sorted(mention.confidence for mention in plain)[2]
    assert len(tagger(TEXTS[2][:52], min_confidence=least).mentions) == len(plain) - 2


@pytest.mark.parametrize("option", [{"top": 0}, {"min_confidence": 80}])
def test_an_impossible_option_is_refused(tagger, option):
    with pytest.raises(sensetag.SensetagError, match=next(iter(option))):
        tagger("A dog.", **option)


def test_stream_can_skip_a_texts_mentions(tagger):
    assert [text for text, _ in tagger.stream(TEXTS)] == TEXTS


def test_fast_tags_with_fewer_layers_of_the_same_model(tagger):
    fast = sensetag.load("fast")
    assert senses(fast, TEXTS[0])["bank"] == "bank%1:14:00::"
    assert fast(TEXTS[0]) != tagger(TEXTS[0])
