"""A trained adapter's context vectors, for a smaller model to learn from."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import torch
from numpy.typing import NDArray

from sensetag.cache import Arrays, cached
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.adapter.model import AdaptedEncoder
from sensetag.models.folders import model_folder, read_manifest
from sensetag.models.neural.table import SenseTable
from sensetag.progress import progress_bar

_CHARACTERS_AT_ONCE = 300_000
_PIECES_AT_ONCE = 1536


class Teacher:
    """Reads each text once. Its vectors are cached in parts, so a stopped run loses little."""

    def __init__(self, name: str, wordnet: WordNet, device: torch.device) -> None:
        self._manifest = read_manifest(model_folder(name), wordnet)
        if self._manifest.kind != "adapter":
            raise SensetagError(f"{name}: cannot teach; give base or a model trained --adapter")
        table = SenseTable.read(self._manifest.folder, wordnet)
        self.table = torch.as_tensor(table.dense(), device=device)

    @cached_property
    def _encoder(self) -> AdaptedEncoder:
        return AdaptedEncoder(self._manifest)

    def teach(self, texts: list[str]) -> Iterator[NDArray[np.float16]]:
        """For each text, a row for each of its words."""
        parts = np.cumsum([len(text) for text in texts]) // _CHARACTERS_AT_ONCE
        with progress_bar("reading with the teacher", unit="text", total=len(texts)) as bar:
            for part in np.unique(parts):
                own = [texts[number] for number in np.flatnonzero(parts == part)]
                key = [self._manifest.fingerprint, *own]
                arrays = cached("lessons", key, partial(self._read, own))
                yield from np.split(arrays["contexts"], arrays["ends"][:-1])
                bar.update(len(own))

    def _read(self, texts: list[str]) -> Arrays:
        split = [list(self._encoder.vocabulary.windows(text)) for text in texts]
        windows = [window for own in split for window in own]
        sizes = [2 + sum(map(len, window.pieces)) for window in windows]
        waiting = sorted(range(len(windows)), key=sizes.__getitem__)
        rows = [np.empty((0, self.table.shape[1]), np.float32)] * (len(windows) + 1)
        while waiting:
            count = min(len(waiting), _PIECES_AT_ONCE // sizes[waiting[-1]])
            batch = [waiting.pop() for _ in range(count)]
            found = self._encoder.contexts([windows[number] for number in batch])
            for number, contexts in zip(batch, found, strict=True):
                rows[number] = contexts[windows[number].own]
        ends = np.cumsum([sum(len(window.own) for window in own) for own in split])
        return {"contexts": np.concatenate(rows, dtype=np.float16), "ends": ends}
