"""A trained adapter's context vectors, for a smaller model to learn from.

Its partner's vectors stand beside its own, so that one dot product gives their joint score.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray

from sensetag.cache import Arrays, cached
from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.adapter.model import AdapterModel
from sensetag.models.loading import load_model
from sensetag.models.neural.table import Floats
from sensetag.progress import progress_bar
from sensetag.text.windows import Window

_CHARACTERS_AT_ONCE = 300_000
_PIECES_AT_ONCE = 1536


class Teacher:
    """Reads each text once. Its vectors are cached in parts, so a stopped run loses little."""

    def __init__(self, name: str, wordnet: WordNet, device: torch.device) -> None:
        model = load_model(name, wordnet)
        if not isinstance(model, AdapterModel):
            raise SensetagError(f"{name}: cannot teach; give base or a model trained --adapter")
        self._model = model
        tables = [(1 - model.share) * model.table.dense()]
        if model.partner:
            other = model.partner.chooser.table
            tables.append(model.share * model.table.temperature / other.temperature * other.dense())
        self.table = torch.as_tensor(np.hstack(tables), device=device)

    def teach(self, texts: list[str]) -> Iterator[NDArray[np.float16]]:
        """For each text, a row for each of its words."""
        parts = np.cumsum([len(text) for text in texts]) // _CHARACTERS_AT_ONCE
        with progress_bar("reading with the teacher", unit="text", total=len(texts)) as bar:
            for part in np.unique(parts):
                own = [texts[number] for number in np.flatnonzero(parts == part)]
                key = [self._model.fingerprint, *own]
                arrays = cached("lessons", key, partial(self._read, own))
                yield from np.split(arrays["contexts"], arrays["ends"][:-1])
                bar.update(len(own))

    def _read(self, texts: list[str]) -> Arrays:
        split = [list(self._model.encoder.vocabulary.windows(text)) for text in texts]
        parts = [self._own_contexts([window for own in split for window in own])]
        if partner := self._model.partner:
            windows = (w for text in texts for w in partner.encoder.vocabulary.windows(text))
            encoded = partner.encoder.encode_all((window.own, window) for window in windows)
            parts.append([found.contexts[own] for own, found in encoded if found])
        ends = np.cumsum([sum(len(window.own) for window in own) for own in split])
        contexts = np.hstack([np.vstack(rows) for rows in parts]) if ends[-1] else np.empty(0)
        return {"contexts": contexts.astype(np.float16), "ends": ends}

    def _own_contexts(self, windows: list[Window]) -> list[Floats]:
        """In batches of like length."""
        sizes = [2 + sum(map(len, window.pieces)) for window in windows]
        waiting = sorted(range(len(windows)), key=sizes.__getitem__)
        rows: dict[int, Floats] = {}
        while waiting:
            count = min(len(waiting), _PIECES_AT_ONCE // sizes[waiting[-1]])
            batch = [waiting.pop() for _ in range(count)]
            found = self._model.encoder.contexts([windows[number] for number in batch])
            rows.update(zip(batch, found, strict=True))
        return [rows[number][window.own] for number, window in enumerate(windows)]
