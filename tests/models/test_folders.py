import json

import pytest

from sensetag import SensetagError
from sensetag.models.folders import read_manifest, saving_model


def save(folder, wordnet, overwrite=False):
    settings = {"kind": "own", "corpora": [], "options": {"size": 1}, "overwrite": overwrite}
    with saving_model(folder, wordnet=wordnet, **settings) as draft:
        (draft / "weights").write_bytes(b"1234")
    return folder


def test_a_model_is_replaced_only_with_overwrite(tmp_path, miniature):
    folder = save(tmp_path / "model", miniature)
    with pytest.raises(SensetagError, match="--overwrite"):
        save(folder, miniature)
    assert read_manifest(save(folder, miniature, overwrite=True), miniature).options == {"size": 1}


def test_overwrite_spares_a_folder_that_is_not_a_model(tmp_path, miniature):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(SensetagError, match="so it is kept"):
        save(tmp_path, miniature, overwrite=True)


def test_a_cut_file_a_newer_format_and_another_inventory_are_refused(tmp_path, miniature, wordnet):
    folder = save(tmp_path / "model", miniature)
    with pytest.raises(SensetagError, match="another inventory"):
        read_manifest(folder, wordnet)
    (folder / "weights").write_bytes(b"12")
    with pytest.raises(SensetagError, match="weights: missing or damaged"):
        read_manifest(folder, miniature)
    (folder / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(SensetagError, match="upgrade sensetag"):
        read_manifest(folder, miniature)
