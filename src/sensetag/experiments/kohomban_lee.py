"""Tables 1 to 4 and Figures 1 and 2 of Kohomban and Lee (2007)."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from matplotlib.figure import Figure

from sensetag.classes.measures import information_gain, sense_loss
from sensetag.classes.options import ClassOptions
from sensetag.corpora.catalogue import read_corpus
from sensetag.corpora.keys import Key
from sensetag.corpora.records import Corpus
from sensetag.evaluation.given import predict
from sensetag.experiments.pages import PAGE, answers_of, beside, results_folder, table
from sensetag.features.examples import read_examples
from sensetag.lexicon.records import POS_NAMES
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.class_knn.options import paper_options
from sensetag.models.class_knn.training import Learner
from sensetag.models.first_sense import FirstSense
from sensetag.scoring.report import System, report
from sensetag.scoring.significance import mcnemar

_TESTS = ("senseval2", "senseval3")
_SCHEMES = {"LF": "lexicographer", "WN": "hierarchy", "FB": "learned"}
_BASELINE = "first sense"

# The paper's figures. Table 1: context and then POS, each for nouns and verbs.
_GAINS = {
    "LF": (0.251, 0.223, 0.011, 0.021),
    "WN": (0.336, 0.330, 0.041, 0.065),
    "FB": (0.352, 0.335, 0.065, 0.072),
}
_PREVIOUS = [["best Senseval system", "(69.0)", "(65.2)"], ["Crestan et al.", "(61.8)", ""]]
# Table 3: nouns, verbs, adjectives and all, on each test set.
_SIMPLE = {
    _BASELINE: ((71.1, 43.9, 63.9, 65.8), (70.0, 53.4, 66.9, 64.3)),
    "LF": ((72.4, 45.5, 63.9, 66.8), (71.9, 54.8, 66.9, 65.6)),
    "WN, pos": ((72.4, 45.3, 63.9, 66.7), (71.7, 55.9, 66.9, 65.8)),
    "WN, context": ((72.3, 45.7, 63.9, 66.7), (71.9, 55.7, 66.9, 65.9)),
    "FB, pos": ((72.5, 48.0, 64.3, 67.4), (71.0, 56.8, 69.4, 66.4)),
    "FB, context": ((74.7, 45.8, 65.4, 68.1), (73.6, 54.1, 70.8, 66.8)),
}
_WEIGHTED = {"LF": (67.4, 66.1), "WN": (66.4, 65.9), "FB": (68.7, 67.7)}


def reproduce(folder: Path, wordnet: WordNet, *, overwrite: bool = False) -> None:
    """Write `results.md` and the two figures."""
    with results_folder(folder, overwrite=overwrite) as draft:
        tests = {name: read_corpus(name, wordnet) for name in _TESTS}
        study = _Study(wordnet, read_corpus("semcor", wordnet), tests)
        sections = [
            "# Kohomban and Lee (2007)\n\nOur figures, with the paper's in brackets. LF: "
            "lexicographer files. WN: hierarchy partitions. FB: learned classes.\n",
            study.information_gains(),
            *study.accuracies(),
            study.sense_losses(),
        ]
        for number, pos in enumerate("nv", 1):
            study.loss_figure(pos).savefig(draft / f"figure{number}.png", dpi=100)
            sections.append(f"![Figure {number}: {POS_NAMES[pos]}s](figure{number}.png)\n")
        (draft / PAGE).write_text("\n".join(sections), encoding="utf-8")


class _Study:
    def __init__(self, wordnet: WordNet, training: Corpus, tests: Mapping[str, Corpus]) -> None:
        self._wordnet, self._tests = wordnet, tests
        self._examples = read_examples([training], wordnet)
        self._learner = Learner(wordnet, self._examples, wordnet.sense_count)
        self._answers = cache(self._predict)
        self._gold = {
            (name, pos): [
                [sense for key in instance.gold if (sense := wordnet.sense_index(key)) is not None]
                for instance in corpus.instances()
                if instance.pos == pos
            ]
            for name, corpus in {**tests, "semcor": training}.items()
            for pos in "nv"
        }

    def information_gains(self) -> str:
        columns = [(kind, pos) for kind in ("context", "pos") for pos in "nv"]
        rows = []
        for label, scheme in _SCHEMES.items():
            row = [label]
            for (kind, pos), theirs in zip(columns, _GAINS[label], strict=True):
                classes = self._learner.class_map(
                    pos, ClassOptions(scheme=scheme, features=kind), True
                )
                gain = information_gain(self._examples[pos], classes, kind)
                row.append(beside(gain.bits, theirs, 3))
            rows.append(row)
        header = ["classes", *(f"{kind}, {POS_NAMES[pos]}s" for kind, pos in columns)]
        return table("Table 1: mean information gain, in bits", header, rows)

    def _predict(self, label: str, method: str) -> dict[str, Key]:
        if label == _BASELINE:
            return {
                name: predict(FirstSense(self._wordnet), c, self._wordnet)
                for name, c in self._tests.items()
            }
        scheme, _, kind = label.partition(", ")
        kinds = (kind or "context",) if kind or scheme == "LF" else ("context", "pos")
        model = self._learner.model(paper_options(_SCHEMES[scheme], kinds, method))
        return {name: answers_of(model, corpus) for name, corpus in self._tests.items()}

    def _cells(
        self, test: str, answers: Key, rivals: list[Key], theirs: Mapping[str, float]
    ) -> list[str]:
        """Recall on each group in `theirs`, the gain over the first rival, and the tests."""
        gold = self._tests[test].gold()
        ours, base = report(gold, [System("", "", key) for key in (answers, rivals[0])]).results
        return [
            *(beside(ours.scores[group].recall, figure) for group, figure in theirs.items()),
            f"{ours.scores['all'].recall - base.scores['all'].recall:+.1f}",
            *(f"{mcnemar(gold, answers, rival).p:.2g}" for rival in rivals),
        ]

    def accuracies(self) -> Iterator[str]:
        simple = {label: self._answers(label, "simple") for label in _SIMPLE}
        weighted = {label: self._answers(label, "weighted") for label in _WEIGHTED}
        groups, tested = (
            ("nouns", "verbs", "adjectives", "all"),
            ["gain", "p, first sense", "p, LF"],
        )
        baselines, third, fourth = [_BASELINE], [], []
        for number, test in enumerate(_TESTS):
            base = simple[_BASELINE][test]
            baselines += self._cells(test, base, [base], {"all": _SIMPLE[_BASELINE][number][-1]})[
                :1
            ]
            for label, figures in _SIMPLE.items():
                theirs = dict(zip(groups, figures[number], strict=True))
                cells = self._cells(test, simple[label][test], [base, simple["LF"][test]], theirs)
                third.append([test, label, *cells])
            for label, totals in _WEIGHTED.items():
                rivals = [base, weighted["LF"][test], self._answers(label, "simple")[test]]
                cells = self._cells(test, weighted[label][test], rivals, {"all": totals[number]})
                plain = self._cells(test, rivals[2], [base], {})[0]
                fourth.append([test, label, *cells[:-1], plain, cells[-1]])
        yield table("Table 2: baseline and earlier results", ["", *_TESTS], [baselines, *_PREVIOUS])
        yield table("Table 3: simple voting", ["set", "classes", *groups, *tested], third)
        header = ["set", "classes", "all", *tested, "gain if simple", "p, simple"]
        yield table("Table 4: weighted voting", header, fourth)

    def _losses(self, pos: str, options: ClassOptions) -> tuple[int, dict[str, float]]:
        classes = self._learner.class_map(pos, options, True)
        return int(classes.max()) + 1, {
            name: 100 * sense_loss(self._wordnet, classes, gold)
            for (name, own), gold in self._gold.items()
            if own == pos
        }

    def sense_losses(self) -> str:
        rows = []
        for pos, kind in (("n", "context"), ("v", "pos")):
            maps = {
                "LF": ClassOptions(scheme="lexicographer"),
                f"WN, {kind}": ClassOptions(scheme="hierarchy", features=kind),
                f"FB, {kind}": ClassOptions(features=kind),
                f"FB, {kind}, normalised (ours)": ClassOptions(features=kind, normalise=True),
            }
            for name, options in maps.items():
                count, losses = self._losses(pos, options)
                rows.append(
                    [f"{POS_NAMES[pos]}s", name, count, *map("{:.1f}".format, losses.values())]
                )
        return table(
            "Sense loss, % of instances", ["", "classes", "number", *_TESTS, "semcor"], rows
        )

    def loss_figure(self, pos: str) -> Figure:
        kind = "context" if pos == "n" else "pos"
        settings = {
            "WN": [
                ClassOptions(scheme="hierarchy", features=kind, splits=n) for n in (0, 60, 150, 400)
            ],
            "FB": [
                ClassOptions(features=kind, outlier_share=share, smallest=smallest)
                for share, smallest in ((1, 150), (0.95, 20), (0.5, 20), (0.3, 3))
            ],
        }
        figure = Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.subplots()
        for (label, options), style in zip(settings.items(), ("s--", "o-"), strict=True):
            points = sorted((self._losses(pos, own) for own in options), key=lambda point: point[0])
            for colour, name in enumerate(points[0][1]):
                counts, losses = [n for n, _ in points], [loss[name] for _, loss in points]
                axes.plot(counts, losses, style, color=f"C{colour}", label=f"{label}, {name}")
        axes.set(xlabel="classes", ylabel="instances lost, %", ylim=(0, None))
        axes.set_title(f"Sense loss for {POS_NAMES[pos]}s (WN starts at the lexicographer files)")
        axes.legend(ncols=2)
        return figure
