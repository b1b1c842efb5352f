import pytest

from sensetag import SensetagError
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.old_keys import OldKeys
from sensetag.evaluation.evaluate import evaluate

ALL_WORDS = """<corpus><text id="d00">
They
<head id="d00.s00.t01" sats="d00.s00.t01.s0">called</head>
*T*-1
it
<sat id="d00.s00.t01.s0">off</sat>
.
</text></corpus>"""


def test_a_lexical_sample_is_cleaned_and_takes_the_key_beside_it(lexical_sample, wordnet):
    text = read_corpus(str(lexical_sample / "test.xml"), wordnet).texts[-1]
    [instance] = text.instances
    assert text.text.split() == ["Café", "news.", "A", '"crane', 'fly"', "buzzed", "."]
    assert text.text[slice(*instance.spans[0])] == instance.lemma == "crane"
    assert (instance.id, instance.gold) == ("crane crane.test4", ("crane_fly%1:05:00::",))


def test_an_instance_with_no_head_is_refused_with_its_line(lexical_sample, wordnet):
    path = lexical_sample / "train.xml"
    path.write_bytes(path.read_bytes().replace(b"A <head>crane</head>", b"A crane "))
    with pytest.raises(SensetagError, match=r"train\.xml, line 4: crane\.train1 has no head"):
        read_corpus(str(path), wordnet)


def test_a_folder_with_training_and_test_files_is_refused(lexical_sample, wordnet):
    with pytest.raises(SensetagError, match="name one of them"):
        read_corpus(str(lexical_sample), wordnet)


def test_all_words_answers_are_in_senseval_format_with_lemmas_from_the_text(run, tmp_path):
    (tmp_path / "all.xml").write_text(ALL_WORDS)
    assert run("predict", "all.xml").startswith("d00 d00.s00.t01 call_off%2:")


def test_coarse_scoring_accepts_a_sense_of_the_same_group(run, tmp_path):
    (tmp_path / "gold").write_text("art art.1 a%1:06:00:: P\nart art.2 U\n")
    (tmp_path / "answers").write_text("art art.1 b%1:06:00:: !! a comment\nart art.2 U\n")
    (tmp_path / "map").write_text("a%1:06:00::\nb%1:06:00:: 2 a%1:06:00::\n")
    assert run("score", "gold", "answers").splitlines()[2].split()[:3] == ["nouns", "2", "50.0"]
    assert "100.0" in run("score", "gold", "answers", "--sensemap", "map").splitlines()[1]


def test_the_distributed_files_have_their_published_sizes(data, wordnet):
    for name, total, nouns in [("senseval2-train", 8611, 3512), ("senseval2-test", 4328, 1754)]:
        instances = list(read_corpus(name, wordnet).instances())
        assert (len(instances), sum(i.pos == "n" and bool(i.gold) for i in instances)) == (
            total,
            nouns,
        )


def test_current_keys_are_spelt_as_senseval_spells_them(data, wordnet):
    assert OldKeys("1.7", wordnet).old("aaron's_rod%1:20:00::") == "aaron-s_rod%1:20:00::"


def test_first_sense_on_the_original_senseval3_is_near_the_papers_baseline(data, wordnet):
    # Kohomban and Lee have 64.3, with WordNet 1.7.1 and its sense order.
    corpus = read_corpus("senseval3-all-words", wordnet)
    assert (
        58 < evaluate(corpus, ["first-sense"], wordnet, raw=False).results[0].scores["all"].f1 < 65
    )
