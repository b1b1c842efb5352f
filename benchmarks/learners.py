"""The papers' learners beside TiMBL and scikit-learn, with the features already made."""

import subprocess
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import Perceptron as TheirPerceptron

from sensetag.classes.maps import class_map
from sensetag.classes.options import ClassOptions
from sensetag.corpora.catalogue import read_corpus
from sensetag.features.examples import read_examples
from sensetag.lexicon.wordnet import default_wordnet
from sensetag.models.class_knn.memory import Classifier
from sensetag.models.class_knn.options import PartOptions
from sensetag.models.class_knn.part import Part
from sensetag.models.class_knn.voting import winner
from sensetag.models.perceptron.learners import fit
from sensetag.models.perceptron.options import FLAT, PAPER
from sensetag.models.perceptron.training import Task, labelled

WORDS, QUERIES = 8, 250


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def timbl_seconds(folder, test):
    line = ["timbl", "-f", "train", "-t", test, "-s1", "-o", "out", "+vS"]
    return seconds(lambda: subprocess.run(line, cwd=folder, check=True, capture_output=True))


def nearest_neighbours(wordnet):
    """Local context over lexicographer files, for SemCor's commonest ambiguous nouns."""
    examples = read_examples([read_corpus("semcor", wordnet)], wordnet)["n"]
    files = ClassOptions(scheme="lexicographer")
    options = PartOptions(classes=(files,), window=3)
    part = Part(wordnet, examples, class_map(wordnet, "n", None, files), np.zeros((0, 0)), options)
    memory, table = part.memories["context"], part.examples.tables["context"]
    times = Counter()
    commonest = Counter(wordnet.sense_entry[examples.senses].tolist()).most_common()
    choices = [{part.classes[s]: s for s in wordnet.sense_range(e)[::-1]} for e, _ in commonest]
    for firsts in [own for own in choices if len(own) > 1][:WORDS]:
        classes = np.array(list(firsts), np.int64)
        weights = np.concatenate([part.exemplar_weights(sense) for sense in firsts.values()])
        rows = np.r_[tuple(part.members(sense) for sense in firsts.values())]
        outside = np.setdiff1d(np.arange(len(examples.senses)), rows)
        queries = np.random.default_rng(0).choice(outside, QUERIES)

        def classify(chosen, classes=classes, weights=weights):
            classifier = Classifier(memory, classes, weights)
            for query in chosen:
                winner(
                    classifier.neighbours(table.row(query), 2), 1, "majority", memory.sizes[classes]
                )

        def line(row):
            return f"{' '.join(map(str, table.row(row)))} {part.classes[part.examples.senses[row]]}"

        classify(queries[:1])
        times["ours"] += seconds(lambda queries=queries: classify(queries))
        with tempfile.TemporaryDirectory() as folder:
            weighted = (
                f"{line(row)} {weight}\n" for row, weight in zip(rows, weights, strict=True)
            )
            Path(folder, "train").write_text("".join(weighted))
            Path(folder, "many").write_text("".join(line(row) + "\n" for row in queries))
            Path(folder, "one").write_text(line(queries[0]) + "\n")
            loading = timbl_seconds(folder, "one")
            times["timbl"] += timbl_seconds(folder, "many") - loading
    ours, theirs = (WORDS * QUERIES / times[name] for name in ("ours", "timbl"))
    print(f"class-knn, building each classifier too: {ours:,.0f} instances/s")
    print(f"timbl, after loading: {theirs:,.0f} instances/s; ratio {ours / theirs:.1f}")


def perceptrons(wordnet):
    """Training on the nouns of the Senseval-2 lexical sample."""
    examples = labelled([read_corpus("senseval2-train", wordnet)])
    task = Task([e for e in examples if e.asked.target.pos == "n"], wordnet, PAPER, own_labels=True)
    flat = [posed.problem for posed in task.problems(FLAT)]
    flat = [problem for problem in flat if len(set(problem.gold.argmax(1))) > 1]
    fit(flat[0], FLAT)
    ours = seconds(lambda: [fit(problem, FLAT) for problem in flat])
    print(f"flat perceptron, up to 100 epochs: {ours:.3f} s")
    for label, settings in (("100 epochs", {"tol": None}), ("its own stopping rule", {})):
        model = TheirPerceptron(max_iter=100, **settings)
        with warnings.catch_warnings(action="ignore"):
            theirs = seconds(lambda m=model: [m.fit(p.rows, p.gold.argmax(1)) for p in flat])
        print(f"scikit-learn, {label}: {theirs:.3f} s; ratio {theirs / ours:.1f}")
    print(f"hierarchical perceptron, 100 epochs: {seconds(task.model):.1f} s")


if __name__ == "__main__":
    nearest_neighbours(default_wordnet())
    perceptrons(default_wordnet())
