import gzip
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensetag import SensetagError
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.keys import key_lines, read_key
from sensetag.corpora.records import NAME, SENSELESS
from sensetag.corpora.sources import Source
from sensetag.corpora.stale_keys import current_key

SEMCOR = """<contextfile><context filename="own"><s>
<wf cmd="done" pos="NNP" lemma="person" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf cmd="done" pos="VB" lemma="call_off" wnsn="1" lexsn="2:41:00::" rdf="called_off">called</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="tag" pos="JJ">long</wf>
<wf cmd="done" pos="NN" lemma="trip" wnsn="0" lexsn="1:99:00::">trip</wf>
<wf cmd="done" pos="RP" dc="-4">off</wf><punc>.</punc>
</s></context></contextfile>"""


def written(text, spans):
    return [text.text[start:end] for start, end in spans]


def test_semcor_gives_senses_hints_and_a_count_of_the_rest(tmp_path, wordnet):
    (tmp_path / "own.xml").write_text(SEMCOR)
    corpus = read_corpus(str(tmp_path / "own.xml"), wordnet)
    [text] = corpus.texts
    [instance] = text.instances
    assert text.text == "Ann Lee called the long trip off."
    assert (written(text, instance.spans), instance.gold) == (
        ["called", "off"],
        ("call_off%2:41:00::",),
    )
    assert [hint.kind for hint in text.hints] == [NAME, SENSELESS, "a"]
    assert corpus.skipped.total() == 1


def test_stale_keys_are_recovered_only_if_unambiguous(wordnet):
    assert current_key("tart%3:00:00:sour(a):00", wordnet) == "tart%5:00:00:sour:00"
    assert current_key("bank%1:17:09::", wordnet, number="2") == "bank%1:14:00::"
    assert current_key("bank%1:17:09::", wordnet) is None


def test_a_corpus_reads_the_same_plain_gzipped_zipped_or_as_a_folder(cranes, wordnet):
    plain = read_corpus(str(cranes), wordnet)
    assert len(plain.gold()) == 4
    assert read_corpus(str(cranes.parent), wordnet).texts == plain.texts
    with zipfile.ZipFile(cranes.with_name("both.zip"), "w") as archive:
        for file in cranes.parent.glob("cranes.*"):
            archive.write(file, file.name)
    cranes.with_suffix(".xml.gz").write_bytes(gzip.compress(cranes.read_bytes()))
    for name in ("both.zip", "cranes.data.xml.gz"):
        assert read_corpus(str(cranes.with_name(name)), wordnet).texts == plain.texts


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</text>", "", r"malformed XML.*line \d+"),
        ("s001.t000", "s000.t000", "repeated"),
        (' lemma="crane"', "", "no `lemma`"),
        ("NOUN", "THING", "part of speech"),
        ("s001.t000", "s009.t000", "line 2: unknown instance"),
    ],
)
def test_faults_in_a_corpus_are_named(cranes, wordnet, old, new, message):
    cranes.write_text(cranes.read_text().replace(old, new))
    with pytest.raises(SensetagError, match=message):
        read_corpus(str(cranes), wordnet)


def test_examples_mark_their_own_lemma_even_when_separated(miniature):
    texts = read_corpus("wordnet-examples", miniature).texts
    marked = [written(text, text.instances[0].spans) for text in texts]
    assert sorted(marked) == [["call", "off"], ["crane"], ["crane"], ["machine"]]


NAMES = st.text("abc.0", min_size=1, max_size=6)
SENSES = st.text("abc0", min_size=1, max_size=6) | NAMES.map("{}%1:05:00::".format)


@given(st.dictionaries(NAMES, st.lists(SENSES, min_size=1, unique=True).map(tuple)))
def test_a_key_file_reads_back_as_written(key):
    assert read_key(Source("own", "".join(key_lines(key)).encode())) == key


def test_the_public_corpora_have_their_known_sizes(data, wordnet):
    semcor = read_corpus("semcor", wordnet)
    assert len(semcor.texts) == 352
    assert semcor.skipped.total() < 0.03 * len(semcor.gold())
    assert len(read_corpus("ALL", wordnet).gold()) == 7253
    assert len(read_corpus("gloss-corpus", wordnet).gold()) > 35_000


def test_streusle_is_rebuilt_as_its_authors_typed_it(data, wordnet):
    whole = " ".join(text.text for text in read_corpus("streusle", wordnet).texts)
    lines = (data / "streusle/streusle.ud_dev.conllulex").read_text("utf-8").splitlines()
    typed = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    assert [sentence for sentence in typed if " ".join(sentence.split()) not in whole] == []
