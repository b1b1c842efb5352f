"""Running the exported encoder.

Dynamic quantisation takes its scales from all the rows of a call. So each call holds one window,
and a text's result never depends on its neighbours; the cores work on different windows.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sensetag.models.folders import reading_model
from sensetag.models.neural.pieces import WINDOW, Vocabulary
from sensetag.text.sentences import split_sentences
from sensetag.text.windows import Window, pack_windows
from sensetag.text.words import Shape

GRAPH_FILE = "encoder.onnx"
VOCABULARY_FILE = "tokenizer.json"

_Label = TypeVar("_Label")
_WAITING_PER_THREAD = 4


class Encoded(NamedTuple):
    """A row for each word of a window."""

    contexts: NDArray[np.float32]
    roles: NDArray[np.float32]


def read_vocabulary(folder: Path) -> Vocabulary:
    """A model folder's vocabulary."""
    with reading_model(folder / VOCABULARY_FILE):
        return Vocabulary(Tokenizer.from_buffer((folder / VOCABULARY_FILE).read_bytes()))


class Encoder:
    """Text to windows, and windows to context vectors and role logits."""

    def __init__(self, folder: Path) -> None:
        self._vocabulary = read_vocabulary(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The graph is written with its operators already fused.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        with reading_model(folder / GRAPH_FILE):
            self._session = onnxruntime.InferenceSession(
                folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"]
            )
        affinity = getattr(os, "sched_getaffinity", None)
        self._threads = min(8, len(affinity(0)) if affinity else os.cpu_count() or 1)

    def windows(self, text: str) -> Iterator[Window]:
        """The windows that `text` is read in."""
        return pack_windows(split_sentences(text), self._vocabulary.size, WINDOW - 2)

    def encode(self, window: Window) -> Encoded:
        """One window, on this thread."""
        return self._run(self._inputs(window))

    def encode_all(
        self, jobs: Iterable[tuple[_Label, Window | None]]
    ) -> Iterator[tuple[_Label, Encoded | None]]:
        """Each label with its window encoded, in order, reading a few jobs ahead."""
        waiting: deque[tuple[_Label, Future[Encoded] | None]] = deque()

        def take(leave: int) -> Iterator[tuple[_Label, Encoded | None]]:
            while len(waiting) > leave:
                label, future = waiting.popleft()
                yield label, future.result() if future else None

        with ThreadPoolExecutor(self._threads) as pool:
            for label, window in jobs:
                future = pool.submit(self._run, self._inputs(window)) if window else None
                waiting.append((label, future))
                yield from take(_WAITING_PER_THREAD * self._threads)
            yield from take(0)

    def _inputs(self, window: Window) -> dict[str, NDArray[np.generic]]:
        vocabulary, words = self._vocabulary, window.words
        pieces = [vocabulary.pieces(word.form) for word in words]
        sizes = np.array([len(own) for own in pieces])
        owners = np.repeat(np.arange(len(words)), sizes)
        ids = np.array([vocabulary.opener, *chain.from_iterable(pieces), vocabulary.closer])
        shapes = np.full(len(ids), Shape.MARK, np.int64)
        shapes[1:-1] = np.fromiter((word.shape for word in words), np.int64)[owners]
        pooling = np.zeros((len(words), len(ids)), np.float32)
        pooling[owners, np.arange(1, len(ids) - 1)] = 1 / sizes[owners]
        return {"ids": ids[None].astype(np.int64), "shapes": shapes[None], "pooling": pooling}

    def _run(self, inputs: dict[str, NDArray[np.generic]]) -> Encoded:
        return Encoded(*self._session.run(["contexts", "roles"], inputs))
