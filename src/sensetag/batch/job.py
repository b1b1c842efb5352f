"""One run of `sensetag tag`."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TextIO

from sensetag.batch.inputs import Input
from sensetag.output.documents import WRITERS, Tagged
from sensetag.progress import progress_bar
from sensetag.tagger import Tagger


def tag_all(tagger: Tagger, inputs: Iterable[Input], stream: TextIO, *, form: str) -> None:
    """Tag `inputs` and write them to `stream` in one of the `WRITERS`' forms."""
    ids: deque[object] = deque()

    def texts() -> Iterator[str]:
        for identifier, text in inputs:
            ids.append(identifier)
            yield text

    def tagged() -> Tagged:
        for document in tagger.pipe(texts(), progress=bar.update):
            if stream.isatty():
                bar.clear()
            yield ids.popleft(), document

    with progress_bar("tagging", unit=" words") as bar:
        stream.writelines(WRITERS[form](tagged()))
