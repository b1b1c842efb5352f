"""Charts, as PNG, SVG or PDF."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sensetag.errors import SensetagError, require_extra
from sensetag.files import check_output, staged
from sensetag.output.columns import printable
from sensetag.scoring.report import Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DOCUMENTS = 6
_MOST_LABELS = 15


def check_chart(path: Path, keep: Iterable[Path]) -> None:
    """Before any work, refuse a chart that could not be written."""
    require_extra("charts", "matplotlib")
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SensetagError(f"{path}: not a kind of chart; end it in .png, .svg or .pdf")
    check_output(path, keep)


@contextmanager
def chart(path: Path, height: float = 4.2) -> Iterator["Axes"]:
    """Axes to draw on. Dollar signs in their labels stay text."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(7, height), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        with staged(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=110)


def draw_counts(documents: Mapping[str, Counter[str]], path: Path) -> None:
    """The commonest labels' shares, with a bar for each document."""
    labels = [label for label, _ in sum(documents.values(), Counter()).most_common(_MOST_LABELS)]
    places, width = np.arange(len(labels)), 0.8 / max(1, len(documents))
    with chart(path, 2 + len(labels) * (0.2 + 0.06 * len(documents))) as axes:
        bars = [
            axes.barh(places + n * width, [1000 * own[x] / own.total() for x in labels], width)
            for n, own in enumerate(documents.values())
        ]
        axes.set_yticks(places + 0.4 - width / 2, [printable(label)[:40] for label in labels])
        axes.invert_yaxis()
        axes.set_xlabel("per 1,000 mentions")
        axes.legend(bars, [printable(name)[-40:] for name in documents], frameon=False)


def draw_coverage(report: Report, path: Path) -> None:
    """Each model's precision as less confident mentions are let in."""
    with chart(path) as axes:
        for result in report.results:
            if result.confidence:
                _, coverage, precision = zip(*result.confidence.thresholds, strict=True)
                axes.plot(coverage, precision, ".-", label=printable(result.name))
        axes.set(xlabel="instances answered, %", ylabel="precision, %")
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
