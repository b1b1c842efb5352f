"""Tables 1 and 2 and Figures 2 and 3 of Ciaramita et al. (2003), and the paper's open ends."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.keys import Key
from sensetag.experiments.pages import PAGE, beside, results_folder, table
from sensetag.experiments.perceptron_trials import FOLDS, best_epoch, cross_validate, learning_curve
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.perceptron.options import (
    BEST_LEXICAL_SAMPLE,
    FLAT,
    FULL_HIERARCHY,
    NAIVE_BAYES,
    PAPER,
)
from sensetag.models.perceptron.options import PerceptronOptions as Options
from sensetag.models.perceptron.training import Labelled, Task, labelled
from sensetag.scoring.scores import score
from sensetag.scoring.significance import mcnemar

_SEEDS = range(5)
_CURVE_EPOCHS = 400
# The paper's Table 2: flat and hierarchical.
_WORDS = {
    "stress": (48.7, 53.9),
    "church": (73.8, 76.9),
    "mouth": (65.5, 69.0),
    "sense": (59.0, 64.1),
    "art": (61.2, 57.6),
    "chair": (81.9, 83.3),
    "child": (63.5, 65.1),
    "bar": (73.4, 69.1),
    "day": (68.4, 69.1),
    "post": (45.6, 51.5),
    "fatigue": (81.0, 88.1),
    "bum": (73.3, 80.0),
}
_OPEN_ENDS: dict[str, dict[str, Any]] = {
    "none": {},
    "averaged weights": {"averaged": True},
    "no margin": {"margin": 0},
    "stopping on held-out data": {"stop_on_held_out": True},
    "components weighted for each word": {"weigh_components": True},
    "supersenses, not the full hierarchy": {"classes": "supersenses"},
    "learned classes": {"classes": "learned"},
    "examples without definitions": {"background": ("examples",)},
    "no background": {"background": ()},
    "flat: the default": {"classes": "none", "background": ()},
}


def reproduce(folder: Path, wordnet: WordNet, *, overwrite: bool = False) -> None:
    """Write `results.md` and the two figures."""
    with results_folder(folder, overwrite=overwrite) as draft:
        corpora = [read_corpus(name, wordnet) for name in ("senseval2-train", "senseval2-test")]
        training, test = (labelled([corpus]) for corpus in corpora)
        study = _Study(wordnet, _nouns(training), _nouns(test))
        sections = [
            "# Ciaramita et al. (2003)\n\nAccuracy on the nouns of the Senseval-2 lexical sample. "
            "The paper's figures are in brackets.\n",
            *study.tables(),
            _open_ends(training, wordnet),
        ]
        flat = study.curve(FLAT)
        for number, label, options in (
            (2, "hierarchical, without WordNet's examples", replace(PAPER, background=())),
            (3, "hierarchical", PAPER),
        ):
            figure = _figure({"flat": flat, label: study.curve(options)})
            figure.savefig(draft / f"figure{number}.png", dpi=100)
            sections.append(f"![Figure {number}](figure{number}.png)\n")
        (draft / PAGE).write_text("\n".join(sections), encoding="utf-8")


def _nouns(examples: list[Labelled], wanted: bool = True) -> list[Labelled]:
    return [example for example in examples if (example.asked.target.pos == "n") == wanted]


class _Study:
    def __init__(self, wordnet: WordNet, training: list[Labelled], test: list[Labelled]) -> None:
        self._wordnet, self._test = wordnet, test
        self._task = Task(training, wordnet, PAPER, own_labels=True)
        self._default = Task(training, wordnet, BEST_LEXICAL_SAMPLE, own_labels=True)
        self._gold = {str(number): example.gold for number, example in enumerate(test)}

    def _answers(self, options: Options) -> Key:
        task = self._default if options.extended_features else self._task
        rankings = task.model(options).rank_parsed([example.asked for example in self._test])
        return {str(number): (own[0][0],) for number, own in enumerate(rankings) if own}

    def _accuracy(self, answers: Key, lemma: str | None = None) -> float:
        ids = [str(n) for n, e in enumerate(self._test) if lemma in (None, e.asked.target.lemma)]
        return score(self._gold, answers, ids).recall

    def tables(self) -> Iterator[str]:
        honest = best_epoch(self._task, PAPER)
        systems = [
            ("naive Bayes", NAIVE_BAYES, 68.0),
            ("flat", FLAT, 70.4),
            ("hierarchical, 100 epochs", PAPER, 71.8),
            (f"hierarchical, {honest} by cross-validation", replace(PAPER, epochs=honest), None),
            ("hierarchical, one error set", replace(PAPER, joint=True), None),
            ("hierarchical, classes weighted 0.3", replace(PAPER, class_weight=0.3), None),
            ("our default", BEST_LEXICAL_SAMPLE, None),
        ]
        runs = {
            options: [self._answers(replace(options, seed=seed)) for seed in _SEEDS]
            for _, options, _ in systems
        }
        rows = [
            ["Lee and Ng's AdaBoost", "(69.2)", "", ""],
            ["best in Senseval-2", "(69.5)", "", ""],
        ]
        for label, options, theirs in systems:
            scores = [self._accuracy(answers) for answers in runs[options]]
            p = mcnemar(self._gold, runs[options][0], runs[FLAT][0]).p
            spread = f"{min(scores):.1f} to {max(scores):.1f}"
            rows.append([label, beside(float(np.mean(scores)), theirs), spread, f"{p:.2g}"])
        header = ["method", f"mean of {len(_SEEDS)} seeds", "range", "p against flat, seed 0"]
        yield table("Table 1: test accuracy", header, rows)

        def cell(options: Options, lemma: str, theirs: float) -> str:
            return beside(float(np.mean([self._accuracy(a, lemma) for a in runs[options]])), theirs)

        rows = [
            [w, cell(FLAT, w, flat), cell(PAPER, w, full)] for w, (flat, full) in _WORDS.items()
        ]
        yield table("Table 2: some words", ["noun", "flat", "hierarchical"], rows)

    def curve(self, options: Options) -> NDArray[np.float64]:
        longer = replace(options, epochs=_CURVE_EPOCHS)
        return learning_curve(self._task, self._test, self._wordnet, longer)


def _open_ends(training: list[Labelled], wordnet: WordNet) -> str:
    best = replace(BEST_LEXICAL_SAMPLE, **FULL_HIERARCHY)
    parts = (_nouns(training), _nouns(training, wanted=False))
    tasks = [Task(part, wordnet, best, own_labels=True) for part in parts]
    rows = [
        [label, *(f"{cross_validate(task, replace(best, **changes)):.1f}" for task in tasks)]
        for label, changes in _OPEN_ENDS.items()
    ]
    dual = (f"{cross_validate(task, best, kernel=True):.1f}" for task in tasks)
    title = f"Open ends: one change to `--hierarchy`, by {FOLDS}-fold cross-validation"
    header = ["change", "nouns", "verbs and adjectives"]
    return table(title, header, [*rows, ["dual form, quadratic kernel", *dual]])


def _figure(curves: Mapping[str, NDArray[np.float64]]) -> Figure:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for (label, curve), style in zip(curves.items(), ("--", "-"), strict=True):
        axes.plot(np.arange(1, len(curve) + 1), curve, style, label=label, linewidth=1)
    axes.set(xlabel="epochs", ylabel="test accuracy, %", ylim=(60, 75))
    axes.legend()
    return figure
