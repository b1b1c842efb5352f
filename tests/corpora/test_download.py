import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sensetag import SensetagError
from sensetag.corpora.download import download_semcor

CONTENT = b"<contextfile/>"
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSETAG_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as archive:
        archive.writestr("semcor/one.xml", CONTENT)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "own.zip").read_bytes()[:60])
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as web:
        threading.Thread(target=web.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{web.server_port}"
        web.shutdown()


def test_a_sound_archive_is_saved_and_not_fetched_twice(server, tmp_path):
    path = download_semcor(f"{server}/own.zip", CHECKSUM)
    assert path.read_bytes() == (tmp_path / "own.zip").read_bytes()
    assert download_semcor(f"{server}/gone.zip", CHECKSUM) == path


@pytest.mark.parametrize(
    ("name", "checksum", "message"),
    [("own", "0", "wrong checksum"), ("cut", CHECKSUM, "wrong checksum"), ("gone", "0", "404")],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, name, checksum, message):
    with pytest.raises(SensetagError, match=message):
        download_semcor(f"{server}/{name}.zip", checksum)
    assert not [path for path in (tmp_path / "data").rglob("*") if path.is_file()]


def test_the_real_corpus_passes_the_built_in_checksum(data, server, tmp_path, run):
    (tmp_path / "semcor.zip").symlink_to(data / "nltk_data/corpora/semcor.zip")
    run("download", "semcor", "--url", f"{server}/semcor.zip")
    assert (tmp_path / "data/nltk_data/corpora/semcor.zip").is_file()
