"""The losses of one batch."""

from typing import Any, NamedTuple

import numpy as np
import torch

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.exits import Exit, group_means
from sensetag.models.neural.ragged import expand
from sensetag.models.neural.roles import FIT_WEIGHT
from sensetag.models.neural.training.batches import Batch
from sensetag.models.neural.training.senses import SenseVectors

# Each loss is summed over its items. `gloss` makes definitions score without other components.
_WEIGHTS = {"sense": 1.0, "batch": 0.3, "gloss": 0.3, "role": 0.4, "definition": 2.0}
_TAUGHT_WEIGHTS = _WEIGHTS | {"sense": 0.3, "batch": 0.1, "gloss": 0.1}
_TAUGHT_WEIGHTS |= {"soft sense": 2.0, "soft batch": 0.8, "soft gloss": 0.6, "soft role": 0.4}
_EARLY_WEIGHT = 0.5
_SOFTENING = 1.5
_ITEMS_PER_WINDOW = 24
_IMPOSSIBLE = -1e4

Losses = dict[str, torch.Tensor]


class Outcome(NamedTuple):
    """The loss to minimise, and for each exit, how many targets' best sense was right."""

    loss: torch.Tensor
    right: list[int]


def run_batch(
    exits: list[Exit],
    senses: SenseVectors,
    wordnet: WordNet,
    batch: Batch,
    teacher_table: torch.Tensor | None = None,
) -> Outcome:
    """Score every sense of every mention in the batch, at each of the network's exits."""
    step = _Step(senses, wordnet, batch)
    weights = _WEIGHTS if teacher_table is None else _TAUGHT_WEIGHTS
    terms = []
    right, chances, lesson = [], None, None
    for number, exit in enumerate(exits):
        contexts = step.mention_contexts(exit.contexts)
        scores = step.pair_scores(contexts, step.vectors)
        glossed = step.pair_scores(contexts, step.glossed)
        losses = step.label_losses(contexts, scores, glossed) | step.definition_loss(exit)
        right.append(step.count_right(scores))
        if exit.roles is not None and len(batch.options):
            logits = step.option_logits(exit.roles, scores)
            losses["role"] = _choice_loss(logits, step.option_word, step.option_allowed)
            own = log_softmax(logits, step.option_word)
            if chances is None:
                chances = own.detach().exp()
            elif teacher_table is not None:
                losses["soft role"] = -(chances * own).sum()
        if teacher_table is not None:
            lesson = lesson or _Lesson(step, teacher_table, chances)
            losses |= lesson.losses(contexts, scores, glossed)
        share = _EARLY_WEIGHT if number else 1
        terms += [share * weights[name] * loss for name, loss in losses.items()]
    return Outcome(torch.stack(terms).sum() / (_ITEMS_PER_WINDOW * batch.tokens.shape[1]), right)


class _Step:
    """A batch's indices as tensors. A *pair* is a mention with one of its senses."""

    def __init__(self, senses: SenseVectors, wordnet: WordNet, batch: Batch) -> None:
        self.batch, self._senses = batch, senses
        members, owners, _ = expand(wordnet.entry_senses, batch.entries)
        synsets, local = np.unique(wordnet.sense_synset[members], return_inverse=True)
        size = wordnet.synset_count
        is_gold = np.isin(owners * size + synsets[local], batch.gold @ np.array([size, 1]))
        targets = np.unique(batch.gold[:, 0])
        of_target = np.flatnonzero(np.isin(owners, targets))
        self.glossed, self.vectors = senses(synsets)
        self.synsets, self.owners, self.local = map(self.tensor, (synsets, owners, local))
        self.targets, self._pairs = self.tensor(targets), self.tensor(of_target)
        self._gold = self.tensor(is_gold[of_target])
        self._target = self.tensor(np.searchsorted(targets, owners[of_target]))
        self._words, self.option_mention, self._roles, allowed = self.tensor(batch.options).T
        self.option_word = self._words.unique(return_inverse=True)[1]
        self.option_allowed = allowed > 0

    def tensor(self, array: np.typing.NDArray[Any]) -> torch.Tensor:
        return torch.as_tensor(array, device=self._senses.components.device)

    def mention_contexts(self, contexts: torch.Tensor) -> torch.Tensor:
        mention, word = self.tensor(self.batch.members).T
        return group_means(contexts.float().index_select(0, word), mention)

    def pair_scores(self, contexts: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
        return (contexts.index_select(0, self.owners) * vectors.index_select(0, self.local)).sum(1)

    def label_losses(
        self, contexts: torch.Tensor, scores: torch.Tensor, glossed: torch.Tensor
    ) -> Losses:
        own = scores[self._pairs]
        everything = (contexts[self.targets] @ self.vectors.T).float().logsumexp(1)
        return {
            "sense": _choice_loss(own, self._target, self._gold),
            "gloss": _choice_loss(glossed[self._pairs], self._target, self._gold),
            "batch": (
                everything - _log_sum_exp(own.where(self._gold, _IMPOSSIBLE), self._target)
            ).sum(),
        }

    def count_right(self, scores: torch.Tensor) -> int:
        own = scores[self._pairs]
        best_gold = _maxima(own.where(self._gold, _IMPOSSIBLE), self._target)
        return int((best_gold == _maxima(own, self._target)).sum())

    def option_logits(self, roles: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        fit = torch.cat([_log_sum_exp(scores, self.owners), scores.new_zeros(1)])
        return roles.float()[self._words, self._roles] + FIT_WEIGHT * fit[self.option_mention]

    def definition_loss(self, exit: Exit) -> Losses:
        if exit.definitions is None or not len(self.batch.definitions):
            return {}
        synset, word = self.tensor(self.batch.definitions).T
        defined, definition = torch.unique(synset, return_inverse=True)
        wanted = self._senses.projection(self._senses.features[defined]).detach().float()
        errors = (group_means(exit.definitions[word].float(), definition) - wanted).square().sum(1)
        return {"definition": errors.sum() / wanted.square().sum(1).mean()}


class _Lesson:
    """The teacher's probabilities for every mention, weighted by how likely the mention is."""

    def __init__(self, step: _Step, table: torch.Tensor, chances: torch.Tensor | None) -> None:
        self._step = step
        contexts = step.mention_contexts(step.tensor(step.batch.taught)) / _SOFTENING
        vectors = table[step.synsets]
        weights = contexts.new_zeros(len(contexts) + 1)
        if chances is not None:
            weights.scatter_reduce_(0, step.option_mention % len(weights), chances, "amax")
        weights = weights[:-1].index_fill(0, step.targets, 1)
        own = log_softmax(step.pair_scores(contexts, vectors), step.owners).exp()
        self._wanted = own * weights[step.owners]
        self._likely = weights > 0.5
        self._rivals = torch.unique(step.local[self._likely[step.owners]])
        self._among_all = (contexts[self._likely] @ vectors[self._rivals].T).float().softmax(1)

    def losses(self, contexts: torch.Tensor, scores: torch.Tensor, glossed: torch.Tensor) -> Losses:
        step = self._step
        everything = contexts[self._likely] / _SOFTENING @ step.vectors[self._rivals].T
        return {
            "soft sense": -(self._wanted * log_softmax(scores / _SOFTENING, step.owners)).sum(),
            "soft gloss": -(self._wanted * log_softmax(glossed / _SOFTENING, step.owners)).sum(),
            "soft batch": -(self._among_all * everything.float().log_softmax(1)).sum(),
        }


def _choice_loss(logits: torch.Tensor, groups: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Minus the log probability that each group's softmax gives to any right member."""
    right_only = logits.where(right, _IMPOSSIBLE)
    return (_log_sum_exp(logits, groups) - _log_sum_exp(right_only, groups)).sum()


def _maxima(values: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    empty = values.new_zeros(int(groups.max()) + 1 if len(groups) else 0)
    return empty.scatter_reduce(0, groups, values.detach(), "amax", include_self=False)


def _log_sum_exp(values: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    top = _maxima(values, groups)
    return top + torch.zeros_like(top).index_add(0, groups, (values - top[groups]).exp()).log()


def log_softmax(values: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    """Log probabilities within each group."""
    return values - _log_sum_exp(values, groups)[groups]
