"""One run of `sensetag tag`."""

import logging
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sensetag import __version__
from sensetag.batch.inputs import Inputs
from sensetag.batch.reading import NothingTagged, Reading
from sensetag.batch.render import Renderer, Settings
from sensetag.batch.resume import resumable
from sensetag.files import check_output, digest, is_standard, writing
from sensetag.models.loading import model_files

_log = logging.getLogger(__name__)


def kept_files(inputs: Inputs, settings: Settings) -> list[Path]:
    """The files that no output may replace."""
    return [*inputs.files, *model_files(settings.model, settings.dictionary)]


def tag_all(inputs: Inputs, settings: Settings, output: Path | None, *, jobs: int = 1) -> int:
    """Tag and write every sound document, and return the number of faults."""
    to_file = output and not is_standard(output) and (output.is_file() or not output.exists())
    if output and to_file:
        check_output(output, kept_files(inputs, settings))
    renderer = Renderer(settings)
    head, foot = renderer.format.head, renderer.format.foot

    def rendered(skip: int = 0) -> Iterator[Iterable[str]]:
        documents = reading.documents(skip=skip)
        if jobs == 1:
            yield from renderer.rendered(documents, reading.progress)
        else:
            from sensetag.batch.workers import rendered_by_workers

            yield from rendered_by_workers(renderer, documents, reading.progress, jobs)

    with Reading(inputs) as reading, suppress(NothingTagged):
        if output and to_file:
            with resumable(output, _job_name(inputs, renderer)) as draft:
                if draft.done:
                    _log.info("%s: resuming after %d documents", output, draft.done)
                else:
                    draft.write([head])
                for parts in rendered(draft.done):
                    draft.add(parts)
                draft.write([foot])
        else:
            with writing(output) as stream:
                stream.write(head)
                for parts in rendered():
                    stream.writelines(reading.shown(parts) if stream.isatty() else parts)
                stream.write(foot)
    return reading.faults


def _job_name(inputs: Inputs, renderer: Renderer) -> str:
    """The same only for a job that would write the same. A pipe cannot be read twice."""
    if not all(path.is_file() for path in inputs.files):
        return uuid.uuid4().hex[:12]
    states = [(s.st_size, s.st_mtime_ns, s.st_mode, s.st_uid) for s in map(Path.stat, inputs.files)]
    parts = (__version__, inputs, states, renderer.settings, renderer.tagger.fingerprint)
    return digest([ascii(parts).encode()])
