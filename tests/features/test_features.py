import pytest

from sensetag import SensetagError
from sensetag.corpora.records import Target
from sensetag.features import kohomban_lee, lee_ng, parser
from sensetag.features.parse import Analysis, Parse
from sensetag.text.sentences import split_sentences

TEXT = "Stop. We heard, oddly, the sound of bells."
ANALYSES = """stop VB ROOT 0|. . punct -1|we PRP nsubj 1|hear VBD ROOT 0|, , punct -1
    |oddly RB advmod -2|, , punct -3|the DT det 1|sound NN dobj -5|of IN prep -1
    |bell NNS pobj -1|. . punct -8"""


def placed(word):
    rows = [Analysis(*row[:3], int(row[3])) for row in map(str.split, ANALYSES.split("|"))]
    parse, start = Parse(list(split_sentences(TEXT)), rows), TEXT.index(word)
    return parse, parse.place(Target(((start, start + len(word)),), word, "n"))


def test_kohomban_and_lees_windows_skip_marks_and_stay_in_the_sentence():
    found = kohomban_lee.features(*placed("sound"))
    assert found["context"] == ["-1=the", "-2=oddly", "-3=heard", "1=of", "2=bells", "3="]
    assert found["relations"] == ["before=of", "before=of bell", "object of=hear"]
    assert kohomban_lee.features(*placed("heard"))["pos"][:3] == ["-1=PRP", "-2=", "-3="]


def test_lee_and_ngs_features_keep_marks_and_cross_sentences_for_topic_only():
    found = lee_ng.features(*placed("sound"), "n", reach=50, extended=False)
    assert sum(name.startswith("words") for name in found) == 11
    expected = {"tag-2=,", "tag+0=NN", "words-1+1=the _ of", "word=stop", "parent=heard"}
    assert expected | {"parent voice=active", "parent side=left"} <= set(found)
    assert not {"word=the", "word=sound"} & set(found)
    verb = lee_ng.features(*placed("heard"), "v", reach=50, extended=False)
    assert {"left=we", "tag-2=", "voice=active"} <= set(verb)


@pytest.mark.usefixtures("parser")
def test_a_corpus_is_parsed_once_and_again_if_its_cache_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSETAG_CACHE", str(tmp_path))
    texts = ["The geese flew.", "", TEXT]
    first = [parse.analyses for parse in parser.parse_corpus(texts)]
    assert first[0][1] == Analysis("goose", "NNS", "nsubj", 1)
    with monkeypatch.context() as patch:
        patch.setattr(parser, "parse_texts", None)
        assert [parse.analyses for parse in parser.parse_corpus(texts)] == first
    [cached] = (tmp_path / "parses").iterdir()
    cached.write_bytes(cached.read_bytes()[:40])
    assert [parse.analyses for parse in parser.parse_corpus(texts)] == first


@pytest.mark.parametrize(
    ("module", "command"),
    [("sensetag.errors", r"pip install 'sensetag\[papers\]'"), (parser.__name__, "spacy download")],
)
def test_a_missing_extra_or_model_names_its_command(monkeypatch, module, command):
    monkeypatch.setattr(f"{module}.find_spec", lambda name: None)
    with pytest.raises(SensetagError, match=command):
        parser.require_parser()
