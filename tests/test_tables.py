import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensetag import SensetagError
from sensetag.tables import Columns, read_table

COLUMNS = Columns(required={"id": (), "lemma": ("headword",)}, optional={"forms": ()})
CELL = st.text('ab ,;"\n=\u00e9', max_size=8).map(lambda cell: f"x{cell}x")


def cells(text):
    return [(row.text("id"), row.text("lemma")) for row in read_table(text, "own", COLUMNS)]


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("id", "lemma"), *rows])
    assert cells(stream.getvalue()) == rows


@pytest.mark.parametrize(
    "text",
    [
        "My words;;\r\n;;\r\n ID ;Headword;\r\n;;\r\n1;bank;\r\n",
        '```json\n[{"id": "1",\n "lemma": "bank"}]\n```\n',
        "sep=;\nlemma;id\nbank;1\nlemma;id\n",
        '\n{"ID": 1, "lemma": "bank"}\n\n',
        'id\tlemma\tnote\n1\tbank\t"of a river" or not\n',
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(text):
    assert cells(text) == [("1", "bank")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title\nid,word\n1,bank", "row 2: no column `lemma`"),
        ("id,lemma\n1,bank\n\n2,", "row 4: no `lemma`"),
        ("id,lemma\n1,bank,shore", "row 2: more cells"),
        ('id,lemma\n1,"bank\n2,shore', "row 2: unreadable"),
        ("id,lemma,ID\n1,bank,2", "two columns"),
        ("id,lemma", "no rows"),
        ('{"id": ' + "[" * 200 + "]" * 200 + "}", "line 1: JSON nested over 100"),
        ('{"id": ' + "[" * 100_000, "line 1: malformed"),
    ],
    ids=range(8),
)
def test_a_bad_table_names_its_row(text, message):
    with pytest.raises(SensetagError, match=message):
        cells(text)


@given(st.text('idlema,;\t"\n\r{}:1 ', max_size=40), st.sampled_from(["", "id,lemma\n"]))
def test_any_text_gives_filled_rows_or_our_error(text, header):
    with suppress(SensetagError):
        assert all(all(row) for row in cells(header + text))
