"""sensetag beside its peers: whole processes, on the same raw text, in one run."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from matplotlib.ticker import LogLocator
from texts import SENTENCE, count_words, documents, first_words

from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.evaluate import evaluate
from sensetag.files import data_folder
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.output.charts import chart
from sensetag.output.columns import aligned
from sensetag.text.sentences import split_sentences

PEERS = str(Path(__file__).with_name("peers.py"))
TAG = [sys.executable, "-m", "sensetag", "tag", "--format", "jsonl", "--model"]
BEM_F1 = 79.0
# On Linux a child's peak memory starts at its parent's, so a small process runs each command.
METER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:], stdout=open(sys.argv[1], "w")).pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def measure(command, records, output=os.devnull):
    """Seconds, CPU seconds and peak memory in MB, on a JSON Lines file of `records`."""
    environment = {"NLTK_DATA": str(data_folder() / "nltk_data")} | os.environ
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
        file.flush()
        line = [sys.executable, "-S", "-c", METER, output, *command, file.name]
        start = time.perf_counter()
        usage = subprocess.check_output(line, env=environment)
        return time.perf_counter() - start, *map(float, usage.split())


def peer_f1(command, corpus):
    """A peer's F1 when it is given each target's sentence, lemma and part of speech."""
    wordnet, records, gold = default_wordnet(), [], []
    for text in corpus.texts:
        spans = [(words[0].start, words[-1].end) for words in split_sentences(text.text)]
        for one in text.instances:
            span = next(span for span in spans if span[1] > one.spans[0][0])
            records.append({"text": text.text[slice(*span)], "lemma": one.lemma, "pos": one.pos})
            gold.append({wordnet.sense(wordnet.sense_index(key)).synset.name for key in one.gold})
    with tempfile.NamedTemporaryFile("r") as file:
        measure([*command[:-1], f"{command[-1]}-given"], records, file.name)
        answers = list(map(json.loads, file))
    right = sum(answer in own for answer, own in zip(answers, gold, strict=True))
    return 200 * right / (len(gold) + sum(map(bool, answers)))


def draw(points, path):
    with chart(path) as axes:
        for name, (speed, f1) in points.items():
            ours = name in ("fast", "small", "base")
            axes.plot(speed, f1, "o", color="tab:blue" if ours else "grey")
            label = (
                "BEM (published F1) at the\nspeed of a BERT-base pass" if "BERT" in name else name
            )
            shift = (-12, -28) if "BERT" in name else (0, 7)
            side = "left" if "BERT" in name else "center"
            axes.annotate(label, (speed, f1), shift, textcoords="offset points", ha=side)
        axes.set(xscale="log", xlabel="words a second, whole process", ylabel="F1 on ALL")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter("")
        axes.margins(0.1, 0.12)
        axes.grid(alpha=0.3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pywsd-python", required=True, help="a Python that has pywsd")
    parser.add_argument("--corpus", default="masc", help="whose running text to tag")
    parser.add_argument("--words", type=int, default=200_000)
    parser.add_argument("--slow-words", type=int, help="time base and BERT on only so many")
    parser.add_argument("--chart", type=Path, help="also score each on ALL, and draw both")
    arguments = parser.parse_args()
    whole = first_words(documents(arguments.corpus), arguments.words)
    words = count_words(whole)
    commands = {
        "fast": [*TAG, "fast"],
        "NLTK lesk": [sys.executable, PEERS, "lesk"],
        "small": [*TAG, "small"],
        "pywsd": [arguments.pywsd_python, PEERS, "pywsd"],
        "base": [*TAG, "base"],
        "BERT-base pass": [sys.executable, PEERS, "bert"],
    }
    rows = [[f"{words} words", "first answer, s", "words/s", "CPU, s", "peak MB"]]
    speeds = {}
    for name, command in commands.items():
        slow = arguments.slow_words and name in ("base", "BERT-base pass")
        texts = first_words(whole, arguments.slow_words) if slow else whole
        # The first of these also downloads the peer's model and warms the disk cache.
        first = min(measure(command, [{"text": SENTENCE}]) for _ in range(2))
        seconds, cpu, memory = measure(command, [{"text": text} for text in texts])
        scale = words / count_words(texts)
        seconds, cpu = (f + (t - f) * scale for f, t in zip(first, (seconds, cpu), strict=False))
        speeds[name] = words / seconds
        rows.append([name, f"{first[0]:.2f}", *(f"{x:,.0f}" for x in (speeds[name], cpu, memory))])
        print(*rows[-1], file=sys.stderr)
    sys.stdout.writelines(aligned(rows, right=range(1, 5)))
    if arguments.chart:
        wordnet = default_wordnet()
        corpus = read_corpus("ALL", wordnet)
        report = evaluate(corpus, ["fast", "small", "base"], wordnet, raw=False)
        f1 = {result.name: result.scores["all"].f1 for result in report.results}
        f1 |= {name: peer_f1(commands[name], corpus) for name in ("NLTK lesk", "pywsd")}
        print("F1 on ALL:", ", ".join(f"{name} {own:.1f}" for name, own in f1.items()))
        draw({name: (speeds[name], f1.get(name, BEM_F1)) for name in speeds}, arguments.chart)


if __name__ == "__main__":
    main()
