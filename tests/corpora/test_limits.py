import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensetag import SensetagError
from sensetag.corpora import sources
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.keys import read_key


def test_entities_that_multiply_are_refused(tmp_path, miniature):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    (tmp_path / "a.xml").write_text(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e10;</a>')
    with pytest.raises(SensetagError, match="malformed XML"):
        read_corpus(str(tmp_path / "a.xml"), miniature)


def test_an_archive_that_unpacks_too_large_is_refused(tmp_path, miniature, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_FILE", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", " " * 2000)
    with pytest.raises(SensetagError, match="unpacks to over"):
        read_corpus(str(tmp_path / "a.zip"), miniature)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 1000), st.integers(0, 30), st.text('<>/"= a\n', max_size=4))
def test_a_damaged_corpus_gives_instances_or_our_error(cranes, miniature, place, cut, added):
    text, path = cranes.read_text(), cranes.with_name("damaged.xml")
    path.write_text(text[:place] + added + text[place + cut :])
    with suppress(SensetagError):
        assert next(read_corpus(str(path), miniature).instances())


@given(st.text("a1.%:/! \n", max_size=40))
def test_any_text_gives_a_key_or_our_error(text):
    with suppress(SensetagError):
        assert all(read_key(sources.Source("own", text.encode())).values())
