"""The training loop."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from sensetag.corpora.records import Corpus
from sensetag.files import digest
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.exits import Tokens
from sensetag.models.neural.hardware import Hardware
from sensetag.models.neural.pieces import Vocabulary
from sensetag.models.neural.training.batches import Row, collate, pack_rows, segments
from sensetag.models.neural.training.checkpoints import Checkpoint
from sensetag.models.neural.training.curriculum import in_batches, plan_steps
from sensetag.models.neural.training.objective import Outcome, run_batch
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.neural.training.passages import PassageMaker
from sensetag.models.neural.training.senses import SenseVectors
from sensetag.models.neural.training.teacher import Teacher
from sensetag.progress import progress_bar

_log = logging.getLogger(__name__)
_WARM_UP = 0.04
_SECONDS_BETWEEN_CHECKPOINTS = 180


class Trainer:
    """Fits a network and its sense vectors. A resumed run takes the same steps as a whole one."""

    def __init__(
        self,
        network: torch.nn.Module,
        senses: SenseVectors,
        vocabulary: Vocabulary,
        wordnet: WordNet,
        options: NeuralOptions,
        hardware: Hardware,
        teacher: Teacher | None = None,
    ) -> None:
        self._teacher = teacher
        self._network, self._senses = network, senses
        self._model = torch.nn.ModuleDict({"network": network, "senses": senses})
        self._model.to(hardware.device)
        self._vocabulary, self._wordnet = vocabulary, wordnet
        self._options, self._hardware = options, hardware
        self._maker = PassageMaker(wordnet, vocabulary, roles=not options.adapter_rank)
        encoder: list[torch.Tensor] = []
        heads: list[torch.Tensor] = []
        for name, weights in self._model.named_parameters():
            in_encoder = name.startswith("network.encoder") and "token_type" not in name
            if weights.requires_grad:
                (encoder if in_encoder else heads).append(weights)
        self._rates = (options.encoder_rate, options.head_rate)
        self._optimiser = torch.optim.AdamW(
            [{"params": encoder}, {"params": heads}], betas=(0.9, 0.99), fused=True
        )

    def fit(self, corpora: Sequence[Corpus], validation: Sequence[Corpus], path: Path) -> None:
        """Train from the checkpoint at `path`, if any, and report on `validation` each epoch."""
        parts = [repr(self._options), *(corpus.name + corpus.digest for corpus in corpora)]
        checkpoint = Checkpoint(path, digest(map(str.encode, parts)), self._model, self._optimiser)
        done = checkpoint.restore()
        teach = [self._teacher.teach] if self._teacher else []
        epochs = plan_steps(corpora, self._wordnet, self._maker, self._options, *teach)
        for cause, count in self._maker.skipped.items():
            _log.warning("left out %d: %s", count, cause)
        total = sum(map(len, epochs))
        _log.info("%s at step %d of %d", "resuming" if done else "starting", done, total)
        step, saved = 0, time.monotonic()
        with progress_bar("training", unit="step", total=total, done=done) as bar:
            for number, epoch in enumerate(epochs, 1):
                losses = []
                for rows in epoch:
                    step += 1
                    if step <= done:
                        continue
                    losses.append(self._step(rows, step, total))
                    bar.update()
                    due = time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS
                    if due or rows is epoch[-1]:
                        checkpoint.save(step)
                        saved = time.monotonic()
                if losses:
                    scores = "".join(f", {c.name} {self.accuracy(c)}" for c in validation)
                    bar.clear()
                    _log.info("epoch %d: loss %.3f%s", number, np.mean(losses), scores)
        self._model.eval()

    def _step(self, rows: list[Row], step: int, total: int) -> float:
        random = np.random.default_rng([self._options.seed, step])
        torch.manual_seed(random.integers(2**31))
        pace = min(step / (_WARM_UP * total), (total - step + 1) / ((1 - _WARM_UP) * total), 1)
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * pace
        self._model.train()
        loss = self._run(rows, random).loss
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 2.0, foreach=True)
        self._optimiser.step()
        self._optimiser.zero_grad()
        self._senses.step(self._options.component_rate * pace)
        return loss.item()

    def _run(self, rows: list[Row], random: np.random.Generator | None) -> Outcome:
        device, precision = self._hardware
        batch = collate(rows, self._vocabulary, random)
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            exits = self._network(Tokens(*torch.as_tensor(batch.tokens, device=device)))
            table = self._teacher.table if self._teacher and len(batch.taught) else None
            return run_batch(exits, self._senses, self._wordnet, batch, table)

    @torch.no_grad()
    def accuracy(self, corpus: Corpus) -> str:
        """The share of targets whose best sense is right at each exit, before quantising."""
        self._model.eval()
        documents = (list(self._maker.passages(text)) for text in corpus.texts)
        rows = pack_rows(segment for document in documents for segment in segments(document, None))
        right = np.sum([self._run(b, None).right for b in in_batches(rows, self._options)], axis=0)
        return " and ".join(f"{n / max(1, len(corpus.gold())):.1%}" for n in np.atleast_1d(right))
