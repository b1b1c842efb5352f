"""Every interface, warm: on one sentence, on many short texts, and on one long text."""

import argparse
import http.client
import json
import re
import statistics
import subprocess
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import spacy
from texts import SENTENCE, count_words, documents, first_words

import sensetag
from sensetag.batch.inputs import Input
from sensetag.batch.render import Renderer, Settings
from sensetag.models.neural.encoder import Encoder
from sensetag.output.columns import aligned

CLIENTS = 8


def seconds(run, texts):
    start = time.perf_counter()
    deque(run(texts), maxlen=0)
    return time.perf_counter() - start


def rendering(form):
    renderer = Renderer(Settings(form=form, top=3 if form == "html" else 1))
    return lambda texts: map("".join, renderer.rendered((Input(1, t) for t in texts), int))


def in_spacy():
    """The component's own share: the documents are tokenised beforehand."""
    nlp, docs = spacy.blank("en"), {}
    component = nlp.add_pipe("sensetag")
    return lambda texts: component.pipe(
        docs[text] if text in docs else docs.setdefault(text, nlp.make_doc(text)) for text in texts
    )


def over_http(port):
    def post(texts):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        for text in texts:
            body = json.dumps({"text": text})
            connection.request("POST", "/api/tag", body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            assert reply.read() and reply.status == 200  # noqa: PT018

    pool = ThreadPoolExecutor(CLIENTS)
    return lambda texts: pool.map(post, [texts[n::CLIENTS] for n in range(CLIENTS)])


def share_outside_encoder(model, texts):
    """Of one thread's time, from text to JSON Lines."""
    renderer, run, spent = Renderer(Settings(model=model), threads=1), Encoder._run, []

    def timed(*arguments):
        start = time.perf_counter()
        result = run(*arguments)
        spent.append(time.perf_counter() - start)
        return result

    Encoder._run = timed
    inputs = [Input(1, text) for text in texts]
    total = seconds(lambda own: map("".join, renderer.rendered(own, int)), inputs)
    Encoder._run = run
    return 1 - sum(spent) / total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="masc", help="whose running text to tag")
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--dictionary", help="time this dictionary too")
    parser.add_argument("--model", action="append", default=[], help="time this model too")
    arguments = parser.parse_args()
    book = "\n\n".join(first_words(documents(arguments.corpus), arguments.words))
    words = book.split()
    short = [" ".join(words[start : start + 25]) for start in range(0, len(words), 25)]
    small = sensetag.load()
    line = [sys.executable, "-m", "sensetag", "serve", "--port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server:
        port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
        interfaces = {
            "pipe": small.pipe,
            "call": lambda texts: map(small, texts),
            "spaCy": in_spacy(),
            f"server, {CLIENTS} clients": over_http(port),
            **{f"tag, {f}": rendering(f) for f in ("jsonl", "table", "csv", "conllu", "html")},
            **{name: sensetag.load(name).pipe for name in ["fast", *arguments.model]},
        }
        if arguments.dictionary:
            interfaces["dictionary"] = sensetag.load(dictionary=arguments.dictionary).pipe
        rows = [["", "one sentence, ms", "25-word texts, words/s", "one text, words/s"]]
        for name, run in interfaces.items():
            seconds(run, [book] if name != "base" else [SENTENCE])
            one = statistics.median(seconds(run, [SENTENCE]) for _ in range(21))
            rates = [count_words(texts) / seconds(run, texts) for texts in (short, [book])]
            rows.append([name, f"{one * 1000:.1f}", *(f"{rate:,.0f}" for rate in rates)])
        server.terminate()
    sys.stdout.writelines(aligned(rows, right=range(1, 4)))
    for text in (SENTENCE, book):
        span = (len(text) - 4, len(text) - 1)
        times = [seconds(lambda own: small.rank(*own), (text, span)) for _ in range(11)]
        print(f"rank, at the end of {len(text.split())} words: {min(times) * 1000:.1f} ms")
    for model in ("small", "fast"):
        share = share_outside_encoder(model, [book])
        print(f"{model}: {share:.0%} of the time is outside the encoder")


if __name__ == "__main__":
    main()
