"""sensetag beside its peers: whole processes, on the same raw text, in one run."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sensetag.corpora.catalogue import read_corpus
from sensetag.files import data_folder
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.output.columns import aligned

PEERS = str(Path(__file__).with_name("peers.py"))


def measure(command, texts):
    """Seconds, and peak memory in MB."""
    environment = {"NLTK_DATA": str(data_folder() / "nltk_data")} | os.environ
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        start = time.perf_counter()
        process = subprocess.Popen(
            [*command, file.name], stdout=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pywsd-python", required=True, help="a Python that has pywsd")
    parser.add_argument("--corpus", default="ALL", help="whose running text to tag")
    arguments = parser.parse_args()
    texts = [text.text for text in read_corpus(arguments.corpus, default_wordnet()).texts]
    words = sum(len(text.split()) for text in texts)
    commands = {
        "sensetag small": [sys.executable, "-m", "sensetag", "tag", "--format", "jsonl"],
        "pywsd": [arguments.pywsd_python, PEERS, "pywsd"],
        "NLTK lesk": [sys.executable, PEERS, "lesk"],
        "BERT-base pass": [sys.executable, PEERS, "bert"],
    }
    rows = [[f"{words} words", "first answer, s", "words/s", "after start-up", "peak MB"]]
    for name, command in commands.items():
        # The first of these also downloads the peer's model and warms the disk cache.
        first = min(measure(command, ["She paid the cheque into the bank."])[0] for _ in range(2))
        seconds, memory = measure(command, texts)
        figures = (words / seconds, words / (seconds - first), memory)
        rows.append([name, f"{first:.2f}", *(f"{figure:,.0f}" for figure in figures)])
    sys.stdout.writelines(aligned(rows, right=range(1, 5)))


if __name__ == "__main__":
    main()
