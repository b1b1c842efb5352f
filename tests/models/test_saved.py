"""Models as each release saved them, trained on `cranes` with the miniature wordnet."""

import shutil
from pathlib import Path

import pytest

from sensetag import SensetagError
from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.given import predict
from sensetag.models.loading import load_model

SAVED = Path(__file__).with_name("saved")
MODELS = sorted(path.parent.relative_to(SAVED).as_posix() for path in SAVED.rglob("manifest.json"))


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_still_gives_its_answers(name, cranes, miniature, monkeypatch, request):
    if not name.endswith(("neural", "adapter", "probe")):
        request.getfixturevalue("parser")
    monkeypatch.chdir(SAVED)
    corpus = read_corpus(str(cranes), miniature)
    assert predict(load_model(name, miniature), corpus, miniature) == corpus.gold()


@pytest.mark.parametrize("file", ["encoder.onnx", "senses.npy", "tokenizer.json", "words.json"])
def test_a_file_of_the_right_size_with_the_wrong_content_is_refused(file, miniature, tmp_path):
    path = shutil.copytree(SAVED / "2/probe", tmp_path / "model") / file
    path.write_bytes(b"?" * path.stat().st_size)
    with pytest.raises(SensetagError, match=f"{file}: missing or damaged"):
        load_model(path.parent, miniature)
