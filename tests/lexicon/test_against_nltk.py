"""NLTK 3.8.1, reading the reference copy of WordNet 3.0, is the oracle."""

import warnings
import zipfile

import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from sensetag.text.candidates import CandidateFinder

SYNSET_RELATIONS = """hypernym instance_hypernym hyponym member_holonym part_meronym entailment
    cause attribute similar_to topic_domain""".split()  # noqa: SIM905


class Reader(WordNetCorpusReader):
    def map_wn(self, version=None):
        """The multilingual map needs a download, and is not used."""


@pytest.fixture(scope="module")
def oracle(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nltk")
    zipfile.ZipFile(data / "nltk_data/corpora/wordnet.zip").extractall(folder)
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(folder / "wordnet"), None)


def test_every_sense_has_nltks_key_synset_and_order(oracle, wordnet):
    seen = set()
    for entry in range(len(wordnet.entry_pos)):
        lemma, pos = wordnet.lemma(entry), wordnet.pos(entry)
        offsets = oracle._lemma_pos_offset_map[lemma][pos]
        for index, offset in zip(wordnet.sense_range(entry), offsets, strict=True):
            sense, theirs = wordnet.sense(index), oracle.synset_from_pos_and_offset(pos, offset)
            assert sense.key in [own.key() for own in theirs.lemmas()]
            assert sense.synset.name == theirs.name()
            assert sense.synset.offset == f"{offset:08d}-{pos}"
            assert sense.synset.supersense == theirs.lexname()
            assert wordnet.sense_index(sense.key) == index
            seen.add(sense.key)
    assert len(seen) == 206_941


def test_every_synset_has_nltks_lemmas_examples_and_relations(oracle, wordnet):
    names = [wordnet.synset(index).name for index in range(wordnet.synset_count)]
    same_definition = same_examples = 0
    for index in range(wordnet.synset_count):
        synset = wordnet.synset(index)
        theirs = oracle.synset_from_pos_and_offset(synset.pos, int(synset.offset[:8]))
        assert list(synset.lemmas) == theirs.lemma_names()
        same_examples += list(synset.examples) == theirs.examples()
        # NLTK leaves the authors of quoted examples at the end of the definition.
        same_definition += theirs.definition().startswith(synset.definition)
        for relation in SYNSET_RELATIONS:
            expected = {other.name() for other in getattr(theirs, f"{relation}s")()}
            expected |= {
                other.synset().name()
                for lemma in theirs.lemmas()
                for other in getattr(lemma, f"{relation}s")()
            }
            assert {names[other] for other in wordnet.related(index, relation)} == expected
    # The rest have a quotation inside the definition, which NLTK takes for an example.
    assert min(same_definition, same_examples) > 0.998 * wordnet.synset_count


def test_counts_and_antonyms_belong_to_the_word(oracle, wordnet):
    for lemma in oracle.lemmas("good") + oracle.lemmas("rise"):
        sense = wordnet.sense(wordnet.sense_index(lemma.key()))
        opposites = wordnet.related(sense.synset.index, "antonym", lemma=sense.lemma)
        assert sense.count == lemma.count()
        assert {wordnet.synset(i).name for i in opposites} == {
            other.synset().name() for other in lemma.antonyms()
        }


@pytest.mark.parametrize(
    "form", ["geese", "leaves", "fell", "better", "axes", "churches", "women", "hoping", "ladies"]
)
def test_inflections_lead_to_nltks_synsets(oracle, wordnet, form):
    senses = (s for e in CandidateFinder(wordnet).lookup(form) for s in wordnet.sense_range(e))
    assert {wordnet.sense(s).synset.name for s in senses} == {
        s.name() for s in oracle.synsets(form)
    }
