"""Sense vectors as sums of components (Ciaramita et al. 2003, section 5, on dense vectors).

vector(synset) = W features + own + sum of ancestors + supersense + (capitalised) + learned classes
"""

from collections.abc import Container, Iterable, Mapping

import numpy as np
import torch
from torch import nn

from sensetag.lexicon.hierarchy import Hierarchy
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.neural.ragged import Indices, expand
from sensetag.models.neural.training.options import NeuralOptions

# Without this floor, Adagrad's first step is as large for a faint gradient as for a strong one.
_ADAGRAD_FLOOR = 1e-7
_RIDGE = 0.01
_SYNSETS_AT_ONCE = 8192


class SenseVectors(nn.Module):
    """A step touches few components, so they are gathered and updated apart from autograd."""

    features: torch.Tensor
    components: torch.Tensor
    squares: torch.Tensor

    def __init__(
        self,
        wordnet: WordNet,
        features: torch.Tensor,
        options: NeuralOptions,
        classes: Mapping[int, Iterable[str]] | None = None,
    ) -> None:
        """`classes` has the learned classes of some synsets."""
        super().__init__()
        groups = _components(wordnet, options.components, classes or {})
        features = features if "gloss" in options.components else features[:, :1] * 0
        self._own_weight = float("own" in options.components)
        self._starts = np.cumsum([0, *map(len, groups)])
        self._members = np.concatenate(groups)
        self._own_dropout = options.own_dropout
        self._component_weight = options.component_weight
        self._gathered: tuple[torch.Tensor, torch.Tensor] | None = None
        self.projection = nn.Linear(features.shape[1], options.dimensions, bias=False)
        count = int(self._members.max()) + 1
        self.register_buffer("features", features, persistent=False)
        self.register_buffer("components", torch.zeros(count, options.dimensions))
        self.register_buffer("squares", torch.full((count, 1), _ADAGRAD_FLOOR))

    @torch.no_grad()
    def start_from(self, table: torch.Tensor) -> None:
        """Begin at `table`: what the features explain of it, and the rest as own components."""
        gram = self.features.T @ self.features
        ridge = _RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
        self.projection.weight[:] = torch.linalg.solve(gram + ridge, self.features.T @ table).T
        self.components[: len(table)] = table - self.projection(self.features)

    @torch.no_grad()
    def table(self) -> torch.Tensor:
        """Every synset's whole vector."""
        count = len(self.features)
        blocks = np.split(np.arange(count), range(_SYNSETS_AT_ONCE, count, _SYNSETS_AT_ONCE))
        return torch.cat([self(block)[1].cpu() for block in blocks])

    def forward(self, synsets: Indices) -> tuple[torch.Tensor, torch.Tensor]:
        """The vectors from the features alone, and whole: each (synsets, dimensions)."""
        device = self.components.device
        members, _, begins = expand(self._starts, synsets)
        used, local = torch.unique(
            torch.as_tensor(self._members[members], device=device), return_inverse=True
        )
        offsets = torch.as_tensor(begins, device=device)
        rows = self.components[used]
        weights = torch.ones(len(local), device=device)
        weights[offsets] = self._own_weight
        if self.training:
            self._gathered = used, rows.requires_grad_()
            weights[offsets] = nn.functional.dropout(weights[offsets], self._own_dropout)
        summed = nn.functional.embedding_bag(
            local, rows, offsets, mode="sum", per_sample_weights=weights
        )
        glossed = self.projection(self.features[torch.as_tensor(synsets, device=device)]).float()
        return glossed, glossed + summed * (1 if self.training else self._component_weight)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Update the components of the last forward pass by Adagrad, with one rate a row."""
        if self._gathered is not None and self._gathered[1].grad is not None:
            used, gradient = self._gathered[0], self._gathered[1].grad
            self.squares[used] += gradient.square().mean(1, keepdim=True)
            self.components.index_add_(0, used, gradient / self.squares[used].sqrt(), alpha=-rate)


def _components(
    wordnet: WordNet, kinds: Container[str], learned: Mapping[int, Iterable[str]]
) -> list[list[int]]:
    """Each synset's components, its own first. As an ancestor, a synset has a second one."""
    hierarchy = Hierarchy(wordnet)
    numbers: dict[int | str, int] = {}
    groups = []
    for index in range(wordnet.synset_count):
        synset = wordnet.synset(index)
        classes: list[int | str] = list(learned.get(index, ()))
        if "ancestors" in kinds:
            classes += hierarchy.ancestors(index)
        if "supersense" in kinds:
            classes += [synset.supersense, *["capitalised"] * synset.lemmas[0][0].isupper()]
        shared = [numbers.setdefault(name, len(numbers)) for name in classes]
        groups.append([index, *(wordnet.synset_count + number for number in shared)])
    return groups
