import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest

TEXT = "🙂 She paid the cheque\r\ninto the bank."


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_table_shows_lemma_sense_and_definition(run):
    rows = run("tag", "--text", TEXT).splitlines()
    assert rows[1].split()[:4] == ["paid", "pay", "v", "pay%2:40:00::"]
    assert "financial institution" in rows[3]


def test_files_folders_and_standard_input_give_the_librarys_result(run, tagger, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_bytes(TEXT.encode("utf-16"))
    lines = [json.dumps({"id": 7, "text": TEXT}), "", json.dumps({"Text": TEXT})]
    (tmp_path / "b.jsonl").write_text("\n".join(lines))
    found = records(run("tag", "texts", "b.jsonl", "-", "--format", "jsonl", stdin=TEXT.encode()))
    assert [record.pop("id") for record in found] == ["texts/a.txt", 7, "b.jsonl:3", None]
    fields = json.loads(json.dumps(asdict(tagger(TEXT))))["mentions"]
    expected = [dict(list(mention.items())[:11]) for mention in fields]
    assert found == [{"text": TEXT, "mentions": expected}] * 4


def test_any_json_string_comes_back_on_one_line(run):
    text = "dog\u2028\ud800 cat\x85"
    line = json.dumps({"text": text}).encode()
    [record] = records(run("tag", "--input-format", "jsonl", "--format", "jsonl", stdin=line))
    assert record["text"] == text


def test_empty_text_gives_an_empty_result(run):
    assert run("tag", "--text", "") == ""
    assert records(run("tag", "--format", "jsonl"))[0]["mentions"] == []


def test_a_bad_line_is_named_and_the_rest_is_done(run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "A dog."}\n{"text": \n{"text": "A cat."}')
    error = run("tag", "in.jsonl", "-o", "out.jsonl", fails=True)
    assert "in.jsonl, line 2: malformed JSON" in error
    assert [r["text"] for r in records((tmp_path / "out.jsonl").read_text())] == [
        "A dog.",
        "A cat.",
    ]
    assert len(list(tmp_path.iterdir())) == 2


def test_an_output_is_kept_if_no_input_can_be_read(run, tmp_path):
    (tmp_path / "a.pdf").write_text("%PDF-1.4")
    (tmp_path / "out.jsonl").write_text("old")
    assert "PDF file" in run("tag", "a.pdf", "-o", "out.jsonl", fails=True)
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_top_and_min_confidence_are_the_librarys(run, tagger):
    options = ["--top", "2", "--min-confidence", "0.5", "--format", "jsonl"]
    [found] = records(run("tag", "-t", TEXT, *options))
    expected = tagger(TEXT, top=2, min_confidence=0.5).mentions
    assert [[one["sense"] for one in m.get("alternatives", [])] for m in found["mentions"]] == [
        [one.sense for one in m.alternatives] for m in expected
    ]


def test_count_gives_each_documents_frequencies_and_a_chart(run, tmp_path):
    (tmp_path / "a.txt").write_text("The dog chased a dog and a cat.")
    (tmp_path / "$b$.txt").write_text("A cat slept.")
    run("count", "a.txt", "$b$.txt", "-o", "counts.csv", "--chart", "counts.svg")
    rows = (tmp_path / "counts.csv").read_text().splitlines()
    assert rows[1] == "a.txt,supersense,noun.animal,3,750.0,"
    assert rows[3].startswith("a.txt,sense,dog%1:05:00::,2,500.0")
    assert "$b$.txt,supersense,noun.animal,1,500.0," in rows
    assert "noun.animal" in (tmp_path / "counts.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tag gone.txt", "gone.txt: no such file"),
        ("tag a.txt --model huge", "huge: no such model"),
        ("tag a.txt -o a.txt", "also an input"),
        ("tag a.txt -o nowhere/b.txt", "existing folder"),
        ("tag --format pdf", "--help"),
        ("senses xyzzyx", "check the spelling"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, arguments, message):
    (tmp_path / "a.txt").write_text("A dog.")
    assert message in run(*arguments.split(), fails=True)


def test_a_closed_pipe_ends_quietly():
    line = [sys.executable, "-m", "sensetag", "tag", "--text", "A dog barked."]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_senses_lists_an_inflected_phrase(run):
    assert "guinea_pig%1:05:00::" in run("senses", "Guinea", "pigs")


def test_tagging_leaves_nothing_in_the_home_folder(tmp_path):
    bare = {"HOME": str(tmp_path), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    line = [sys.executable, "-m", "sensetag", "tag", "--text", "A dog barked."]
    assert subprocess.run(line, env=bare, capture_output=True, check=True).stderr == b""
    assert list(tmp_path.iterdir()) == []
