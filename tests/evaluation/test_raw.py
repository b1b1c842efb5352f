from sensetag.corpora.records import NAME, Corpus, Hint, Instance, LabelledText
from sensetag.evaluation.raw import noun_and_verb_mentions, overlapping_mentions

TEXT = "Dogs ate the kitchen food in Paris."


def corpus():
    instances = (
        Instance(((5, 8),), "eat", "v", "verb", ("verb.consumption",)),
        Instance(((13, 20), (21, 25)), "kitchen food", "n", "compound", ("noun.food",)),
        Instance(((26, 28),), "in", "n", "missed", ("noun.quantity",)),
    )
    return Corpus("own", (LabelledText("1", TEXT, instances, (Hint((29, 34), NAME),)),), "")


def test_supersenses_count_false_alarms_take_a_compounds_head_and_leave_out_names(tagger):
    answers = noun_and_verb_mentions(tagger, corpus())
    assert {i: mention.text for i, mention in answers.items()} == {
        "1@0": "Dogs",
        "verb": "ate",
        "compound": "food",
    }


def test_senses_come_from_the_first_overlapping_mention(tagger):
    answers = overlapping_mentions(tagger, corpus())
    assert {i: mention.lemma for i, mention in answers.items()} == {
        "verb": "eat",
        "compound": "kitchen",
    }
