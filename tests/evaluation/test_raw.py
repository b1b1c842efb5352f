from sensetag.corpora.records import NAME, Corpus, Hint, Instance, LabelledText
from sensetag.evaluation.raw import raw_senses, raw_supersenses

TEXT = "Dogs ate the kitchen food in Paris."


def corpus():
    instances = (
        Instance(((5, 8),), "eat", "v", "verb", ("verb.consumption",)),
        Instance(((13, 20), (21, 25)), "kitchen food", "n", "compound", ("noun.food",)),
        Instance(((26, 28),), "in", "n", "missed", ("noun.quantity",)),
    )
    return Corpus("own", (LabelledText("1", TEXT, instances, (Hint((29, 34), NAME),)),), "")


def test_supersenses_count_false_alarms_take_a_compounds_head_and_leave_out_names(tagger):
    assert raw_supersenses(tagger, corpus()) == {
        "1@0": ("noun.animal",),
        "verb": ("verb.consumption",),
        "compound": ("noun.food",),
    }


def test_senses_come_from_the_first_overlapping_mention(tagger):
    answers = raw_senses(tagger, corpus())
    assert {i: key.partition("%")[0] for i, [key] in answers.items()} == {
        "verb": "eat",
        "compound": "kitchen",
    }
