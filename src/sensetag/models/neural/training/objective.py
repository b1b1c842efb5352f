"""The losses of one batch."""

from typing import NamedTuple

import numpy as np
import torch

from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.ragged import expand
from sensetag.models.neural.roles import FIT_WEIGHT
from sensetag.models.neural.training.batches import Batch
from sensetag.models.neural.training.network import Network, group_means
from sensetag.models.neural.training.senses import SenseVectors

# Each loss is summed over its items. `gloss` makes definitions score without other components.
_WEIGHTS = {"sense": 1.0, "batch": 0.3, "gloss": 0.3, "role": 0.4, "definition": 2.0}
_ITEMS_PER_WINDOW = 24
_IMPOSSIBLE = -1e4


class Outcome(NamedTuple):
    """The loss to minimise, and for each labelled target whether its best sense was right."""

    loss: torch.Tensor
    right: torch.Tensor


def run_batch(network: Network, senses: SenseVectors, wordnet: WordNet, batch: Batch) -> Outcome:
    """Score every sense of every mention in the batch."""
    members, owners, _ = expand(wordnet.entry_senses, batch.entries)
    synsets, local = np.unique(wordnet.sense_synset[members], return_inverse=True)
    size = wordnet.synset_count
    is_gold = np.isin(owners * size + synsets[local], batch.gold @ np.array([size, 1]))
    targets = np.unique(batch.gold[:, 0])
    of_target = np.flatnonzero(np.isin(owners, targets))
    defined, definition = np.unique(batch.definitions[:, 0], return_inverse=True)

    def tensor(array: np.typing.ArrayLike) -> torch.Tensor:
        return torch.as_tensor(array, device=senses.components.device)

    states = network(tensor(batch.tokens))
    glossed, vectors = senses(synsets)
    mention, word = tensor(batch.members).T
    contexts = group_means(network.context(states).float().index_select(0, word), mention)
    pair_contexts = contexts.index_select(0, tensor(owners))
    scores = (pair_contexts * vectors.index_select(0, tensor(local))).sum(1)

    pairs, gold = tensor(of_target), tensor(is_gold[of_target])
    target = tensor(np.searchsorted(targets, owners[of_target]))
    gloss_scores = (pair_contexts[pairs] * glossed[tensor(local[of_target])]).sum(1)
    everything = (contexts[tensor(targets)] @ vectors.T).float().logsumexp(1)
    losses = {
        "sense": _choice_loss(scores[pairs], target, gold),
        "gloss": _choice_loss(gloss_scores, target, gold),
        "batch": (everything - _log_sum_exp(scores[pairs].where(gold, _IMPOSSIBLE), target)).sum(),
    }
    if len(batch.options):
        word, mention, role, allowed = tensor(batch.options).T
        fit = torch.cat([_log_sum_exp(scores, tensor(owners)), scores.new_zeros(1)])
        logits = network.roles(states).float()[word, role] + FIT_WEIGHT * fit[mention]
        losses["role"] = _choice_loss(logits, word.unique(return_inverse=True)[1], allowed > 0)
    if len(defined):
        pooled = group_means(states[tensor(batch.definitions[:, 1])], tensor(definition))
        wanted = senses.projection(senses.features[tensor(defined)]).detach().float()
        errors = (network.definition(pooled).float() - wanted).square().sum(1)
        losses["definition"] = errors.sum() / wanted.square().sum(1).mean()

    total = torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
    best = _maxima(scores[pairs], target)
    right = _maxima(scores[pairs].where(gold, _IMPOSSIBLE), target) == best
    return Outcome(total / (_ITEMS_PER_WINDOW * batch.tokens.shape[1]), right)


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
