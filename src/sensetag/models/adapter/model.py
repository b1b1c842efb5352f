"""`base` at tagging time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, tee

import numpy as np
import torch
from safetensors.torch import load_file

from sensetag.errors import SensetagError
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.adapter.network import AdaptedNetwork
from sensetag.models.folders import Manifest, model_folder, read_manifest, reading_model
from sensetag.models.interface import Question, Ranking
from sensetag.models.neural.calibration import Calibration
from sensetag.models.neural.encoder import Encoded, Label
from sensetag.models.neural.exits import Tokens
from sensetag.models.neural.hardware import best_hardware
from sensetag.models.neural.model import NeuralModel
from sensetag.models.neural.table import Floats, SenseTable
from sensetag.models.neural.targets import rank_targets
from sensetag.text.windows import Window

ADAPTER_FILE = "adapter.safetensors"


class AdaptedEncoder:
    """A `WindowEncoder` on PyTorch."""

    def __init__(self, manifest: Manifest) -> None:
        with reading_model(manifest.folder):
            name, wanted = manifest.options["encoder"], manifest.options["encoder_digest"]
            settings = ("layers", "plain_layers", "adapter_rank", "dimensions")
            sizes = [manifest.options[setting] for setting in settings]
        network = AdaptedNetwork(name, *sizes)
        if network.encoder_digest != wanted:
            remedy = "delete them from the Hugging Face cache and try again, or use small"
            raise SensetagError(f"{name}: not the weights that the adapter was made for; {remedy}")
        with reading_model(manifest.folder / ADAPTER_FILE), torch.no_grad():
            saved = load_file(manifest.folder / ADAPTER_FILE)
            for place, weights in network.own_weights():
                weights.copy_(saved[place])
        network.merge()
        self._device, precision = best_hardware()
        network.set_precision(precision)
        self._network, self.vocabulary = network.to(self._device).eval(), network.vocabulary

    def encode_all(
        self, jobs: Iterable[tuple[Label, Window | None]]
    ) -> Iterator[tuple[Label, Encoded | None]]:
        """One window a call, so that rounding never makes a result depend on its neighbours."""
        for label, window in jobs:
            yield label, window and Encoded(self.contexts([window])[0])

    @torch.inference_mode()
    def contexts(self, windows: Sequence[Window]) -> list[Floats]:
        """The context vectors of each window's words, from one batch."""
        opener, closer = self.vocabulary.opener, self.vocabulary.closer
        rows = [[opener, *chain.from_iterable(window.pieces), closer] for window in windows]
        ends = np.cumsum([len(window.words) for window in windows])
        tokens = np.zeros((len(Tokens._fields), len(rows), max(map(len, rows))), np.int64)
        ids, _, positions, segments, words = tokens
        positions[:], segments[:], words[:] = np.arange(ids.shape[1]), -1, -1
        for n, (row, window) in enumerate(zip(rows, windows, strict=True)):
            ids[n, : len(row)], segments[n, : len(row)] = row, 0
            numbers = np.arange(ends[n] - len(window.words), ends[n])
            words[n, 1 : len(row) - 1] = numbers.repeat(list(map(len, window.pieces)))
        [found] = self._network(Tokens(*torch.as_tensor(tokens, device=self._device)))
        return np.split(found.contexts.cpu().numpy(), ends[:-1])


class AdapterModel:
    """Ranks by a weighted geometric mean of its own probabilities and those of `small`."""

    has_own_labels = False

    def __init__(self, manifest: Manifest, wordnet: WordNet, threads: int | None = None) -> None:
        self.fingerprint = manifest.fingerprint
        self.encoder = AdaptedEncoder(manifest)
        with reading_model(manifest.folder):
            own = Calibration.saved(manifest.options)
            self.share = float(manifest.options["partner_weight"])
        self.table = SenseTable.read(manifest.folder, wordnet, own.temperature, own.rarity)
        self.partner = None
        if self.share:
            small = read_manifest(model_folder("small"), wordnet)
            self.partner = NeuralModel(small, wordnet, threads=threads)
            self.fingerprint += f"+{small.fingerprint}"

    def rank(self, questions: Iterable[Question]) -> Iterator[list[Ranking]]:
        """See `Model.rank`."""
        if self.partner is None:
            return rank_targets(self.encoder, self.table, questions)
        ours, theirs = tee(questions)
        own, other = rank_targets(self.encoder, self.table, ours), self.partner.rank(theirs)
        return (list(map(self._mixed, *pair)) for pair in zip(own, other, strict=True))

    def _mixed(self, own: Ranking, other: Ranking) -> Ranking:
        share, theirs = self.share, dict(other)
        odds = {key: p ** (1 - share) * (theirs.get(key, 1) + 1e-30) ** share for key, p in own}
        total = sum(odds.values())
        return sorted(((key, value / total) for key, value in odds.items()), key=lambda x: -x[1])
