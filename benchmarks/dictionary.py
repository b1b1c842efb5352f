"""WordNet as a user's CSV, with opaque ids, shuffled rows and no relations: F1 and load time."""

import argparse
import csv
import random
import subprocess
import sys
import time
from pathlib import Path

import sensetag
from sensetag.corpora.catalogue import read_corpus
from sensetag.evaluation.given import predict
from sensetag.evaluation.raw import overlapping_mentions
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.models.loading import load_model
from sensetag.scoring.scores import score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the CSV file to write")
    parser.add_argument("--corpus", default="ALL")
    arguments = parser.parse_args()
    wordnet = default_wordnet()
    senses = list(range(len(wordnet.sense_synset)))
    random.Random(0).shuffle(senses)
    with arguments.table.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "lemma", "pos", "definition"])
        for number, sense in enumerate(senses):
            lemma, definition, _ = wordnet.gloss(sense)
            table.writerow([number, lemma, wordnet.meaning(sense).pos, definition])
    for name in ("first", "second"):
        start = time.perf_counter()
        line = [sys.executable, "-m", "sensetag", "tag", "-d", arguments.table, "-t", "A bank."]
        subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
        print(f"{name} load of {len(senses)} senses: {time.perf_counter() - start:.1f} s")
    corpus = read_corpus(arguments.corpus, wordnet)
    given = predict(load_model("small", wordnet, dictionary=arguments.table), corpus, wordnet)
    found = overlapping_mentions(sensetag.load(dictionary=arguments.table), corpus)
    raw = {identifier: [mention.sense] for identifier, mention in found.items()}
    for name, answers in (("targets given", given), ("raw text", raw)):
        keys = {i: [wordnet.key(senses[int(own)])] for i, [own] in answers.items()}
        print(f"F1, {name}: {score(corpus.gold(), keys, corpus.gold()).f1:.1f}")


if __name__ == "__main__":
    main()
