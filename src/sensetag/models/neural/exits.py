"""What the PyTorch networks read and give."""

from typing import NamedTuple

import torch
from torch import nn


class Exit(NamedTuple):
    """A row for each word of a batch. A network may lack the last two heads."""

    contexts: torch.Tensor
    roles: torch.Tensor | None = None
    definitions: torch.Tensor | None = None


class Tokens(NamedTuple):
    """Each is (windows, pieces). Padding is in segment -1, and a marker piece is word -1."""

    ids: torch.Tensor
    shapes: torch.Tensor
    positions: torch.Tensor
    segments: torch.Tensor
    words: torch.Tensor

    def attention_mask(self) -> torch.Tensor:
        """Keeps each segment from seeing the others in its window."""
        return (self.segments[:, :, None] != self.segments[:, None, :])[:, None].bfloat16() * -1e4

    def word_states(self, states: torch.Tensor) -> torch.Tensor:
        """The mean of each word's pieces: (words, width)."""
        return group_means(states[self.words >= 0].float(), self.words[self.words >= 0])


def group_means(rows: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    """The mean of the rows in each group. Groups are numbered from 0, and none is empty."""
    sizes = torch.bincount(groups)
    return rows.new_zeros(len(sizes), rows.shape[1]).index_add(0, groups, rows) / sizes[:, None]


class _SharedDropout(nn.Dropout):
    """One mask for all of a batch's windows: drawing one each takes a tenth of a CPU step."""

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return input * super().forward(torch.ones_like(input[:1])) if self.training else input


def share_dropout(encoder: nn.Module) -> None:
    """Make the encoder's dropout cheap."""
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Dropout) and module.p:
            encoder.set_submodule(name, _SharedDropout(module.p))
