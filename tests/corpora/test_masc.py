import tarfile

from sensetag.corpora.catalogue import read_corpus

XML = """<SimpleWsdDoc name="/own/one.txt"><word text="A" break_level="NO_BREAK"/>
<word text="crane" lemma="crane" pos="NOUN" sense="/1" break_level="SPACE_BREAK"/>
<word text="flew" lemma="fly" pos="VERB" sense="/2" break_level="LINE_BREAK"/></SimpleWsdDoc>"""


def test_an_oxford_sense_gives_each_wordnet_sense_of_its_lemma(tmp_path, wordnet):
    (tmp_path / "one.xml").write_text(XML)
    (tmp_path / "masc").mkdir()
    with tarfile.open(tmp_path / "masc/masc.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "one.xml", "one.xml")
    keys = "crane%1:05:00::,crane%1:17:00::,bank%1:14:00::"
    (tmp_path / "masc/manual_map.txt").write_text(f"/1\t{keys}\n")
    corpus = read_corpus(str(tmp_path / "masc"), wordnet)
    [instance] = corpus.instances()
    assert (corpus.texts[0].text, instance.spans) == ("A crane\nflew", ((2, 7),))
    assert set(instance.gold) == {"crane%1:05:00::", "crane%1:17:00::"}
    assert corpus.skipped.total() == 1
