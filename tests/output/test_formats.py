import csv
import io

import conllu
from hypothesis import given
from hypothesis import strategies as st

from sensetag.text.conllu import read_conllu

TEXT = "They called the picnic off. We can't feed\nthe guinea pigs."
TREEBANK = """# sent_id = 1
# text = We can't feed guinea pigs.
1 We we PRON PRP Case=Nom 4 nsubj _ _
2-3 can't _ _ _ _ _ _ _ _
2 ca can AUX MD _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 feed feed VERB VB _ 0 root _ Own=1|Sense=old
4.1 fed feed VERB VB _ _ _ 4:conj _
5 guinea guinea NOUN NN _ 6 compound _ _
6 pigs pig NOUN NNS _ 4 obj _ SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _

"""
LINES = [line if line[:1] == "#" else line.replace(" ", "\t") for line in TREEBANK.splitlines()]


def test_raw_text_becomes_conllu_that_another_parser_reads(run):
    first, second = conllu.parse(run("tag", "-t", TEXT, "--format", "conllu"))
    assert (first[1]["lemma"], first[1]["misc"]["Sense"]) == ("call_off", "call_off%2:41:00::")
    assert [token["id"] for token in first if "SenseOf" in (token["misc"] or {})] == [5]
    assert second.metadata["text"] == "We can't feed the guinea pigs."


def test_a_users_conllu_keeps_its_tokens_and_columns(run, tmp_path):
    (tmp_path / "a.conllu").write_text("\r\n".join(LINES), "utf-16")
    run("tag", "a.conllu", "-o", "b.conllu")
    output = (tmp_path / "b.conllu").read_text()
    assert [x.split("\t")[:9] for x in output.splitlines()] == [x.split("\t")[:9] for x in LINES]
    notes = {token["form"]: token["misc"] for token in conllu.parse(output)[0]}
    assert (notes["feed"]["Own"], notes["feed"]["Sense"][:6]) == ("1", "feed%2")
    assert notes["guinea"]["Sense"].startswith("guinea_pig%1")
    assert notes["pigs"] == {"SpaceAfter": "No", "SenseOf": "5"}


def test_a_bad_sentence_is_named_and_kept_and_the_rest_is_read():
    faults, lines = [], [*LINES, "1 Spaces for tabs", "", *LINES]
    [document] = read_conllu(lines, "own", faults.append)
    assert document.text.split() == "We can't feed guinea pigs.".split() * 2  # noqa: SIM905
    assert [line.content for line in document.lines] == lines
    assert [str(fault)[:25] for fault in faults] == ["own, line 13: not CoNLL-U"]


@given(st.lists(st.sampled_from([*LINES, "# newdoc"]) | st.text("1-.\t#a", max_size=14)))
def test_any_lines_give_spans_that_slice_the_text(lines):
    for _, text, own in read_conllu(lines, "own", str):
        assert all(text[slice(*span)] == line.split("\t")[1] for line, span in own if span)


def test_the_concordance_has_context_and_extra_columns_and_no_formula(run, glossary):
    output = run("tag", "-t", "=1+1 despite\n@rain", "-d", glossary, "--format", "csv")
    [row] = csv.DictReader(io.StringIO(output))
    assert (row["left"], row["text"], row["right"]) == ("'=1+1", "despite", "'@rain")
    assert (row["definition"][:9], row["level"], row["start"]) == ("'=without", "B1", "5")
