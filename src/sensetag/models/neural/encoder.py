"""Running the exported encoder.

Dynamic quantisation takes its scales from all the rows of a call. So each call holds one window,
and a text's result never depends on its neighbours; the cores work on different windows.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sensetag.models.folders import reading_model
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.table import Floats
from sensetag.text.windows import Window
from sensetag.text.words import Shape

GRAPH_FILE = "encoder.onnx"
EARLY_GRAPH_FILE = "fast.onnx"
WEIGHTS_FILE = "weights.bin"
VOCABULARY_FILE = "tokenizer.json"

Label = TypeVar("Label")

_WAITING_PER_THREAD = 4
_MOST_THREADS = 8


class Encoded(NamedTuple):
    """A row of `contexts` and `roles` for each word of a window, and the window as a definition."""

    contexts: Floats
    roles: Floats = np.empty(0, np.float32)
    definition: Floats = np.empty(0, np.float32)


class WindowEncoder(Protocol):
    """Anything that gives each word of a window a context vector."""

    vocabulary: Vocabulary

    def encode_all(
        self, jobs: Iterable[tuple[Label, Window | None]]
    ) -> Iterator[tuple[Label, Encoded | None]]:
        """Each label with its window encoded, in order."""
        ...


def usable_cores() -> int:
    """How many cores this process may run on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def read_vocabulary(folder: Path) -> Vocabulary:
    """A model folder's vocabulary."""
    with reading_model(folder / VOCABULARY_FILE):
        return Vocabulary(Tokenizer.from_buffer((folder / VOCABULARY_FILE).read_bytes()))


class Encoder:
    """A `WindowEncoder` on ONNX Runtime, which also gives role logits."""

    def __init__(self, folder: Path, *, early: bool = False, threads: int | None = None) -> None:
        self.vocabulary = read_vocabulary(folder)
        self.threads = threads or min(_MOST_THREADS, usable_cores())
        # Unless told before it is imported, ONNX Runtime stores a device id and reports its use.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The graph is written with its operators already fused.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        path = folder / (EARLY_GRAPH_FILE if early else GRAPH_FILE)
        with reading_model(path):
            self._session = onnxruntime.InferenceSession(
                path.resolve(), options, providers=["CPUExecutionProvider"]
            )

    def encode(self, window: Window) -> Encoded:
        """One window, on this thread."""
        return self._run(self._inputs(window))

    def encode_all(
        self, jobs: Iterable[tuple[Label, Window | None]]
    ) -> Iterator[tuple[Label, Encoded | None]]:
        """Each label with its window encoded, in order, reading a few jobs ahead."""
        jobs = iter(jobs)
        first = list(islice(jobs, 3))
        if self.threads == 1 or len(first) < 3:
            for label, window in chain(first, jobs):
                yield label, window and self.encode(window)
            return
        waiting: deque[tuple[Label, Future[Encoded] | None]] = deque()

        def take(leave: int) -> Iterator[tuple[Label, Encoded | None]]:
            while len(waiting) > leave:
                label, future = waiting.popleft()
                yield label, future.result() if future else None

        with ThreadPoolExecutor(self.threads) as pool:
            for label, window in chain(first, jobs):
                future = pool.submit(self._run, self._inputs(window)) if window else None
                waiting.append((label, future))
                yield from take(_WAITING_PER_THREAD * self.threads)
            yield from take(0)

    def _inputs(self, window: Window) -> dict[str, NDArray[np.generic]]:
        vocabulary, words, pieces = self.vocabulary, window.words, window.pieces
        sizes = np.fromiter(map(len, pieces), np.int64, len(words))
        owners = np.arange(len(words)).repeat(sizes)
        ids = [vocabulary.opener, *chain.from_iterable(pieces), vocabulary.closer]
        shapes = np.full(len(ids), Shape.MARK, np.int64)
        shapes[1:-1] = np.array([word.shape for word in words], np.int64)[owners]
        pooling = np.zeros((len(words), len(ids)), np.float32)
        pooling[owners, np.arange(1, len(ids) - 1)] = 1 / sizes[owners]
        return {"ids": np.array([ids], np.int64), "shapes": shapes[None], "pooling": pooling}

    def _run(self, inputs: dict[str, NDArray[np.generic]]) -> Encoded:
        return Encoded(*self._session.run(Encoded._fields, inputs))
