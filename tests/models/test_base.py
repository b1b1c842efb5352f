import os
import subprocess
import sys

import pytest

import sensetag
from sensetag import errors

TEXT = "The bank lent us money for the house. We fished from the muddy bank of the stream."


def test_base_tags_and_ranks_behind_the_same_interface(need):
    try:
        base = sensetag.load("base")
    except sensetag.SensetagError as error:
        need("cannot get this encoder" not in str(error), "needs the Hugging Face hub")
        raise
    document = base(TEXT, top=2)
    banks = [mention.sense for mention in document.mentions if mention.lemma == "bank"]
    assert banks == ["bank%1:14:00::", "bank%1:17:01::"]
    assert list(base.pipe(["", TEXT], top=2))[1] == document
    assert base.rank(TEXT, (4, 8))[0].sense == banks[0]


def test_without_its_extra_base_names_the_command(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    with pytest.raises(sensetag.SensetagError, match=r"pip install 'sensetag\[base\]'"):
        sensetag.load("base")


def test_with_no_network_base_says_what_to_download(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    line = [sys.executable, "-m", "sensetag", "tag", "-m", "base", "-t", TEXT]
    done = subprocess.run(line, env=os.environ | offline, capture_output=True, text=True)
    [message] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "hf download FacebookAI/roberta-base" in message
