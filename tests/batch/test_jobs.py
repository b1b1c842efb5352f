import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sensetag.batch import resume
from sensetag.batch.inputs import Inputs
from sensetag.batch.job import tag_all
from sensetag.batch.render import Settings
from sensetag.models.neural.encoder import usable_cores

LINES = [f"Boat {n} lay by the bank of the river, and the crew ate fish." for n in range(1500)]
COMMAND = [sys.executable, "-m", "sensetag", "tag", "in.txt", "--split", "line", "-m", "fast"]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process files")


@pytest.fixture
def job(tmp_path):
    """Starts a job with workers, and returns its process once it has noted some progress."""
    (tmp_path / "in.txt").write_text("\n".join(LINES * 4))
    line = [*COMMAND, "--jobs", "2", "-o", "out.jsonl"]
    with subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not list(tmp_path.glob(".*.note")) and process.poll() is None:
            time.sleep(0.01)
        yield process
        process.kill()


def texts(path):
    return [json.loads(line)["text"] for line in path.read_text().splitlines()]


def test_paragraphs_and_lines_become_documents(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress(b"one\r\ntwo\r\n \r\n\r\nthree"))

    def read(split):
        found = Inputs([], [path], split=split).read(pytest.fail)
        return [(one.id.rpartition(":")[2], one.text) for one in found]

    assert read("paragraph") == [("1", "one\r\ntwo"), ("5", "three")]
    assert read("line") == [("1", "one"), ("2", "two"), ("5", "three")]


def test_workers_write_what_one_process_does(run, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(LINES[:800]))
    run(*COMMAND[3:], "--jobs", "2", "-o", "out.csv.gz")
    packed = gzip.decompress((tmp_path / "out.csv.gz").read_bytes())
    assert packed.decode() == run(*COMMAND[3:], "--format", "csv")


def test_a_killed_job_resumes_with_nothing_lost_or_doubled(job, tmp_path):
    job.kill()
    job.communicate(timeout=60)
    assert not (tmp_path / "out.jsonl").exists()
    again = subprocess.run([*COMMAND, "-o", "out.jsonl"], cwd=tmp_path, capture_output=True)
    assert b"resuming after" in again.stderr
    assert texts(tmp_path / "out.jsonl") == LINES * 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "out.jsonl"]


@linux_only
def test_a_dead_worker_stops_the_job_with_one_line(job, tmp_path):
    children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
    workers = [pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]
    assert len(workers) == min(2, usable_cores())
    os.kill(int(workers[0]), signal.SIGKILL)
    [line] = job.communicate(timeout=60)[1].splitlines()
    assert (job.returncode, b"worker process died" in line) == (1, True)
    assert list(tmp_path.glob(".*.draft"))


@linux_only
def test_a_full_disk_stops_the_job_and_it_resumes(tmp_path, monkeypatch, caplog):
    import resource

    monkeypatch.setattr(resume, "_SECONDS_BETWEEN_NOTES", 0)
    job = (Inputs(LINES[:40], []), Settings(model="fast"), tmp_path / "out.jsonl")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, limits[1]))
    try:
        with pytest.raises(resume.SensetagError, match="free some space"):
            tag_all(*job)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with caplog.at_level("INFO"):
        assert tag_all(*job) == 0
    assert "resuming after" in caplog.text
    assert texts(tmp_path / "out.jsonl") == LINES[:40]


def test_the_same_job_cannot_run_twice_at_once(tmp_path):
    with resume.resumable(tmp_path / "out", "a") as draft:
        with pytest.raises(resume.SensetagError, match="is running"):
            resume.resumable(tmp_path / "out", "a").__enter__()
        draft.add(["whole"])
    assert (tmp_path / "out").read_text() == "whole"
