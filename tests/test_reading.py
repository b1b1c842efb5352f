import gzip
import zipfile

import pytest

from sensetag import SensetagError, reading
from sensetag.reading import read_lines, read_text

TEXT = "plain\n" * 3000 + "The caf\u00e9\u2019s mole\r\ndug.\rAgain"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_text_reads_the_same_in_common_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(TEXT.encode(encoding)))
    for path in tmp_path.iterdir():
        assert read_text(path) == TEXT
        assert list(read_lines(path)) == TEXT.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG"),
        (b"%PDF-1.4\n1 0 obj", "PDF"),
        (b"{\\rtf1 words}", "RTF"),
        (b"abc\0\1\2", "binary"),
    ],
)
def test_a_binary_file_is_refused_by_name(tmp_path, content, kind):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(SensetagError, match=f"not a text file .{kind}"):
        list(read_lines(tmp_path / "a.txt"))


def test_a_word_file_is_refused_by_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"):
            archive.writestr(name, "<a/>")
    with pytest.raises(SensetagError, match="Word file"):
        read_text(tmp_path / "a.docx")


def test_text_that_starts_like_a_binary_file_is_text(tmp_path):
    (tmp_path / "a.txt").write_text("BMW makes cars.")
    assert read_text(tmp_path / "a.txt") == "BMW makes cars."


def test_a_file_or_line_past_its_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE", 1000)
    monkeypatch.setattr(reading, "LONGEST_LINE", 1000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"one\n" + b"a" * 2000))
    with pytest.raises(SensetagError, match="split it"):
        read_text(tmp_path / "a.gz")
    with pytest.raises(SensetagError, match="line 2: over 1,000"):
        list(read_lines(tmp_path / "a.gz"))
