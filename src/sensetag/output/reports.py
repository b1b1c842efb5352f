"""Score reports as text or JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from sensetag.output.columns import aligned
from sensetag.scoring.report import Report


def report_lines(report: Report, *, as_json: bool = False) -> Iterator[str]:
    """A table and a signature for each system, then the tests between them."""
    if as_json:
        yield json.dumps(asdict(report), indent=2) + "\n"
        return
    for number, result in enumerate(report.results):
        rows = [[result.name, "instances", "P", "R", "F1", "95% interval"]]
        for group, score in result.scores.items():
            figures = [f"{figure:.1f}" for figure in (score.precision, score.recall, score.f1)]
            low, high = score.interval
            rows.append([group, str(score.instances), *figures, f"{low:.1f} to {high:.1f}"])
        yield "\n" if number else ""
        yield from aligned(rows, right=range(1, 6))
        yield f"macro F1: {result.macro_f1:.1f}\n"
        if result.confidence:
            yield f"expected calibration error: {result.confidence.error:.3f}\n"
        yield f"signature: {result.signature}\n"
    yield "\n" if report.comparisons else ""
    for pair in report.comparisons:
        test = pair.mcnemar
        counts = (
            f"only {pair.first} right: {test.only_first}; only {pair.second}: {test.only_second}"
        )
        yield f"McNemar p = {test.p:.3g} ({counts})\n"
