import csv
import json
from pathlib import Path

import pytest

import sensetag
from sensetag.lexicon.word_classes import word_class
from sensetag.models.neural import definitions


@pytest.fixture(scope="module")
def own(glossary):
    return sensetag.load(dictionary=glossary)


def senses(tagger, text):
    return [(mention.text, mention.sense) for mention in tagger(text).mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We fished from the muddy bank of the stream.", [("bank", "bank-2")]),
        ("The banks refused to lend her money.", [("banks", "bank-1")]),
        ("Upload your files to the cloud.", [("cloud", "cloud-2")]),
        ("Dark clouds hid the sun.", [("clouds", "cloud-1")]),
        ("She vlogged, and he yote it.", [("vlogged", "vlog-1"), ("yote", "yeet-1")]),
        ("They sell selfie sticks.", [("selfie sticks", "selfie-1")]),
        ("The site logged me out.", [("logged out", "log-1")]),
        ("We went despite the rain.", [("despite", "despite-1")]),
        ("Tears clouded her eyes, and Mr Banks left.", []),
    ],
)
def test_only_the_dictionarys_words_are_tagged_with_its_ids(own, text, expected):
    assert senses(own, text) == expected


def test_extra_columns_and_other_parts_of_speech_come_back(own):
    [mention] = own("We went despite the rain.").mentions
    assert (mention.pos, mention.extra, mention.synset) == ("preposition", {"level": "B1"}, None)
    assert [one.sense for one in own.rank("a river bank", (8, 12))] == ["bank-2", "bank-1"]


def test_definitions_are_embedded_once_for_each_content(own, glossary, tmp_path, monkeypatch):
    monkeypatch.setattr(definitions, "read_definitions", None)
    (tmp_path / "copy.csv").write_bytes(glossary.read_bytes())
    assert sensetag.load(dictionary=tmp_path / "copy.csv")("a river bank") == own("a river bank")


def test_a_table_from_excel_gives_the_clean_tables_result(own, glossary, tmp_path):
    rows = glossary.read_text().replace(",noun,", ",Noun,").replace(",verb,", ",v.,").splitlines()
    lines = ["My words", "", rows[0].title().replace("Level", "level"), ",,,,,", *rows[:0:-1]]
    (tmp_path / "a.csv").write_text("\r\n".join(lines).replace(",", ";"), "utf-8-sig")
    text = "She vlogged about the cloud and the bank."
    assert sensetag.load(dictionary=tmp_path / "a.csv")(text) == own(text)


def test_examples_in_json_lines_tell_bare_definitions_apart(tmp_path):
    examples = {"fish": "I caught a bass in the lake.", "music": "He plays bass in a jazz band."}
    rows = [
        {"id": name, "lemma": "bass", "pos": "n", "definition": "a thing", "examples": [example]}
        for name, example in examples.items()
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    tagger = sensetag.load("fast", dictionary=tmp_path / "a.jsonl")
    assert senses(tagger, "Anglers fish for bass.") == [("bass", "fish")]
    assert senses(tagger, "The song needs drums and bass.") == [("bass", "music")]


def test_another_wordnet_is_a_dictionary(miniature_source):
    tagger = sensetag.load(dictionary=miniature_source)
    [mention] = tagger("A crane lifted the steel beams.").mentions
    assert (mention.sense, mention.offset, mention.ili) == ("crane%1:06:00::", "00000003-n", None)


def test_a_repeated_id_names_both_rows(tmp_path):
    (tmp_path / "a.csv").write_text("id,lemma,pos,definition\n1,a,n,b\n1,c,n,d\n")
    with pytest.raises(sensetag.SensetagError, match="row 3: the id 1 is also in row 2"):
        sensetag.load(dictionary=tmp_path / "a.csv")


@pytest.mark.parametrize("model", ["base", "first-sense"])
def test_a_model_that_cannot_read_definitions_says_so(glossary, model):
    with pytest.raises(sensetag.SensetagError, match="use small or fast"):
        sensetag.load(model, dictionary=glossary)


def test_parts_of_speech_are_read_as_dictionaries_write_them():
    written = ["N.", "countable noun", "phrasal verb", "ADJ", "adverb", "Modal verb", "interj."]
    assert [word_class(one)[1] for one in written] == [*"nnvar", "modal verb", "interj"]


def test_plain_definitions_of_modern_senses_are_told_apart():
    # The definitions and sentences are model-written and model-labelled.
    path = Path(__file__).with_name("modern_senses.tsv")
    rows = list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))
    documents = sensetag.load(dictionary=path).pipe(row["sentence"] for row in rows)
    right = [
        row["id"] in [mention.sense for mention in document.mentions]
        for row, document in zip(rows, documents, strict=True)
    ]
    assert sum(right) >= 0.8 * len(rows)
