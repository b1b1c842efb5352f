"""One run of `sensetag count`."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sensetag.batch.inputs import Inputs
from sensetag.batch.job import kept_files
from sensetag.batch.reading import NothingTagged, Reading
from sensetag.batch.render import Renderer, Settings
from sensetag.files import writing
from sensetag.output.charts import MOST_DOCUMENTS, check_chart, draw_counts
from sensetag.output.counts import HEADER, count_lines, count_senses
from sensetag.output.spreadsheet import csv_lines


def count_all(
    inputs: Inputs,
    settings: Settings,
    output: Path | None,
    *,
    levels: Sequence[str],
    chart: Path | None = None,
) -> int:
    """Write each document's counts, and return the number of faults.

    The chart shows the first level that has any, by document or for many, in total.
    """
    keep = kept_files(inputs, settings)
    if chart:
        check_chart(chart, keep)
    shown: dict[str, Counter[str]] = {}
    total: Counter[str] = Counter()
    with Reading(inputs) as reading, suppress(NothingTagged), writing(output, keep=keep) as stream:
        renderer = Renderer(settings)
        stream.write(csv_lines([HEADER]) if settings.form == "csv" else "")
        for document in renderer.tagged(reading.documents(), reading.progress):
            counts = count_senses(document, levels)
            lines = [csv_lines(counts)] if settings.form == "csv" else count_lines(counts)
            stream.writelines(reading.shown(lines) if stream.isatty() else lines)
            own = {c.label: c.occurrences for c in counts if c.level == counts[0].level}
            total.update(own)
            if counts and len(shown) <= MOST_DOCUMENTS:
                shown.setdefault(counts[0].id, Counter()).update(own)
        if chart:
            draw_counts(shown if len(shown) <= MOST_DOCUMENTS else {"all documents": total}, chart)
    return reading.faults
