import shutil

import pytest

from sensetag import SensetagError
from sensetag.lexicon.compiler import compile_wordnet


def test_ids_are_the_published_ones(wordnet):
    assert wordnet.sense(wordnet.sense_index("run%2:38:00::")).synset.offset == "01926311-v"
    for key, ili in [("able%3:00:00::", "i1"), ("dog%1:05:00::", "i46360")]:
        assert wordnet.sense(wordnet.sense_index(key)).synset.ili == ili


def test_a_satellite_is_an_adjective(wordnet):
    synset = wordnet.sense(wordnet.sense_index("tart%5:00:00:sour:00")).synset
    assert (synset.pos, synset.name.split(".")[1]) == ("a", "s")


def test_another_wordnet_compiles(miniature):
    senses = [miniature.sense(i) for i in miniature.sense_range(miniature.entry("crane", "n"))]
    assert [sense.synset.name for sense in senses] == ["crane.n.01", "crane.n.02"]
    assert senses[1].synset.examples == ("the crane lifts steel",)
    assert senses[1].synset.ili is None


def test_a_damaged_line_is_named(miniature_source, tmp_path):
    source = shutil.copytree(miniature_source, tmp_path / "source")
    (source / "data.adv").write_text("\nnot a synset\n")
    with pytest.raises(SensetagError, match=r"data\.adv, line 2"):
        compile_wordnet(source, name="damaged")
