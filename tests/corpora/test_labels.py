import pytest

from sensetag import SensetagError
from sensetag.corpora.catalogue import read_corpus


def read(tmp_path, wordnet, rows):
    (tmp_path / "a.csv").write_text(rows, "utf-8")
    return list(read_corpus(str(tmp_path / "a.csv"), wordnet).instances())


def test_inflections_and_letter_case_do_not_split_a_word_or_a_label(tmp_path, wordnet):
    rows = "Text;Target;Sense\nTwo Vlogs;vlogs;Video\nmy vlog;vlog;video\nthe geese;geese;bird"
    found = [(i.spans, i.lemma, i.gold) for i in read(tmp_path, wordnet, rows)]
    assert found == [
        (((4, 9),), "vlog", ("Video",)),
        (((3, 7),), "vlog", ("Video",)),
        (((4, 9),), "goose", ("bird",)),
    ]


def test_start_says_which_of_two_uses_is_meant(tmp_path, wordnet):
    [instance] = read(tmp_path, wordnet, "text,target,sense,start\nbank to bank,bank,a,8")
    assert instance.spans == ((8, 12),)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("an embankment,bank,a", "row 3: 'bank' is not a word of its text"),
        ("bank to bank,bank,a", "row 3: .* 2 times; add a column `start`, with 0 or 8"),
        ("a bank,bank,", "row 3: no `sense`"),
    ],
)
def test_a_bad_row_is_named(tmp_path, wordnet, row, message):
    with pytest.raises(SensetagError, match=message):
        read(tmp_path, wordnet, f"text,target,sense\nthe bank,bank,a\n{row}")
