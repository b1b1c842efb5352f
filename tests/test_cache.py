import numpy as np

from sensetag.cache import cached


def test_a_result_is_made_once_and_again_if_its_file_is_cut(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSETAG_CACHE", str(tmp_path))
    made = []

    def make():
        made.append(1)
        return {"values": np.arange(1000)}

    assert [cached("own", ["a"], make)["values"][-1] for _ in range(2)] == [999, 999]
    assert len(made) == 1
    [path] = tmp_path.glob("own/*")
    path.write_bytes(path.read_bytes()[:500])
    assert cached("own", ["a"], make)["values"][-1] == 999
    assert len(made) == 2


def test_a_cache_that_cannot_be_written_only_warns(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SENSETAG_CACHE", str(tmp_path / "file"))
    assert cached("own", ["a"], lambda: {"values": np.ones(1)})["values"] == 1
    assert "SENSETAG_CACHE" in caplog.text
