import pickle
import shutil

import spacy
from spacy.tokens import Doc, DocBin

TEXTS = ["They called the picnic off and fed the guinea pigs.", "", "A river bank."]


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sensetag", config=config)
    return nlp


def test_tokens_and_spans_have_the_librarys_senses(tagger):
    docs = list(blank(top=2).pipe(TEXTS))
    assert [tuple(d._.mentions) for d in docs] == [d.mentions for d in tagger.pipe(TEXTS, top=2)]
    lemmas = [token._.sense and token._.sense.lemma for token in docs[0][:5]]
    assert lemmas == [None, "call_off", None, "picnic", "call_off"]
    assert [span._.sense for span in docs[0].spans["senses"]] == docs[0]._.mentions
    assert (docs[0][8:10]._.sense.lemma, docs[0][7:10]._.sense) == ("guinea_pig", None)


def test_a_doc_keeps_its_senses_when_saved():
    nlp = blank()
    doc = nlp(TEXTS[0])
    packed = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    [binned] = DocBin().from_bytes(packed).get_docs(nlp.vocab)
    for copy in (binned, Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert (copy._.mentions, copy[9]._.sense) == (doc._.mentions, doc[9]._.sense)


def test_a_saved_pipeline_carries_its_dictionary(glossary, tmp_path):
    blank(dictionary=str(shutil.copy(glossary, tmp_path))).to_disk(tmp_path / "pipeline")
    (tmp_path / glossary.name).unlink()
    nlp = spacy.load(tmp_path / "pipeline")
    assert nlp(TEXTS[2])[2]._.sense.sense == "bank-2"
    assert pickle.loads(pickle.dumps(nlp))(TEXTS[2])[2]._.sense.sense == "bank-2"
